package codec

import (
	"bytes"

	"mcpdoc/model/codec/jsontree"
)

// SNBT is the game's text form of NBT. Two additions make it exact: a root's
// name is written `"name":{}`, and an empty list's element type `[compound;]`.

var (
	tagNames = [...]string{
		"end", "byte", "short", "int", "long", "float", "double",
		"byte_array", "string", "list", "compound", "int_array", "long_array",
	}
	tagSuffixes = [len(tagNames)]string{
		tagByte: "b", tagShort: "s", tagLong: "L", tagFloat: "f", tagDouble: "d", tagByteArray: "b", tagLongArray: "L",
	}
	arrayLetters = [len(tagNames)]string{tagByteArray: "B", tagIntArray: "I", tagLongArray: "L"}
)

// appendSNBT appends nothing where there is no tag.
func (t *tree) appendSNBT(dst []byte, root int32) []byte {
	if t.nodes[root].next == root+1 {
		return dst
	}
	if n := &t.nodes[root+1]; n.named && len(t.tagName(n)) > 0 {
		dst = append(jsontree.AppendString(dst, fromModified(t.tagName(n))), ':')
	}
	return t.appendTag(dst, root+1)
}

func (t *tree) appendTag(dst []byte, at int32) []byte {
	n := &t.nodes[at]
	switch o := n.op; o.code {
	case codeInt:
		return append(o.num.appendDecimal(dst, n.n), tagSuffixes[o.nbtTag]...)
	case codeFloat:
		start := len(dst)
		if dst = o.num.appendFloat(dst, n.n); !bytes.ContainsAny(dst[start:], ".eNI") {
			dst = append(dst, ".0"...)
		}
		return append(dst, tagSuffixes[o.nbtTag]...)
	case codeString:
		return jsontree.AppendString(dst, t.text(n))
	case codeBytes:
		return appendTagArray(dst, o, t.payload(n))
	case codeList:
		if dst = append(dst, '['); n.next == at+1 && byte(n.n) != tagEnd {
			dst = append(append(dst, tagNames[n.n]...), ';')
		}
		return append(t.appendTags(dst, at), ']')
	default:
		return append(t.appendTags(append(dst, '{'), at), '}')
	}
}

func (t *tree) appendTags(dst []byte, parent int32) []byte {
	for at := parent + 1; at < t.nodes[parent].next; at = t.nodes[at].next {
		if at > parent+1 {
			dst = append(dst, ',')
		}
		if n := &t.nodes[at]; n.named {
			dst = append(appendTagKey(dst, t.tagName(n)), ':')
		}
		dst = t.appendTag(dst, at)
	}
	return dst
}

func appendTagKey(dst, name []byte) []byte {
	bare := len(name) > 0
	for _, c := range name {
		bare = bare && isBare(c)
	}
	if bare {
		return append(dst, name...)
	}
	return jsontree.AppendString(dst, fromModified(name))
}

func appendTagArray(dst []byte, o *op, elements []byte) []byte {
	dst = append(append(append(dst, '['), arrayLetters[o.nbtTag]...), ';')
	for i, size := 0, int(o.num.bits/8); i < len(elements); i += size {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = append(o.num.appendDecimal(dst, o.num.readFixed(elements[i:i+size])), tagSuffixes[o.nbtTag]...)
	}
	return append(dst, ']')
}

// isBare reports whether a character needs no quotes in SNBT.
func isBare(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '-' || c == '.' || c == '+'
}
