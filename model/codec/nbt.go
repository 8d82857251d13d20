package codec

import "mcpdoc/model"

// The types of NBT tag.
const (
	tagEnd byte = iota
	tagByte
	tagShort
	tagInt
	tagLong
	tagFloat
	tagDouble
	tagByteArray
	tagString
	tagList
	tagCompound
	tagIntArray
	tagLongArray
)

// tagOps lets tags stand in the tree like any other values. The number of an
// array is that of its elements.
var tagOps = [...]op{
	tagByte:      {nbtTag: tagByte, code: codeInt, num: widthNumber(8, true)},
	tagShort:     {nbtTag: tagShort, code: codeInt, num: widthNumber(16, true)},
	tagInt:       {nbtTag: tagInt, code: codeInt, num: widthNumber(32, true)},
	tagLong:      {nbtTag: tagLong, code: codeInt, num: widthNumber(64, true)},
	tagFloat:     {nbtTag: tagFloat, code: codeFloat, num: widthNumber(32, false)},
	tagDouble:    {nbtTag: tagDouble, code: codeFloat, num: widthNumber(64, false)},
	tagByteArray: {nbtTag: tagByteArray, code: codeBytes, num: widthNumber(8, true)},
	tagString:    {nbtTag: tagString, code: codeString, num: utfLength, textual: true, encoding: model.ModifiedUTF8},
	tagList:      {nbtTag: tagList, code: codeList},
	tagCompound:  {nbtTag: tagCompound, code: codeStruct},
	tagIntArray:  {nbtTag: tagIntArray, code: codeBytes, num: widthNumber(32, true)},
	tagLongArray: {nbtTag: tagLongArray, code: codeBytes, num: widthNumber(64, true)},
}

var (
	nbtLength  = widthNumber(32, true)
	gzipLength = widthNumber(16, true)
)

func (d *decoder) nbt(root int32, format model.NBTFormat) {
	if format.Gzipped {
		d.gzipNBT(root)
	} else {
		d.entry(root, root, format.NamedRoot)
	}
}

func (d *decoder) gzipNBT(root int32) {
	size := d.integer(root, &gzipLength)
	if size == -1 {
		return
	}
	if size < 0 {
		d.fail(root, "expected a length or -1, found "+itoa(size))
	}
	d.skip(root, size)
	plain, err := d.codec.compressor.Inflate(Gzip, d.data[d.pos-int(size):d.pos], MaxSize-d.inflated+1)
	if err != nil {
		d.fail(root, "cannot inflate the NBT: "+err.Error())
	}
	if d.inflated += len(plain); d.inflated > MaxSize {
		d.fail(root, "the NBT inflates past the limit of 8 MiB")
	}
	d.budget = min(d.budget+len(plain), MaxValues)
	d.own()
	d.data = append(d.data, plain...)
	if failed := d.aside(len(plain), func() { d.entry(root, root, true) }); failed != nil {
		d.fail(root, "at offset "+itoa(failed.offset)+" of the inflated NBT: "+failed.reason)
	}
	d.nodes[root].quirk = quirkGzip
}

// aside reads all of the last size bytes of data, then carries on where it
// was. If that fails it leaves no nodes, and the offset is within those bytes.
func (d *decoder) aside(size int, read func()) *failure {
	pos, end, depth, base, nodes := d.pos, d.end, d.depth, d.base, len(d.nodes)
	start := len(d.data) - size
	d.pos, d.end = start, len(d.data)
	failed := attempt(func() {
		read()
		d.expectEnd(0, "the value")
	})
	if failed != nil {
		d.nodes = d.nodes[:nodes]
		failed.offset = max(0, failed.offset-start)
	}
	d.pos, d.end, d.depth, d.base = pos, end, depth, base
	return failed
}

