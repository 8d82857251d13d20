package codec

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/connection/paste"
)

// isLeaf reports whether a [Filler] would give a value in one piece.
func (o *op) isLeaf() bool {
	switch o.code {
	case codeInt, codeFloat, codeBool, codeUUID, codeString, codeBytes, codeNBT, codeVector, codeFlags, codeBitSet, codeEnum, codePacket:
		return true
	case codeSeparated, codeBody, codeBits, codeStruct, codeList, codeOptional, codeSized, codeTypeParam:
		return false
	}
	panic(model.Unhandled(o.code))
}

func (b *builder) boolean(at int32, v jsontree.Value) int64 {
	b.expect(at, v, jsontree.Bool, "true or false")
	if v.IsTrue() {
		return 1
	}
	return 0
}

func (b *builder) bytes(at int32, o *op, v jsontree.Value) span {
	start := len(b.data)
	b.hex(at, v)
	if b.followsFields(o) {
		end := start + int(b.missingLength(at, o))
		b.data = append(b.data, make([]byte, max(0, end-len(b.data)))...)[:end]
	}
	b.settleRun(at, o, b.data[start:])
	return spanOf(start, len(b.data))
}

func (b *builder) integer(at int32, num *number, v jsontree.Value) int64 {
	n, ok := num.read(v)
	if !ok {
		b.refuse(at, num.outOfRange(describe(v)))
	}
	return n
}

func (b *builder) float(at int32, num *number, v jsontree.Value) int64 {
	n, err := num.parseFloat(v.Text())
	if errors.Is(err, strconv.ErrRange) {
		b.refuse(at, fmt.Sprintf("%s is too large for a float of %d bits", describe(v), int(num.bits)))
	} else if err != nil {
		b.refuse(at, `expected a number, "NaN", "Infinity" or "-Infinity", found `+describe(v))
	}
	return n
}

// checkSize stops data from outgrowing the offsets of nodes. It may hold raw
// and inflated bytes besides those of the packet.
func (b *builder) checkSize(at int32, more int) {
	if more > MaxSize || len(b.data) > 4*MaxSize {
		b.refuse(at, tooLarge)
	}
}

// hex appends bytes to data.
func (b *builder) hex(at int32, v jsontree.Value) {
	b.expect(at, v, jsontree.String, "a string of hex digits")
	text := strings.ReplaceAll(v.Text(), " ", "")
	b.checkSize(at, len(text)/2)
	var ok bool
	b.data, ok = paste.AppendPlain(b.data, text)
	if !ok {
		b.refuse(at, "expected two hex digits for each byte, found "+describe(v))
	}
}

func (b *builder) uuid(at int32, o *op, v jsontree.Value) span {
	start := len(b.data)
	var ok bool
	b.data, ok = paste.AppendPlain(b.data, strings.ReplaceAll(v.Text(), "-", ""))
	if !ok || v.Kind() != jsontree.String || len(b.data) != start+16 {
		b.refuse(at, "expected a UUID of 32 hex digits, found "+describe(v))
	}
	o.turnHalves(b.data[start:])
	return spanOf(start, len(b.data))
}

func (b *builder) string(at int32, o *op, v jsontree.Value) span {
	b.expect(at, v, jsontree.String, "a string")
	return b.store(at, o, v.Text())
}

// store appends a text to data, in the op's encoding, and returns its span.
func (b *builder) store(at int32, o *op, text string) span {
	if problem := o.text.Refuses(text); problem != "" {
		b.refuse(at, problem)
	}
	b.checkSize(at, len(text))
	start := len(b.data)
	b.data = appendEncoded(b.data, o.encoding, text)
	b.settleRun(at, o, b.data[start:])
	return spanOf(start, len(b.data))
}

func (b *builder) vector(at int32, v jsontree.Value) {
	if v.Kind() != jsontree.Object || v.Len() != len(vectorOps) {
		b.refuse(at, "expected an object with x, y and z, found "+describe(v))
	}
	for _, o := range vectorOps {
		part := b.push(o)
		n := b.float(part, &o.num, v.Get(o.name))
		if f := o.num.float(n); math.IsNaN(f) || math.Abs(f) > vectorLargest {
			b.refuse(part, fmt.Sprintf("expected a number within ±%d, found %s", int64(vectorLargest), describe(v.Get(o.name))))
		}
		b.finish(part, n)
	}
}

