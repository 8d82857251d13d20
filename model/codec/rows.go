package codec

import (
	"cmp"
	"iter"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// Role says what a [Row] stands for.
type Role uint8

// The roles of row.
const (
	RoleValue  Role = iota // a field or an element
	RoleID                 // the ID of the outermost packet
	RoleEnd                // the byte that ends a list
	RoleUnread             // the bytes from where decoding stopped
)

// Row is one line of an annotated packet. Each byte is in exactly one row, and
// a row whose content has rows of its own may have no bytes. A row covers an
// optional or sized value together with what that holds.
type Row struct {
	Role       Role
	Start, End int
	Prefix     int    // how many of its bytes are lengths and presence flags
	Depth      int    // 0 for the packet's own fields
	Name       string // "title" or "[2]"
	Path       string // as in [Error.Path]
	Text       string // the value for a reader, on one line
	Note       string // as [Value.Note]
	Value      Value  // its Span covers the rows below it too; zero for RoleUnread
}

// Rows yields the annotation of the message, in wire order. It opens readings.
func (m *Message) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		a := annotator{tree: &m.decoder.tree, yield: yield, limit: len(m.wire)}
		if id := m.Root().Child("id"); id.Kind() != KindNone {
			_, end := id.Span()
			a.emit(Row{Role: RoleID, End: end, Name: "packet ID", Text: a.describe(0), Note: id.Note(), Value: id})
		}
		if fields := m.Fields(); fields.Kind() != KindNone {
			a.children(fields.at, 0)
		}
		if a.pos < len(m.wire) {
			a.emit(Row{Role: RoleUnread, End: len(m.wire), Name: "unread", Text: model.Plural(len(m.wire)-a.pos, "byte")})
		}
	}
}

type annotator struct {
	*tree
	yield   func(Row) bool
	stopped bool
	pos     int
	limit   int // where the bytes end that the rows may have
	path    []byte
}

// emit gives a row the bytes up to its End that no row has had.
func (a *annotator) emit(row Row) {
	row.Start, row.End = a.pos, max(a.pos, min(a.origin+row.End, a.limit))
	row.Prefix = min(max(0, a.origin+row.Prefix-row.Start), row.End-row.Start)
	a.pos = row.End
	a.stopped = a.stopped || !a.yield(row)
}

func (a *annotator) children(parent int32, depth int) {
	mark, index, levels := len(a.path), 0, Value{a.tree, parent}.Levels()
	for at := parent + 1; at < a.nodes[parent].next && !a.stopped; at = a.nodes[at].next {
		a.path = a.appendStep(a.path[:mark], parent, at, index)
		row := Row{Depth: depth, Path: string(a.path), Name: a.nodes[at].op.name, Value: Value{a.tree, at}}
		if row.Name == "" {
			row.Name = row.Path[mark:]
		}
		if levels != nil {
			row.Note = levels.Describe(index)
		}
		a.value(row, at)
		index++
	}
	a.path = a.path[:mark]
}

func (a *annotator) value(row Row, at int32) {
	for ; a.nodes[at].op.transparent() && a.nodes[at].next > at+1; at++ {
		if row.Note == "" {
			row.Note = quirkNotes[a.nodes[at].quirk]
		}
	}
	n := &a.nodes[at]
	row.Text = a.describe(at)
	if row.Note == "" {
		row.Note = quirkNotes[n.quirk]
	}
	row.Prefix, row.End = int(n.start), int(n.end)
	holder, hasEndMark := at, n.op.code == codeList && n.op.count.Ending == model.Terminated
	switch o := n.op; o.code {
	case codeNBT, codeVector:
		holder = 0
	case codeString, codeBytes:
		row.Prefix = int(n.content.start)
	case codeSeparated:
		row.Prefix = int(n.content.start)
		row.End = row.Prefix
		hasEndMark = n.op.count.Ending == model.Terminated || n.op.isPadded()
	case codePacket:
		holder = (Value{a.tree, at}).Child("fields").at
		if holder != 0 {
			row.End = int(a.nodes[holder].start)
		}
	case codeInt, codeFloat, codeBool, codeUUID, codeFlags, codeBitSet, codeBits, codeTypeParam:
	case codeEnum, codeBody, codeStruct, codeList, codeOptional, codeSized:
		if n.next > at+1 {
			row.End = int(a.nodes[at+1].start)
		} else if hasEndMark {
			row.End = int(n.start)
		}
		if o.code == codeList || o.code == codeOptional {
			row.Prefix = row.End
		}
	}
	if r := (Value{a.tree, at}).Reading(); r != nil {
		a.opened(row, r)
		return
	}
	a.emit(row)
	if n.op.code == codePacket {
		a.path = append(a.path, ".fields"...)
	}
	if holder != 0 {
		a.children(holder, row.Depth+1)
	}
	if hasEndMark && n.state != statePartial {
		a.emit(Row{Role: RoleEnd, End: int(n.end), Depth: row.Depth + 1, Name: "end", Path: row.Path, Value: row.Value})
	}
}

// describe says what a value is, apart from what has rows of its own.
func (t *tree) describe(at int32) string {
	v, n := Value{t, at}, &t.nodes[at]
	switch o := n.op; o.code {
	case codeInt:
		return t.describeInt(n)
	case codeFloat:
		return string(o.num.appendFloat(nil, n.number))
	case codeBool:
		return strconv.FormatBool(n.number != 0)
	case codeUUID:
		return v.Text()
	case codeString:
		return string(jsontree.AppendString(nil, t.text(n)))
	case codeBytes:
		return model.Plural(len(v.Bytes()), "byte")
	case codeNBT:
		if v.Len() == 0 {
			return "none"
		}
		return v.Text()
	case codeVector:
		return t.describe(at+1) + ", " + t.describe(at+2) + ", " + t.describe(at+3)
	case codeFlags:
		return o.describeFlags(n.number)
	case codeBitSet:
		return cmp.Or(strings.Join(t.bitNames(n), " | "), "none")
	case codeSeparated:
		return model.Plural(v.Len(), "element")
	case codeEnum, codeBody:
		return t.describeMember(n)
	case codeList:
		return model.Plural(max(n.number, int64(v.Len())), "element")
	case codeOptional:
		return "absent"
	case codePacket:
		return t.describePacket(n) + describeHeader(v)
	case codeBits, codeStruct, codeSized, codeTypeParam:
	}
	return ""
}

func (o *op) describeFlags(v int64) string {
	var text string
	if unnamed := o.eachFlag(v, func(m *member) { text += " | " + m.Name }); unnamed != 0 {
		text += " | " + model.Hex(unnamed)
	}
	if text == "" {
		return "none"
	}
	return text[len(" | "):]
}

func (t *tree) describeMember(n *node) string {
	switch m := n.member; {
	case m != nil:
		return m.Name
	case n.op.code == codeBody:
		return ""
	case n.op.textual:
		return string(jsontree.AppendString(nil, t.text(n)))
	}
	return n.op.num.decimal(n.number)
}

func (t *tree) describePacket(n *node) string {
	switch p := t.packet(n); {
	case p == nil:
		return "unknown"
	case p.State.IDType == nil:
		return p.Name
	default:
		return model.Hex(n.number) + " " + p.Name
	}
}
