package codec

import (
	"fmt"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// A separated list is one text on the wire. Its node holds the span of that
// text, and the nodes below it the spans of the parts.

// partOp returns the op for the parts of a separated text.
func partOp(whole *model.Type) *op {
	t := &model.Type{
		Builtin: "Chars", Written: []model.Argument{{Text: whole.Encoding.String()}},
		Kind: model.KindText, Encoding: whole.Encoding, Count: &model.Count{Ending: model.Rest}, Max: whole.Max,
	}
	return &op{code: codeString, textual: true, encoding: t.Encoding, text: t, count: count{Count: *t.Count}, declared: t, actual: t}
}

// split adds a node for each part of a text.
func (d *decoder) split(at int32, o *op) {
	start, end := int(d.nodes[at].content.start), int(d.nodes[at].content.end)
	separator := appendEncoded(nil, o.encoding, o.actual.Separator)
	for more := start < end; more; {
		if len(d.nodes) > d.budget {
			d.fail(at, tooManyValues)
		}
		size := indexUnits(d.data[start:end], separator, o.encoding.UnitSize())
		more = size >= 0
		if !more {
			size = end - start
		}
		part := d.push(o.elem)
		d.nodes[part] = node{op: o.elem, content: spanOf(start, start+size), start: int32(start), end: int32(start + size), next: part + 1}
		if !wellFormed(o.encoding, d.data[start:start+size]) {
			d.nodes[part].quirk = quirkText
		}
		start += size + len(separator)
	}
}

func (b *builder) separated(at int32, o *op, v jsontree.Value) {
	var parts []string
	if v.Kind() == jsontree.Missing {
		b.refuseMissing(at, o)
		parts = make([]string, b.fillLength(o, 0, min(o.text.Max/8, maxParts)))
	} else {
		b.expect(at, v, jsontree.Array, "an array")
	}
	for i := range parts {
		parts[i] = b.madeUpPart(at, o)
	}
	for item := range v.Items() {
		if item.Kind() == jsontree.Null && b.filler != nil {
			parts = append(parts, b.madeUpPart(at, o))
			continue
		}
		b.expect(at, item, jsontree.String, "a string")
		parts = append(parts, item.Text())
	}
	separator := o.actual.Separator
	text := strings.Join(parts, separator)
	if len(parts) == 1 && text == "" {
		b.refuse(at, "one empty string would be read as an empty list")
	}
	for i, rest := 0, text; i < len(parts); i++ {
		var part string
		part, rest, _ = strings.Cut(rest, separator)
		if part != parts[i] {
			b.refuse(at, fmt.Sprintf("%s would be cut at the separator %s", quote(parts[i]), quote(separator)))
		}
	}
	b.hold(at, b.store(at, o, text))
	b.split(at, o)
}

// maxParts is the most parts that are made up, as a text's limit counts them all.
const maxParts = 3

func (b *builder) madeUpPart(at int32, o *op) string {
	return strings.ReplaceAll(b.fillText(at, o.elem, 1, o.text.Max/maxParts), o.actual.Separator, "")
}
