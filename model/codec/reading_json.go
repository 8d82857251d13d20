package codec

import (
	"slices"
	"strconv"

	"mcpdoc/model/codec/jsontree"
)

// Explained bytes are written with what is inside them, or why that is not known:
//
//	{"value":"0a1b","$given":{"skyLight":true},"$reading":{…}}
//	{"value":"0a1b","$version":"19","$reading":{"packet":…}}
//	{"value":"0a1b","$noReading":"…"}
const (
	givenKey     = "$given"
	versionKey   = "$version"
	noReadingKey = "$noReading"
)

var readingKeys = []string{ReadingKey, givenKey, versionKey, noReadingKey}

// appendReading adds the reading of bytes, if it is wanted, to an open object.
func (t *tree) appendReading(dst []byte, at int32) []byte {
	if !t.explaining || t.nodes[at].op.inside == nil {
		return dst
	}
	r := Value{t, at}.Reading()
	if r.Problem != "" {
		return jsontree.AppendString(append(dst, `,"`+noReadingKey+`":`...), r.Problem)
	}
	return r.appendExplained(r.AppendLead(append(dst, ',')))
}

// AppendLead appends members of an object, up to the colon after "$reading". With
// the JSON of a content after it, they stand for bytes that are encoded from that.
func (r *Reading) AppendLead(dst []byte) []byte {
	separator := `"` + givenKey + `":{`
	for _, g := range r.Given {
		if !g.Known {
			continue
		}
		dst = append(jsontree.AppendString(append(dst, separator...), g.Name), ':')
		switch {
		case g.Type.IsString():
			dst = jsontree.AppendString(dst, g.Text)
		case g.isBool():
			dst = append(dst, g.Text...)
		default:
			dst = strconv.AppendInt(dst, g.operand().number, 10)
		}
		separator = ","
	}
	if separator == "," {
		dst = append(dst, "},"...)
	}
	if p := r.Content.Packet(); p != nil && r.Content.at == 0 {
		dst = append(jsontree.AppendString(append(dst, `"`+versionKey+`":`...), p.Version.Key()), ',')
	}
	return append(dst, `"`+ReadingKey+`":`...)
}

func (r *Reading) appendExplained(dst []byte) []byte {
	if r.Packed != nil {
		return r.Packed.appendJSON(dst)
	}
	t := r.Content.tree
	was := t.explaining
	t.explaining = true
	dst = r.Content.AppendJSON(dst)
	t.explaining = was
	return dst
}

func (p *Packed) appendJSON(dst []byte) []byte {
	if p.Bits == 0 && p.Len > 1 {
		return append(appendRepeated(append(dst, '['), []byte("0,"), p.Len-1), "0]"...)
	}
	p.tree.numbers = p.AppendNumbers(p.tree.numbers[:0])
	return appendNumbers(dst, p.tree.numbers)
}

func appendNumbers(dst []byte, numbers []uint32) []byte {
	if len(numbers) == 0 {
		return append(dst, "[]"...)
	}
	dst = append(dst, '[')
	for _, number := range numbers {
		if number < 10 { // as are nearly all places in a palette, and a chunk has 100,000
			dst = append(dst, '0'+byte(number), ',')
		} else {
			dst = append(packedNumber.appendJSON(dst, int64(number)), ',')
		}
	}
	dst[len(dst)-1] = ']'
	return dst
}

// countReadingKeys counts the members of a wrapper that are about its reading.
func countReadingKeys(o *op, wrapper jsontree.Value) (count int) {
	for key := range wrapper.Members() {
		if o.inside != nil && slices.Contains(readingKeys, key) {
			count++
		}
	}
	return count
}
