package codec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"mcpdoc/model"
)

// Bytes with a reading are decoded as bytes, and opened only when someone asks
// what is inside. By then the structs around them have been left, so the decoder
// keeps the fields that a reading rests on as it passes the bytes. What is inside
// becomes further nodes after those of the packet, over the same data.

// ReadingKey is the member of an explained value that holds what is inside its
// bytes, and so also the step in a path that leads there.
const ReadingKey = "$reading"

// maxReadingDepth is how deep readings may stand inside each other.
const maxReadingDepth = 16

// Reading is what is inside some bytes, or why that cannot be said.
type Reading struct {
	// At most one of Content and Packed is set, and Problem if neither is.
	Content Value
	Packed  *Packed
	Problem string

	Given    []Given
	Inflated bool // the content has no place in the packet's own bytes
}

// readings is what a decoder holds for the sake of readings.
type readings struct {
	kept     []keptOperands // by node
	operands []operand
	opened   map[int32]*Reading
	level    map[int32]int // of the first node of each content: how many readings it lies in
	around   int           // how many lie around the whole message
	carrier  *decoder      // the outermost packet's, if this one was opened from a plugin message

	given    map[string]string
	channels Channels
}

type keptOperands struct {
	node  int32
	first int
}

func (r *readings) forget() {
	r.kept, r.operands = r.kept[:0], r.operands[:0]
	if len(r.opened) > 0 {
		clear(r.opened)
		clear(r.level)
	}
}

// keep saves what a value's meaning rests on. Later nodes are from an attempt
// that was given up.
func (d *decoder) keep(at int32) {
	for len(d.kept) > 0 && d.kept[len(d.kept)-1].node >= at {
		d.kept = d.kept[:len(d.kept)-1]
	}
	d.kept = append(d.kept, keptOperands{at, len(d.operands)})
	for _, e := range d.nodes[at].op.keeps {
		d.operands = append(d.operands, d.pass(e))
	}
}

func (d *decoder) keptFor(at int32) []operand {
	keeps := d.nodes[at].op.keeps
	if len(keeps) == 0 {
		return nil
	}
	i, _ := slices.BinarySearchFunc(d.kept, at, func(k keptOperands, at int32) int { return cmp.Compare(k.node, at) })
	return d.operands[d.kept[i].first:][:len(keeps)]
}

// keepLater ends a struct in which a reading rests on fields after its bytes.
func (d *decoder) keepLater(parent int32) {
	for at := parent + 1; at < d.after(parent); at = d.after(at) {
		if o := d.nodes[at].op; o.looksAhead {
			for i, e := range o.keeps {
				d.keptFor(at)[i] = d.pass(e)
			}
		}
	}
}

// Reading opens bytes. It returns nil unless their definition says what is inside.
func (v Value) Reading() *Reading {
	if v.node().op.inside == nil || v.node().state == statePartial {
		return nil
	}
	d := v.tree.reader
	r := d.opened[v.at]
	if r == nil {
		r = d.open(v.at, d.given)
		d.opened[v.at] = r
	}
	return r
}

func (d *decoder) open(at int32, given map[string]string) *Reading {
	if d.opened == nil {
		d.opened, d.level = map[int32]*Reading{}, map[int32]int{}
	}
	in, content := d.nodes[at].op.inside, d.nodes[at].content
	r := &Reading{Inflated: in.Zlib || int(content.start) >= d.wireSize && content.end > content.start}
	var err error
	r.Given, err = givenTo(in.Reading, given)
	err = cmp.Or(err, d.checkSpent())
	level := d.levelOf(at)
	switch {
	case err != nil:
	case level >= maxReadingDepth:
		err = fmt.Errorf("readings nest deeper than the limit of %d", maxReadingDepth)
	case in.Packing != nil:
		err = d.openPacked(at, r)
	case in.Channel != nil:
		err = d.openChannel(at, r, level)
	case in.Zlib:
		content, err = d.inflate(content)
		if err == nil {
			err = d.infer(at, content, r)
		}
	default:
		err = d.infer(at, content, r)
	}
	if err != nil {
		r.Problem = err.Error()
	} else if r.Content.tree == &d.tree {
		d.noteLevel(r.Content.at, level+1)
		if d.carrier != nil {
			d.carrier.inChannel += len(d.nodes) - int(r.Content.at)
		}
	}
	return r
}