// entry reads a tag that starts with its type, unless that is the end tag.
func (d *decoder) entry(root, parent int32, named bool) bool {
	start := d.pos
	tag := d.tagType(parent)
	if tag == tagEnd {
		return false
	}
	at := d.push(&tagOps[tag])
	d.nodes[at].start, d.nodes[at].named = int32(start), named
	if named {
		d.nbtString(root, at)
	}
	d.tag(root, at)
	return true
}

func (d *decoder) tagType(at int32) byte {
	if d.pos == d.end {
		panic(&failure{at, d.pos, "expected the type of an NBT tag: " + shortage(1, 0)})
	}
	tag := d.data[d.pos]
	if tag > tagLongArray {
		panic(&failure{at, d.pos, "expected an NBT tag type from 0 to 12, found " + itoa(int(tag))})
	}
	d.pos++
	return tag
}

func (d *decoder) nbtString(root, at int32) int64 {
	size := d.integer(at, &utfLength)
	where := d.skip(at, size)
	if !validModified(d.data[d.pos-int(size) : d.pos]) {
		d.nodes[root].quirk = quirkText
	}
	return where
}

// tag reads the payload of the tag at a node. A list's n is its elements' type.
func (d *decoder) tag(root, at int32) {
	var v int64
	switch o := d.nodes[at].op; o.code {
	case codeInt, codeFloat:
		if v = d.integer(at, &o.num); o.code == codeFloat && o.num.unusualNaN(v) {
			d.nodes[root].quirk = quirkNaN
		}
	case codeString:
		v = d.nbtString(root, at)
	case codeBytes:
		v = d.skip(at, d.length(at, &nbtLength)*int64(o.num.bits/8))
	case codeList:
		v = d.tagList(root, at)
	default:
		d.descend(at)
		for more := true; more; {
			more = d.entry(root, at, true)
		}
		d.depth--
	}
	d.finish(at, v)
}

func (d *decoder) tagList(root, at int32) int64 {
	d.descend(at)
	tag := d.tagType(at)
	length := d.length(at, &nbtLength)
	if tag == tagEnd && length > 0 {
		d.fail(at, "an NBT list of "+counted(length, "element")+" has no element type")
	}
	d.checkClaim(at, length, true)
	d.nodes[at].n = int64(tag)
	for range length {
		d.tag(root, d.push(&tagOps[tag]))
	}
	d.depth--
	return int64(tag)
}

// tagName returns the name of a named tag, in modified UTF-8.
func (t *tree) tagName(n *node) []byte {
	name := t.data[n.start+1:]
	return name[2 : 2+int(name[0])<<8+int(name[1])]
}

// encodeNBT never meets gzipped tags, which keep their raw bytes.
func (t *tree) encodeNBT(dst []byte, root int32) []byte {
	switch n := &t.nodes[root]; {
	case n.next > root+1:
		return t.encodeTag(append(dst, t.nodes[root+1].op.nbtTag), root+1)
	case n.op.actual.NBT.Gzipped:
		return gzipLength.append(dst, -1)
	}
	return append(dst, tagEnd)
}

func (t *tree) encodeTag(dst []byte, at int32) []byte {
	n := &t.nodes[at]
	if n.named {
		dst = appendCounted(dst, &utfLength, t.tagName(n))
	}
	switch o := n.op; o.code {
	case codeInt, codeFloat:
		return o.num.append(dst, n.n)
	case codeString:
		return appendCounted(dst, &utfLength, t.payload(n))
	case codeBytes:
		elements := t.payload(n)
		return append(nbtLength.append(dst, int64(len(elements)/int(o.num.bits/8))), elements...)
	case codeList:
		dst = nbtLength.append(append(dst, byte(n.n)), int64(Value{t, at}.Len()))
		for child := at + 1; child < n.next; child = t.nodes[child].next {
			dst = t.encodeTag(dst, child)
		}
		return dst
	default:
		for child := at + 1; child < n.next; child = t.nodes[child].next {
			dst = t.encodeTag(append(dst, t.nodes[child].op.nbtTag), child)
		}
		return append(dst, tagEnd)
	}
}