func (b *builder) flags(at int32, o *op, v jsontree.Value) (set int64) {
	if v.Kind() == jsontree.Number || v.Kind() == jsontree.String {
		return b.flag(at, o, v)
	}
	b.expect(at, v, jsontree.Array, "an array of the flags that are set")
	for item := range v.Items() {
		set |= b.flag(at, o, item)
	}
	if !o.num.fits(set) {
		b.refuse(at, o.num.outOfRange(o.num.decimal(set)))
	}
	return set
}

func (b *builder) flag(at int32, o *op, v jsontree.Value) int64 {
	if m := o.enum.named(v); m != nil {
		return int64(o.num.truncate(m.Value))
	}
	return b.unnamed(at, o, v)
}

func (e *enum) named(v jsontree.Value) *member {
	if v.Kind() != jsontree.String {
		return nil
	}
	return e.byName[v.Text()]
}

// unnamed reads a number that stands where a member's name could.
func (b *builder) unnamed(at int32, o *op, v jsontree.Value) int64 {
	if _, ok := o.num.read(v); !ok && v.Kind() != jsontree.Number {
		b.refuseMember(at, o, describe(v))
	}
	return b.integer(at, &o.num, v)
}

func (b *builder) refuseMember(at int32, o *op, found string) {
	b.refuse(at, o.enum.def.Name+" has no member "+found+"; "+choices(o.enum.names()))
}

func (b *builder) enum(at int32, o *op, v jsontree.Value) int64 {
	var body jsontree.Value
	var m *member
	if v.Kind() == jsontree.String {
		m = b.memberNamed(o, v.Text())
	}
	if v.Kind() == jsontree.Object {
		if v.Len() != 1 {
			b.refuse(at, `expected one member, as {"Name":{…}}, found `+model.Plural(v.Len(), "key"))
		}
		for name, fields := range v.Members() {
			m, body = b.memberNamed(o, name), fields
			if m == nil {
				b.refuseMember(at, o, quote(name))
			}
		}
	}
	if m != nil && m.CatchAll {
		return b.catchAll(at, o, body)
	}
	var tag int64
	switch {
	case m != nil && o.textual:
		b.hold(at, b.store(at, o, m.String))
	case m != nil:
		tag = m.Value
		if !o.num.fits(tag) {
			b.refuse(at, o.num.outOfRange(fmt.Sprintf("%s, which is %d", m.Name, tag)))
		}
	case o.textual:
		b.hold(at, b.string(at, o, v))
	default:
		tag = b.unnamed(at, o, v)
	}
	n := &b.nodes[at]
	n.number = tag
	m = b.tagged(n)
	n.member = m
	switch {
	case m != nil:
	case o.enum.closed():
		b.refuseMember(at, o, describe(v))
	case o.enum.catchAll != nil && !o.tagOnly:
		b.refuse(at, fmt.Sprintf(`%s has no member %s; for another tag, write {%q:{%q:%[2]s}}`, o.enum.def.Name, describe(v), o.enum.catchAll.Name, TagKey))
	}
	if m != nil && m.body != nil && !o.tagOnly {
		b.object(at, m.body, nil, body, nil)
	} else if body.Kind() != jsontree.Missing {
		b.object(at, nil, nil, body, nil)
	}
	return tag
}

func (b *builder) catchAll(at int32, o *op, body jsontree.Value) (tag int64) {
	if o.tagOnly {
		if b.filler == nil {
			b.refuse(at, o.enum.catchAll.Name+" stands for every other tag; give the tag itself")
		}
		spare, _ := jsontree.Parse(o.enum.spareTag()) // the codec writes only valid JSON
		return b.enum(at, o, spare)
	}
	b.nodes[at].member = o.enum.catchAll
	b.object(at, o.enum.catchAll.tagged, nil, body, nil)
	asEnum := b.nodes[at+1]
	asEnum.op = o
	if m := b.tagged(&asEnum); m != nil {
		b.refuse(at+1, "this is the tag of "+m.Name)
	}
	b.hold(at, asEnum.content)
	return asEnum.number
}
