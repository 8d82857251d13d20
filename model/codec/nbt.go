package codec

import (
	"errors"
	"fmt"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/codec/nbt"
)

// The content of an NBT node is its tags, and package nbt
// turns those into text and back. The tags also stand in the tree below it, so
// that each can be shown with its bytes.

func formatOf(f model.NBTFormat) (format nbt.Format) {
	switch {
	case f.Varint:
		format.Dialect = nbt.Varint
	case f.LittleEndian:
		format.Dialect = nbt.Little
	}
	switch {
	case f.BodyOnly:
		format.Root = nbt.Body
	case f.NamedRoot:
		format.Root = nbt.Named
	}
	return format
}

// tagOps has an op for each dialect and type of tag.
var tagOps = func() (ops [nbt.Varint + 1][nbt.LongArray + 1]op) {
	for dialect := range ops {
		ops[dialect] = [...]op{
			nbt.Byte:      {code: codeInt, num: widthNumber(8, true)},
			nbt.Short:     {code: codeInt, num: widthNumber(16, true)},
			nbt.Int:       {code: codeInt, num: widthNumber(32, true)},
			nbt.Long:      {code: codeInt, num: widthNumber(64, true)},
			nbt.Float:     {code: codeFloat, num: widthNumber(32, false)},
			nbt.Double:    {code: codeFloat, num: widthNumber(64, false)},
			nbt.ByteArray: {code: codeBytes},
			nbt.String:    {code: codeString, textual: true},
			nbt.List:      {code: codeList},
			nbt.Compound:  {code: codeStruct},
			nbt.IntArray:  {code: codeBytes},
			nbt.LongArray: {code: codeBytes},
		}
		for tag := range ops[dialect] {
			ops[dialect][tag].dialect = nbt.Dialect(dialect)
		}
	}
	ops[nbt.Java][nbt.String].encoding = model.ModifiedUTF8
	return ops
}()

var (
	lossQuirks = [...]quirk{nbt.Exact: quirkNone, nbt.UnusualNaN: quirkNaN, nbt.MalformedText: quirkText, nbt.PaddedVarint: quirkPadded}
	gzipLength = widthNumber(16, true)
)

// nbt reads the tags of a node, and returns their span.
func (d *decoder) nbt(root int32, f model.NBTFormat) span {
	if f.Gzipped {
		return d.gzipNBT(root, formatOf(f))
	}
	return d.tags(root, formatOf(f))
}

func (d *decoder) gzipNBT(root int32, format nbt.Format) (tags span) {
	size := d.integer(root, &gzipLength)
	if size == -1 {
		return span{}
	}
	if size < 0 {
		d.fail(root, fmt.Sprintf("expected a length or -1, found %d", size))
	}
	d.skip(root, size)
	plain, err := d.inflateToData(Gzip, d.data[d.pos-int(size):d.pos])
	if errors.Is(err, errTooInflated) {
		d.fail(root, "the NBT inflates "+err.Error())
	}
	if err != nil {
		d.fail(root, "cannot inflate the NBT: "+err.Error())
	}
	if failed := d.aside(int(plain.end-plain.start), func() { tags = d.tags(root, format) }); failed != nil {
		d.fail(root, fmt.Sprintf("at offset %d of the inflated NBT: %s", failed.offset, failed.reason))
	}
	d.nodes[root].quirk = quirkGzip
	return tags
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

func (d *decoder) tags(root int32, format nbt.Format) span {
	start := d.pos
	d.tagReader = tagReader{decoder: d, dialect: format.Dialect, origin: start, open: d.tagReader.open[:0]}
	summary, err := format.Scan(d.data[start:d.end], d.depth, &d.tagReader)
	if fault, failed := errors.AsType[*nbt.Error](err); failed {
		d.pos = start + fault.Offset
		d.hold(root, spanOf(start, d.end)) // for the text of the tags before the fault
		panic(&failure{root, d.pos, fault.Reason})
	}
	d.pos = start + summary.Size
	d.nodes[root].quirk = lossQuirks[summary.Loss]
	return spanOf(start, d.pos)
}

// tagReader is the [nbt.Visitor] that adds tags to the tree.
type tagReader struct {
	decoder *decoder
	dialect nbt.Dialect
	origin  int // where in data the scan began
	open    []openTag
}

type openTag struct {
	node     int32
	number   int64
	dataSize int
}

func (r *tagReader) Open(tag nbt.Tag) {
	d := r.decoder
	d.pos = r.origin + tag.Start
	at := d.push(&tagOps[r.dialect][tag.Type])
	d.nodes[at].named = tag.Named
	r.open = append(r.open, openTag{at, tag.Number, len(tag.Data)})
}

func (r *tagReader) Close(end int) {
	d, tag := r.decoder, r.open[len(r.open)-1]
	d.pos, r.open = r.origin+end, r.open[:len(r.open)-1]
	d.hold(tag.node, spanOf(d.pos-tag.dataSize, d.pos))
	d.finish(tag.node, tag.number)
}

// tagName returns the name of a named tag.
func (t *tree) tagName(n *node) []byte { return n.op.dialect.NameOf(t.data[n.start:]) }

// appendSNBT appends nothing where there is no tag.
func (t *tree) appendSNBT(dst []byte, root int32) []byte {
	n := &t.nodes[root]
	dst, _, _ = t.printer.AppendText(dst, formatOf(n.op.actual.NBT), t.payload(n)) // decoding has reported any fault
	return dst
}

// encodeNBT never meets gzipped tags, which keep their raw bytes.
func (t *tree) encodeNBT(dst []byte, root int32) []byte {
	switch n := &t.nodes[root]; {
	case n.next > root+1:
		return append(dst, t.payload(n)...)
	case n.op.actual.NBT.Gzipped:
		return gzipLength.append(dst, -1)
	}
	return append(dst, byte(nbt.End))
}

// snbt writes the tags to data as they are on the wire, decodes them, and
// returns their span.
func (b *builder) snbt(at int32, f model.NBTFormat, v jsontree.Value) (tags span) {
	if v.Kind() == jsontree.Null {
		return span{}
	}
	b.expect(at, v, jsontree.String, "a string of SNBT, or null")
	text := v.Text()
	if strings.TrimSpace(text) == "" {
		return span{}
	}
	start := len(b.data)
	data, err := formatOf(f).AppendBytes(b.data, text)
	if err != nil {
		b.refuse(at, err.Error())
	}
	b.data = data
	b.checkSize(at, len(b.data)-start)
	if f.Gzipped {
		packed, err := b.codec.compressor.Deflate(Gzip, b.data[start:])
		if err != nil {
			b.refuse(at, "cannot gzip the NBT: "+err.Error())
		}
		if !gzipLength.fits(int64(len(packed))) {
			b.refuse(at, fmt.Sprintf("expected NBT that gzips to at most %s, found %d", model.Plural(gzipLength.max, "byte"), len(packed)))
		}
		b.data = append(gzipLength.append(b.data[:start], int64(len(packed))), packed...)
	}
	end := len(b.data)
	if failed := b.aside(end-start, func() { tags = b.nbt(at, f) }); failed != nil {
		b.refuse(at, failed.reason)
	}
	if b.nodes[at].quirk != quirkNone {
		b.nodes[at].start, b.pos = int32(start), end
	}
	return tags
}
