// Package samples shows, on a packet's page, code that writes and reads the packet.
// A package below this one generates each language. Generating and highlighting are
// the costliest steps of a page, so versions that differ only in the ID share both.
package samples

import (
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/highlight"
	"mcpdoc/render/memo"
	"mcpdoc/render/samples/javasample"
)

// Assets are the theme's files that a packet page loads for its sample.
var Assets = []string{"javasample.css"}

// Packet draws the samples of one packet in all its versions. Its zero value is
// ready, and it is safe for concurrent use.
type Packet struct {
	generated   memo.Map[layoutKey, *javasample.Sample]
	drawn       memo.Map[drawnKey, templ.Component]
	highlighted memo.Map[string, string]
}

// layoutKey is all that a sample depends on, but for the ID.
type layoutKey struct {
	name        string
	fingerprint uint64
	version     *model.Version // only for a packet that holds other packets, whose layouts are that version's
}

type drawnKey struct {
	sample *javasample.Sample
	id     int
}

// Section is the part of a packet's page that has its sample, if there is one.
func (p *Packet) Section(packet *model.Packet) templ.Component {
	key := layoutKey{name: packet.Name, fingerprint: packet.Fingerprint}
	if packet.Size.Nests {
		key.version = packet.Version
	}
	sample := p.generated.Get(key, func() *javasample.Sample {
		sample, _ := javasample.New(packet)
		return sample
	})
	if sample == nil {
		return templ.NopComponent
	}
	return p.drawn.Get(drawnKey{sample, packet.ID}, func() templ.Component {
		var plugin templ.Component
		if sample.Plugin != "" {
			plugin = p.block(sample.Plugin)
		}
		return section(p.block(sample.Code(packet.ID)), plugin)
	})
}

// block highlights a method at a time, as most are the same in every version. No
// token of a sample reaches across a blank line.
func (p *Packet) block(code string) templ.Component {
	var spans []string
	for method := range strings.SplitAfterSeq(strings.TrimRight(code, "\n"), "\n\n") {
		spans = append(spans, p.highlighted.Get(method, func() string { return highlight.Spans("java", method) }))
	}
	return highlight.Frame(spans...)
}