// levelOf counts the readings around bytes.
func (d *decoder) levelOf(at int32) int { return d.around + d.level[at] }

func (d *decoder) noteLevel(content int32, level int) {
	for at := content; at < d.nodes[content].next; at++ {
		if d.nodes[at].op.inside != nil {
			d.level[at] = level - d.around
		}
	}
}

// enterReading starts the frame of a reading, and returns the base of the one before.
func (d *decoder) enterReading(at int32, given []Given) (outer int) {
	o, base := d.nodes[at].op, len(d.slots)
	d.slots = append(d.slots, operand{})
	for _, name := range o.inside.names {
		var value operand
		if i := slices.IndexFunc(o.keeps, func(e *expr) bool { return e.Path[0] == name }); i >= 0 {
			value = d.keptFor(at)[i]
		}
		if i := slices.IndexFunc(given, func(g Given) bool { return model.GivenPath(g.Name)[0] == name }); i >= 0 {
			value = given[i].operand()
		}
		d.slots = append(d.slots, value)
	}
	outer, d.base = d.base, base
	return outer
}

// evalInside evaluates an argument of a reading.
func (d *decoder) evalInside(at int32, given []Given, e *expr) operand {
	outer := d.enterReading(at, given)
	value := d.pass(e)
	d.slots, d.base = d.slots[:d.base], outer
	return value
}

// readInside decodes the content of a reading. If that fails it leaves no nodes.
func (d *decoder) readInside(at int32, content span, given []Given) (root int32, err error) {
	pos, end, depth, slots := d.pos, d.end, d.depth, len(d.slots)
	outer := d.enterReading(at, given)
	root, d.pos, d.end = int32(len(d.nodes)), int(content.start), int(content.end)
	d.missed, d.counted = "", d.counted[:0]
	failed := attempt(func() {
		d.value(d.nodes[at].op.inside.content)
		d.expectEnd(root, "the last field")
	})
	switch {
	case d.missed != "":
		err = notSaid(d.missed)
	case failed != nil:
		err = &Error{Path: d.pathFrom(root, failed.node), Offset: failed.offset - int(content.start), Reason: failed.reason}
	}
	if err != nil {
		d.abandon(root)
	}
	d.pos, d.end, d.depth, d.slots, d.base = pos, end, depth, d.slots[:slots], outer
	return root, err
}

// inflate appends what zlib data holds to the tree's data.
func (d *decoder) inflate(deflated span) (span, error) {
	plain, err := d.inflateToData(Zlib, d.spanned(deflated))
	if errors.Is(err, errTooInflated) {
		return span{}, fmt.Errorf("the bytes inflate %w", err)
	}
	if err != nil {
		return span{}, fmt.Errorf("cannot inflate the bytes: %w", err)
	}
	return plain, nil
}

// listWalk goes through the list that an Each follows, whose name stands for one
// element after another. The zero listWalk does nothing.
type listWalk struct {
	frames   *frames
	slot     int
	list, at int32
}

func (f *frames) walkBeside(o *op) listWalk {
	if !o.count.Each {
		return listWalk{}
	}
	slot := f.base + o.count.expr.args[0].slot
	return listWalk{f, slot, f.slots[slot].node, f.slots[slot].node + 1}
}

func (w *listWalk) next() {
	if w.list > 0 {
		w.frames.slots[w.slot] = operand{node: w.at}
		w.at = w.frames.nodes[w.at].next
	}
}

func (w *listWalk) end() {
	if w.list > 0 {
		w.frames.slots[w.slot] = operand{node: w.list}
	}
}
