// Package encoder draws the places where a reader works with bytes: the worked
// example on a packet's page, and the workbench.
//
// An example is plain HTML, so it can be read at once and without scripts. The
// theme then swaps it for the live encoder, which is package editor as WebAssembly,
// and which loads the protocol from the schema files that are written here.
package encoder

import (
	"bytes"
	"compress/gzip"
	"errors"
	"maps"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/connection/follow"
	"mcpdoc/model/export/schema"
	"mcpdoc/render/layout"
	"mcpdoc/render/urls"
)

// Encoder draws the parts of a site that load the encoder. It is safe for concurrent use.
type Encoder struct {
	*layout.Layout
	protocols []*model.Protocol
	carrier   func() (*model.Protocol, error)
}

// New takes a carrier, which may be nil, to give the plugin messages of Java
// Edition to a site that has none.
func New(frame *layout.Layout, protocols []*model.Protocol, carrier func() (*model.Protocol, error)) *Encoder {
	return &Encoder{Layout: frame, protocols: protocols, carrier: carrier}
}

// schemaOf is the address of a protocol's layouts. A variant's are in the file of its main protocol.
func (s *Encoder) schemaOf(p *model.Protocol) string { return s.Href(urls.Schema(p.Main())) }

// WriteSchema writes the layouts of a protocol and of its variants, as the browser loads them.
func WriteSchema(out *bytes.Buffer, p *model.Protocol) error { return compress(out, schema.Write(p)) }

// WriteLegends writes the legends of a protocol, as the browser loads them.
func WriteLegends(out *bytes.Buffer, p *model.Protocol) error {
	return compress(out, schema.WriteLegends(p))
}

func compress(out *bytes.Buffer, data []byte) error {
	w := gzip.NewWriter(out)
	_, err := w.Write(data)
	return errors.Join(err, w.Close())
}

// WithoutUnused leaves the program that reads captures, which is large, out of
// the theme of a site that has no protocol for it.
func (s *Encoder) WithoutUnused(theme map[string][]byte) map[string][]byte {
	if !slices.ContainsFunc(s.protocols, follow.CanFollow) {
		theme = maps.Clone(theme)
		delete(theme, "encoder/capture.wasm.gz")
	}
	return theme
}

// NeedsCarrier reports whether a protocol's channels rely on the file of [Encoder.WriteCarrier].
func (s *Encoder) NeedsCarrier(p *model.Protocol) bool {
	return s.carrierSchema(p) == s.Href(urls.Carrier(p))
}

// WriteCarrier writes the layouts of Java Edition's plugin messages.
func (s *Encoder) WriteCarrier(out *bytes.Buffer) error {
	carrier, err := s.carrier()
	if err != nil {
		return err
	}
	return WriteSchema(out, carrier)
}

// carrierSchema is the address of the schema whose plugin messages carry the
// channels of a protocol, or "" if there is none.
func (s *Encoder) carrierSchema(p *model.Protocol) string {
	java := slices.IndexFunc(s.protocols, func(p *model.Protocol) bool { return p.Name == "java" })
	switch {
	case !hasChannels(p):
		return ""
	case java >= 0 && slices.ContainsFunc(s.protocols[java].Packets, func(h *model.PacketHistory) bool { return h.Name == "PluginMessage" }):
		return s.schemaOf(s.protocols[java])
	case s.carrier != nil:
		return s.Href(urls.Carrier(p.Main()))
	}
	return ""
}

// likelyCarrier is the version of Java Edition whose plugin message the encoder
// starts with, or "" for the latest.
func likelyCarrier(p *model.Protocol, packet *model.Packet) string {
	const lastWithOldNames = "1.12.2"
	switch {
	case packet.Version.Game != nil && p.Uses.Name == "java":
		return packet.Version.Game.Newest().Key()
	case !strings.Contains(packet.Channel, ":"):
		return lastWithOldNames
	}
	return ""
}

// newestGame is the version of Java Edition whose plugin message the workbench
// starts with, or "" for the latest.
func newestGame(p *model.Protocol) string {
	for _, v := range slices.Backward(p.Versions) {
		if v.Game != nil && v.Game.Protocol == p && p.Uses.Name == "java" {
			return v.Game.Newest().Key()
		}
	}
	return ""
}

func describeWorkbench(p *model.Protocol) layout.Page {
	return layout.Page{
		Title:       "Workbench · " + p.Title,
		Description: "Paste the bytes of any packet of " + p.Title + " to see what they mean, or why they fail.",
		Path:        urls.Workbench(p), Protocol: p, Wide: true,
		Assets: []string{"example.css", "encoder/editor.css", "encoder/connection.css", "encoder/workbench.js"},
	}
}
