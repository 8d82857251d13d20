package render

import (
	"strings"
	"unique"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/samples/javasample"
)

// javaSampleAssets are the theme's files that a packet page loads for its sample.
var javaSampleAssets = []string{"javasample.css"}

// sampleKey is all that a sample depends on, but for the ID.
type sampleKey struct {
	history     *model.PacketHistory
	name        string
	fingerprint uint64
	version     *model.Version // only for a packet that holds packets
}

// drawnSample is a sample that was highlighted once, for all the IDs of its layout.
type drawnSample struct {
	beforeID, afterID string // both empty for a packet that has none
	plugin            string
	nested            bool
}

func (s *Site) sampleFor(packet *model.Packet) *drawnSample {
	draw := func() *drawnSample {
		sample, nested := javasample.New(packet)
		d := &drawnSample{nested: nested}
		if sample != nil {
			d.beforeID, d.plugin = s.sampleHTML(sample.Code(0)), sample.Plugin
			if packet.State.IDType != nil {
				// The ID is the first number in the code, and so the first token to start like one.
				at := strings.Index(d.beforeID, ">"+model.Hex(0)) + len(">")
				d.beforeID, d.afterID = d.beforeID[:at], d.beforeID[at+len(model.Hex(0)):]
			}
		}
		return d
	}
	key := sampleKey{packet.History, packet.Name, packet.Fingerprint, nil}
	drawn := s.samples.get(key, draw)
	if drawn.nested {
		key.version = packet.Version
		drawn = s.samples.get(key, draw)
	}
	return drawn
}

// sampleHTML highlights a method at a time, as most stand in many samples. No
// token of a sample reaches across a blank line.
func (s *Site) sampleHTML(code string) string {
	out := templ.GetBuffer()
	defer templ.ReleaseBuffer(out)
	out.WriteString(codeStart)
	for method := range strings.SplitAfterSeq(strings.TrimRight(code, "\n"), "\n\n") {
		out.WriteString(s.methods.get(unique.Make(method), func() string { return highlight("java", method) }))
	}
	out.WriteString(codeEnd)
	return out.String()
}
