// Package samples shows, on a packet's page, code that writes and reads the packet.
// Package plan works out what that code must do, and a printer beside it spells
// the plan in one language.
//
// Samples are much of a site's bytes, so they are kept from multiplying:
//   - A page has the sample for data streams. Those for Netty, in all of a packet's
//     versions, are one file that the page loads when the reader asks.
//   - A packet whose types would make its sample too long to read leaves them to
//     a library, which its version's other such packets share.
//   - Versions that differ only in the ID share the generating and the highlighting.
package samples

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/highlight"
	"mcpdoc/render/memo"
	"mcpdoc/render/samples/javasample"
	"mcpdoc/render/urls"
)

// Assets are the theme's files that a packet page loads for its sample.
var Assets = []string{"samples.css", "samples.js"}

// Packet draws the samples of one packet in all its versions. It is safe for
// concurrent use.
type Packet struct {
	root      *urls.Root
	protocol  *model.Protocol
	libraries *Libraries

	generated   memo.Map[layoutKey, outcome]
	drawn       memo.Map[drawnKey, []string]
	bodies      memo.Map[bodyKey, []string]
	highlighted memo.Map[string, string] // by paragraph
}

// outcome is a sample, or why there is none.
type outcome struct {
	*javasample.Sample
	refusal error
	isLong  bool // its types are in its version's library
}

// bodyKey is all that a sample depends on, but for its first lines.
type bodyKey struct {
	sample *javasample.Sample
	api    *javasample.API
}

type drawnKey struct {
	bodyKey
	id int
}

// Packet returns what draws the samples of one packet.
func (l *Libraries) Packet(root *urls.Root, p *model.Protocol) *Packet {
	return &Packet{root: root, protocol: p, libraries: l}
}

// Section is the part of a packet's page that has its sample.
func (p *Packet) Section(packet *model.Packet) templ.Component {
	return p.section(packet, p.sample(packet))
}

func (p *Packet) sample(packet *model.Packet) outcome {
	if p.libraries.isLong(packet) {
		sample, err := p.libraries.samplesOf(packet.Version).Of(packet)
		return outcome{sample, err, true}
	}
	return p.generated.Get(keyOf(packet), func() outcome {
		sample, err := javasample.New(packet)
		return outcome{sample, err, false}
	})
}

// draw returns the paragraphs of a sample, as HTML.
func (p *Packet) draw(sample *javasample.Sample, api *javasample.API, packet *model.Packet) highlight.Listing {
	key := bodyKey{sample, api}
	return p.drawn.Get(drawnKey{key, packet.ID}, func() []string {
		head, body := sample.Parts(api, packet)
		return slices.Concat(p.paragraphs(head), p.bodies.Get(key, func() []string { return p.paragraphs(strings.TrimRight(body, "\n")) }))
	})
}

// paragraphs highlights a method at a time, as most are the same in every
// version. No token of a sample reaches across a blank line.
func (p *Packet) paragraphs(code string) (html []string) {
	for method := range strings.SplitAfterSeq(code, "\n\n") {
		if method != "" {
			html = append(html, p.highlighted.Get(method, func() string { return highlight.Spans("java", method) }))
		}
	}
	return html
}

// nettyFile is what samples.js reads.
type nettyFile struct {
	Paragraphs []string `json:"paragraphs"` // of HTML
	Versions   [][]int  `json:"versions"`   // by Version.Index: the paragraphs of its sample
}

// WriteNetty writes the file with a packet's samples for Netty.
func (p *Packet) WriteNetty(out io.Writer, history *model.PacketHistory) error {
	file := nettyFile{Versions: make([][]int, len(history.In))}
	numbers, listed := map[string]int{}, map[drawnKey][]int{}
	for i, packet := range history.In {
		if packet == nil {
			continue
		}
		key := drawnKey{bodyKey{p.sample(packet).Sample, javasample.Netty}, packet.ID}
		if key.sample != nil && listed[key] == nil {
			for _, html := range p.draw(key.sample, key.api, packet) {
				if _, known := numbers[html]; !known {
					numbers[html], file.Paragraphs = len(file.Paragraphs), append(file.Paragraphs, html)
				}
				listed[key] = append(listed[key], numbers[html])
			}
		}
		file.Versions[i] = listed[key]
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(file)
}
