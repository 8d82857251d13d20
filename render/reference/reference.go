// Package reference draws the pages that say what is on the wire in one version: a
// page for each packet and type, the lists of them, and the built-in types.
//
// These are nearly all the pages of a site, and those of one packet are much alike.
// So they are drawn from a [Subject], which keeps their tables, examples and samples.
package reference

import (
	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/render/encoder"
	"mcpdoc/render/layout"
	"mcpdoc/render/markdown"
	"mcpdoc/render/markup"
	"mcpdoc/render/memo"
	"mcpdoc/render/samples"
	"mcpdoc/render/subject"
)

// Pages draws the reference of a site. It is safe for concurrent use.
type Pages struct {
	*layout.Layout
	Libraries samples.Libraries

	texts   *markdown.Texts
	encoder *encoder.Encoder
	codec   *codec.Codec
	usage   usage
}

// New returns the reference of a site.
func New(frame *layout.Layout, texts *markdown.Texts, encoder *encoder.Encoder) *Pages {
	return &Pages{Layout: frame, texts: texts, encoder: encoder, codec: codec.New(deflate.Standard{})}
}

// Subject draws the pages of one packet or type, and holds what they share. A
// build that lets go of it once those are written needs little memory.
type Subject struct {
	*Pages
	protocol *model.Protocol
	ref      subject.Ref

	examples *encoder.Examples
	Samples  *samples.Packet

	layouts   memo.Map[*model.Def, *drawnLayout]
	lifetimes memo.Value[[]markup.Rendered] // by Version.Index
	// One declaration covers every version, unless a packet goes both ways only in some.
	definitions memo.Map[model.Origin, markup.Rendered]
}

// Of returns the pages of a packet or a type.
func (s *Pages) Of(p *model.Protocol, ref subject.Ref) *Subject {
	return &Subject{Pages: s, protocol: p, ref: ref, examples: s.encoder.Examples(s.codec), Samples: s.Libraries.Packet(s.Root, p)}
}
