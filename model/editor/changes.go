package editor

import (
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/jsontree"
)

// changes is an edit: new JSON for some values, by path. A value whose JSON is
// empty is left out, so that the codec gives it its simplest content.
type changes map[string]string

// touch reports whether a value, or anything inside it, changes.
func (c changes) touch(outer string) bool {
	for path := range c {
		if within(path, outer) {
			return true
		}
	}
	return false
}

// appendJSON appends a value with the changes made.
func (c changes) appendJSON(dst []byte, l located) []byte {
	if text, changed := c[l.path]; changed {
		return append(dst, text...)
	}
	if !c.touch(l.path) {
		return l.AppendJSON(dst)
	}
	l = l.inner()
	if content, found := l.content(); found {
		return append(c.appendJSON(l.Reading().AppendLead(append(dst, '{')), content), '}')
	}
	switch {
	case l.Kind() == codec.KindList:
		return append(c.appendParts(append(dst, '['), l), ']')
	case l.Kind() == codec.KindPacket:
		dst = append(dst, `{"packet":`+quoted(l.Packet().Name)+`,"fields":{`...)
	case l.Kind() == codec.KindEnum && l.Len() > 0:
		dst = append(dst, "{"+quoted(l.Member().Name)+":{"...)
	case l.Len() > 0 && l.Kind() != codec.KindNBT:
		return append(c.appendParts(append(dst, '{'), l), '}')
	default:
		return l.AppendJSON(dst)
	}
	return append(c.appendParts(dst, l), "}}"...)
}

func (c changes) appendParts(dst []byte, l located) []byte {
	start := len(dst)
	for _, part := range l.parts(0) {
		if text, changed := c[part.path]; changed && text == "" || c.talliesChange(part, l) {
			continue
		}
		if len(dst) > start {
			dst = append(dst, ',')
		}
		if l.Kind() != codec.KindList {
			dst = append(jsontree.AppendString(dst, part.Name()), ':')
		}
		dst = c.appendJSON(dst, part)
	}
	return dst
}
