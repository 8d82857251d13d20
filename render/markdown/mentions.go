package markdown

import (
	"mcpdoc/model"
	"mcpdoc/model/prose"
	"mcpdoc/model/source"
	"mcpdoc/render/subject"
)

// Mention is the name of a packet, a type or a registry, in brackets or in an embed.
type Mention struct {
	Span     source.Span
	Protocol *model.Protocol
	Ref      subject.Ref
}

func (d *Doc) mention(span source.Span, found referent) {
	if found.builtin == "" {
		d.mentions = append(d.mentions, Mention{span, found.Protocol, found.Ref})
	}
}

// Mentions lists the names that lead to one of those. Their spans are in the text as it
// was written, comments and all.
func (d *Doc) Mentions() []Mention {
	written := make([]Mention, len(d.mentions))
	for i, m := range d.mentions {
		m.Span = source.Span{Start: prose.OffsetBefore(d.comments, m.Span.Start), End: prose.OffsetBefore(d.comments, m.Span.End-1) + 1}
		written[i] = m
	}
	return written
}
