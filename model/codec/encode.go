package codec

import "mcpdoc/model"

// encode appends the bytes of the nodes from at up to end. Most values write
// only what stands in front of their content, so one loop serves all depths.
func (t *tree) encode(dst []byte, at, end int32) []byte {
	for nodes := t.nodes[:end]; int(at) < len(nodes); {
		n := &nodes[at]
		o := n.op
		if n.quirk != quirkNone {
			dst, at = t.appendRaw(dst, n), n.next
			continue
		}
		next := at + 1
		switch o.code {
		case codeInt, codeFloat, codeBool, codeFlags:
			dst = o.num.append(dst, n.number)
		case codeOptional:
			if !o.trailing {
				dst = o.num.append(dst, n.number)
			}
		case codeString, codeSeparated, codeBytes:
			dst, next = o.appendRun(dst, t.payload(n)), n.next
		case codeEnum:
			switch {
			case n.member != nil && n.member.CatchAll: // its first field is the tag
			case o.textual:
				dst = o.appendRun(dst, t.payload(n))
			default:
				dst = o.num.append(dst, n.number)
			}
		case codeUUID, codeBitSet:
			dst = append(dst, t.payload(n)...)
		case codeList, codeSized:
			switch o.count.Ending {
			case model.Prefixed:
				dst = o.num.append(dst, n.number)
			case model.Terminated:
				dst, next = append(t.encodeMarked(dst, at), o.count.End), n.next
			case model.Chained:
				dst, next = t.encodeMarked(dst, at), n.next
			case model.Fixed, model.Computed, model.Rest:
			}
		case codeBits:
			dst, next = o.num.append(dst, t.pack(at)), n.next
		case codeVector:
			dst, next = appendVector(dst, t.components(at)), n.next
		case codeNBT:
			dst, next = t.encodeNBT(dst, at), n.next
		case codeStruct, codeBody, codePacket, codeTypeParam:
		}
		at = next
	}
	return dst
}

// appendRun appends bytes or an encoded text, with what marks their end.
func (o *op) appendRun(dst, content []byte) []byte {
	unit := o.encoding.UnitSize()
	if o.count.Ending == model.Prefixed {
		dst = o.num.append(dst, int64(len(content)/unit))
	}
	dst = append(dst, content...)
	switch {
	case o.count.Ending == model.Terminated:
		return append(dst, o.terminator()...)
	case o.isPadded():
		return append(dst, make([]byte, int(o.count.N)*unit-len(content))...)
	}
	return dst
}

// pack joins the fields of bits.
func (t *tree) pack(at int32) int64 {
	var packed uint64
	for i, end := at+1, t.after(at); i < end; i++ {
		part := &t.nodes[i]
		packed |= part.op.num.truncate(part.number) << part.op.shift
	}
	return t.nodes[at].op.num.extend(packed)
}

// encodeMarked appends the elements of a list whose end shows in their first bytes.
func (t *tree) encodeMarked(dst []byte, list int32) []byte {
	o, end := t.nodes[list].op, t.nodes[list].next
	for at := list + 1; at < end; at = t.nodes[at].next {
		first := len(dst)
		dst = t.encode(dst, at, t.nodes[at].next)
		switch {
		case len(dst) == first:
			panic(&failure{node: at, reason: emptyElement})
		case o.count.Ending == model.Terminated:
			if dst[first] == o.count.End {
				panic(&failure{node: at, reason: "an element cannot start with " + model.Hex(int64(dst[first])) + ", which ends the list"})
			}
		case dst[first] >= 0x80:
			panic(&failure{node: at, reason: "an element cannot start with " + model.Hex(int64(dst[first])) + ", whose top bit says that another follows"})
		case t.nodes[at].next < end:
			dst[first] |= 0x80
		}
	}
	return dst
}
