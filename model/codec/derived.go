package codec

import (
	"encoding/hex"
	"fmt"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// A constant and the length of the rest are derived values: decoding checks
// them, and JSON may leave them out.

// constantOf returns the JSON of a type's constant.
func constantOf(o *op) string {
	constant := o.actual.Constant
	switch {
	case constant.Op == model.OpString:
		return string(jsontree.AppendString(nil, constant.Text))
	case o.code == codeBool:
		return fmt.Sprint(constant.Int != 0)
	}
	return string(o.num.appendJSON(nil, constant.Int))
}

// checkConstant explains why a value is not its type's constant, if it is not.
func (t *tree) checkConstant(at int32) (problem string) {
	n := &t.nodes[at]
	constant := n.op.actual.Constant
	var found string
	switch {
	case n.op.code == codeBytes:
		found = hex.EncodeToString(t.payload(n))
	case n.op.textual:
		found = string(t.text(n))
	case n.number == constant.Int:
		return ""
	case n.op.code == codeInt && !n.op.num.signed:
		return fmt.Sprintf("expected the constant %s, found %s", model.Hex(constant.Int), model.Hex(n.number))
	default:
		return fmt.Sprintf("expected the constant %s, found %s", constantOf(n.op), t.describe(at))
	}
	if found == constant.Text {
		return ""
	}
	return fmt.Sprintf("expected the constant %s, found %s", quote(constant.Text), quote(found))
}

func (d *decoder) checkDerived(at int32) {
	var problem string
	n := &d.nodes[at]
	if n.op.actual.Constant != nil {
		problem = d.checkConstant(at)
	} else if left := d.end - d.pos; n.number != int64(left) {
		problem = fmt.Sprintf("the length is %s, but %s after it", n.op.num.decimal(n.number), thereAre(left))
	}
	if problem != "" {
		n.next = 0 // it does not count as read
		d.fail(at, problem)
	}
}

func thereAre(size int) string {
	if size == 1 {
		return "there is 1 byte"
	}
	return fmt.Sprintf("there are %d bytes", size)
}

// derived builds a constant, or a length that waits for what follows it. While
// a packet is being edited, what was given may be stale, and is ignored.
func (b *builder) derived(at int32, o *op, v jsontree.Value) {
	given := v.Kind() != jsontree.Missing && b.filler == nil
	if o.actual.MeasuresRest {
		b.finish(at, 0)
		b.nodes[at].state = stateOmitted
		if given {
			b.nodes[at].number, b.nodes[at].state = b.integer(at, &o.num, v), stateComplete
		}
		return
	}
	if !given {
		v, _ = jsontree.Parse(constantOf(o)) // the codec writes only valid JSON
	}
	b.finish(at, b.content(at, o, v))
	if problem := b.checkConstant(at); problem != "" {
		b.refuse(at, problem)
	}
}

// tail holds the values of a packet, or of a sized value, that have a say in
// where it ends. They are settled once all that follows them is built.
type tail struct {
	lengths []int32
	last    int32 // the first value that nothing may follow, or 0
}

// boundsTail reports whether a value has such a say by its type. One with raw bytes
// may have it too.
func (o *op) boundsTail() bool { return o.derived || o.trailing || o.count.Ending == model.Rest }

// noteTail is called for those values once they are finished.
func (b *builder) noteTail(at int32) {
	n := &b.nodes[at]
	o := n.op
	switch {
	case o.derived && o.actual.MeasuresRest:
		b.tail.lengths = append(b.tail.lengths, at)
	case b.tail.last != 0:
	case o.count.Ending == model.Rest, o.trailing && n.number == 0, n.quirk != quirkNone && o.actual.Size().TakesRest:
		b.tail.last = at
	}
}

// settleTail ends the packet or the sized value that is being built.
func (b *builder) settleTail() {
	end := int32(len(b.nodes))
	if last := b.tail.last; last != 0 && b.sizeOf(b.after(last), end) > 0 {
		how := "takes all the bytes that are left"
		if b.nodes[last].op.trailing {
			how = "is absent only where no bytes are left"
		}
		panic(&failure{node: last, reason: "this value " + how + ", so what follows it would be read as part of it"})
	}
	size := 0
	for _, at := range slices.Backward(b.tail.lengths) {
		size += b.sizeOf(at+1, end)
		end = at + 1
		n := &b.nodes[at]
		switch {
		case !n.op.num.fits(int64(size)):
			panic(&failure{node: at, reason: fmt.Sprintf("%s after this length, whose range is %s", thereAre(size), n.op.num.bounds())})
		case n.state != stateOmitted && n.number != int64(size):
			panic(&failure{node: at, reason: fmt.Sprintf("the length is %d, but %s after it", n.number, thereAre(size))})
		}
		n.number, n.state = int64(size), stateComplete
	}
}

// sizeOf counts the bytes of the nodes from at up to end.
func (b *builder) sizeOf(at, end int32) int {
	b.scratch = b.encode(b.scratch[:0], at, end)
	return len(b.scratch)
}
