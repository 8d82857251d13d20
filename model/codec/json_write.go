package codec

import (
	"encoding/hex"
	"math"
	"strconv"

	"mcpdoc/model/codec/jsontree"
)

// A value that would not encode to the same bytes is written with them:
// {"value":1,"$raw":"8100"}. No field or member can have a name with a $.
const rawKey = "$raw"

func (t *tree) appendJSON(dst []byte, at int32, withRaw bool) []byte {
	n := &t.nodes[at]
	if n.quirk != quirkNone && withRaw {
		dst = t.appendJSON(append(dst, `{"value":`...), at, false)
		dst = hex.AppendEncode(append(dst, `,"`+rawKey+`":"`...), t.appendRaw(make([]byte, 0, 64), n))
		return append(t.appendReading(appendName(append(dst, '"'), t.explainedName(n)), at), '}')
	}
	switch o := n.op; o.code {
	case codeInt:
		if t.explaining && withRaw {
			return t.appendExplainedInt(dst, n)
		}
		return o.num.appendJSON(dst, n.number&^o.headerMask)
	case codeFloat:
		if f := o.num.float(n.number); math.IsNaN(f) || math.IsInf(f, 0) {
			return append(o.num.appendFloat(append(dst, '"'), n.number), '"')
		}
		return o.num.appendFloat(dst, n.number)
	case codeBool:
		return strconv.AppendBool(dst, n.number != 0)
	case codeUUID:
		return append(o.appendUUID(append(dst, '"'), t.payload(n)), '"')
	case codeString:
		return jsontree.AppendString(dst, t.text(n))
	case codeBytes:
		if t.explaining && withRaw && o.inside != nil {
			return append(t.appendReading(t.appendJSON(append(dst, `{"value":`...), at, false), at), '}')
		}
		return append(hex.AppendEncode(append(dst, '"'), t.payload(n)), '"')
	case codeFlags:
		return o.appendFlags(dst, n.number)
	case codeBitSet:
		return t.appendBitSet(dst, n)
	case codeEnum:
		return t.appendEnum(dst, at, withRaw)
	case codeStruct, codeBody, codeBits, codeVector:
		return append(t.appendChildren(append(dst, '{'), at, withRaw), '}')
	case codeList, codeSeparated:
		return append(t.appendChildren(append(dst, '['), at, withRaw), ']')
	case codePacket:
		return append(t.appendEnvelope(append(dst, '{'), at, withRaw), '}')
	case codeNBT:
		if n.next > at+1 {
			start := len(dst)
			snbt := t.appendSNBT(dst, at)
			quoted := jsontree.AppendString(snbt, snbt[start:])
			return append(quoted[:start], quoted[len(snbt):]...)
		}
	case codeOptional, codeSized:
		if n.next > at+1 {
			return t.appendJSON(dst, at+1, withRaw)
		}
	case codeTypeParam:
	}
	return append(dst, "null"...)
}

func (n *number) appendJSON(dst []byte, v int64) []byte {
	switch u := uint64(v); {
	case n.wide():
		return append(n.appendDecimal(append(dst, '"'), v), '"')
	case u < 10: // most are small, and are spared the general conversion
		return append(dst, '0'+byte(u))
	case u < 100:
		return append(dst, '0'+byte(u)/10, '0'+byte(u)%10)
	}
	return strconv.AppendInt(dst, v, 10)
}

func (t *tree) appendChildren(dst []byte, parent int32, withRaw bool) []byte {
	nodes := t.nodes[:t.nodes[parent].next]
	for at := parent + 1; int(at) < len(nodes); {
		n := &nodes[at]
		if n.named {
			dst = append(jsontree.AppendString(dst, t.tagName(n)), ':')
		}
		dst = append(dst, n.op.jsonKey...)
		if n.op.code == codeInt && n.quirk == quirkNone && !t.explaining { // half of all values
			dst = n.op.num.appendJSON(dst, n.number)
		} else {
			dst = t.appendJSON(dst, at, withRaw)
		}
		at = n.next
		if int(at) < len(nodes) {
			dst = append(dst, ',')
		}
	}
	return dst
}

// eachFlag visits the members that are set, and returns the bits that none has.
func (o *op) eachFlag(v int64, visit func(*member)) (unnamed int64) {
	unnamed = v
	for _, m := range o.enum.members {
		if mask := int64(o.num.truncate(m.Value)); mask != 0 && v&mask == mask {
			visit(m)
			unnamed &^= mask
		}
	}
	return unnamed
}

func (o *op) appendFlags(dst []byte, v int64) []byte {
	dst = append(dst, '[')
	unnamed := o.eachFlag(v, func(m *member) { dst = append(append(dst, m.jsonName...), ',') })
	if unnamed != 0 {
		dst = o.num.appendJSON(dst, unnamed)
	} else if v != 0 {
		dst = dst[:len(dst)-1]
	}
	return append(dst, ']')
}

func (t *tree) appendEnum(dst []byte, at int32, withRaw bool) []byte {
	n := &t.nodes[at]
	switch m := n.member; {
	case m == nil && n.op.textual:
		return jsontree.AppendString(dst, t.text(n))
	case m == nil:
		return n.op.num.appendJSON(dst, n.number)
	case m.body == nil || n.op.tagOnly:
		return append(dst, m.jsonName...)
	default:
		dst = append(append(append(dst, '{'), m.jsonName...), ":{"...)
		return append(t.appendChildren(dst, at, withRaw), "}}"...)
	}
}

// appendEnvelope appends the members of a packet's object, as far as they were read.
func (t *tree) appendEnvelope(dst []byte, at int32, withRaw bool) []byte {
	n := &t.nodes[at]
	known, fields := t.packetWithID(n.op, n.number), at+1
	if n.op.elem != nil {
		fields++
	}
	if fields >= n.next {
		return t.appendIdentity(dst, at, withRaw)
	}
	// Where the header is the ID and no more, all packets of that ID start alike.
	usual := n.op.elem == nil || t.nodes[at+1].number == n.number && t.nodes[at+1].quirk == quirkNone
	if usual && known.jsonLead != "" {
		return t.appendJSON(append(dst, known.jsonLead...), fields, withRaw)
	}
	start := len(dst)
	dst = append(t.appendIdentity(dst, at, withRaw), `,"fields":`...)
	if usual {
		known.jsonLead = string(dst[start:])
	}
	return t.appendJSON(dst, fields, withRaw)
}

// appendIdentity appends the members that say which packet it is.
func (t *tree) appendIdentity(dst []byte, at int32, withRaw bool) []byte {
	n := &t.nodes[at]
	if p := t.packetWithID(n.op, n.number).packet; p != nil {
		dst = append(jsontree.AppendString(append(dst, `"packet":`...), p.Name), ',')
	}
	switch {
	case n.op.elem == nil:
		return append(dst, `"id":0`...)
	case at+1 < n.next:
		return t.appendHeader(dst, n.op.actual.State, at+1, withRaw)
	}
	return dst
}
