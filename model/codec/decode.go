package codec

import (
	"mcpdoc/model"
)

// decoder reads data into the tree.
type decoder struct {
	frames
	readings
	spent
	codec     *Codec
	pos, end  int
	depth     int
	budget    int // of nodes
	ownsData  bool
	anyLength bool   // see [Message.AllowLongTexts]
	spare     []byte // memory for data, when that cannot be the caller's

	tagReader tagReader
}

func (d *decoder) reset(version *model.Version, data []byte) {
	if d.ownsData {
		d.spare = d.data
	}
	d.version, d.data, d.ownsData, d.wireSize = version, data, false, len(data)
	d.nodes, d.slots, d.chainBits = d.nodes[:0], d.slots[:0], d.chainBits[:0]
	d.pos, d.end, d.base, d.depth, d.budget = 0, len(data), 0, 0, valueBudget(len(data))
	d.spent, d.origin = spent{}, 0
	clear(d.masks)
	d.forget()
}

// own makes data safe to change.
func (d *decoder) own() {
	if !d.ownsData {
		d.data, d.ownsData = append(d.spare[:0], d.data...), true
	}
}

// fail blames a value, from its first byte.
func (d *decoder) fail(at int32, reason string) {
	panic(&failure{at, int(d.nodes[at].start), reason})
}

func (d *decoder) push(o *op) int32 {
	at := len(d.nodes)
	if at == cap(d.nodes) {
		d.reserve(1)
	}
	d.nodes = d.nodes[:at+1]
	d.nodes[at] = node{op: o, start: int32(d.pos)}
	return int32(at)
}

// reserve makes room for more nodes, and for a few to follow them. It at least
// doubles, where append would copy a large tree many more times.
func (d *decoder) reserve(more int) {
	const spare = 32
	if need := len(d.nodes) + more; need > cap(d.nodes) {
		d.nodes = append(make([]node, 0, max(2*cap(d.nodes), need+spare)), d.nodes...)
	}
}

func (d *decoder) finish(at int32, value int64) {
	n := &d.nodes[at]
	n.number, n.end, n.next = value, int32(d.pos), int32(len(d.nodes))
}

// descend guards each level of nesting, which ends with depth--.
func (d *decoder) descend(at int32) {
	d.depth++
	if d.depth > MaxDepth {
		d.fail(at, tooDeep)
	}
	if len(d.nodes) > d.budget {
		d.fail(at, tooManyValues)
	}
}

func (d *decoder) value(o *op) {
	at := d.push(o)
	if o.keeps != nil {
		d.keep(at)
	}
	var v int64
	switch o.code {
	case codeInt, codeFlags:
		v = d.integer(at, &o.num)
	case codeFloat:
		v = d.integer(at, &o.num)
		if o.num.unusualNaN(v) {
			d.nodes[at].quirk = quirkNaN
		}
	case codeBool:
		v = d.boolean(at, o)
	case codeUUID:
		d.hold(at, d.skip(at, 16))
	case codeString:
		d.hold(at, d.string(at, o))
	case codeSeparated:
		d.hold(at, d.string(at, o))
		d.split(at, o)
	case codeBitSet:
		d.hold(at, d.bitSet(at))
	case codeBytes:
		d.hold(at, d.run(at, o))
	case codeNBT:
		d.hold(at, d.nbt(at, o.actual.NBT))
	case codeVector:
		d.vector(at)
	case codeEnum:
		v = d.enum(at, o)
	case codeBody:
		d.body(at, o)
	case codeBits:
		v = d.bits(at, o)
	case codeStruct:
		d.fields(at, o.layout, o.args)
	case codeList:
		v = d.list(at, o)
	case codeOptional:
		v = d.optional(at, o)
	case codeSized:
		v = d.sized(at, o)
	case codePacket:
		v = d.envelope(at, o)
	case codeTypeParam:
		d.fail(at, "a type parameter has no bytes")
	}
	d.finish(at, v)
	if o.derived {
		d.checkDerived(at)
	}
}

func (d *decoder) optional(at int32, o *op) (present int64) {
	if !o.trailing {
		present = d.boolean(at, o)
	} else if d.pos < d.end {
		present = 1
	}
	if present != 0 {
		d.value(o.elem)
		d.inheritQuirk(at)
	}
	return present
}

func (d *decoder) fields(at int32, l *layout, args []*expr) {
	d.descend(at)
	if l.slots == 0 {
		d.steps(l.steps)
	} else {
		outer := d.enter(l, args)
		d.steps(l.steps)
		if l.looksAhead {
			d.keepLater(at)
		}
		d.slots, d.base = d.slots[:d.base], outer
	}
	d.depth--
}

func (d *decoder) steps(steps []step) {
	for i := range steps {
		switch s := &steps[i]; {
		case s.field != nil:
			if s.field.slot != 0 {
				d.slots[d.base+s.field.slot].node = int32(len(d.nodes))
			}
			d.value(s.field)
		case d.test(s.test):
			d.steps(s.then)
		case len(s.otherwise) > 0:
			d.steps(s.otherwise)
		}
	}
}

func (d *decoder) enum(at int32, o *op) (tag int64) {
	if o.textual {
		d.hold(at, d.string(at, o))
	} else {
		tag = d.integer(at, &o.num)
	}
	n := &d.nodes[at]
	n.number = tag
	n.member = d.tagged(n)
	switch {
	case n.member != nil:
		if n.member.body != nil && !o.tagOnly {
			d.fields(at, n.member.body, nil)
		}
	case o.enum.catchAll != nil && !o.tagOnly:
		// The tag is read again, as the first field of the body.
		d.pos, n.quirk, n.member = int(n.start), quirkNone, o.enum.catchAll
		d.fields(at, n.member.tagged, nil)
	case o.enum.closed() && o.textual:
		d.fail(at, o.enum.lacks(quote(d.text(n))))
	case o.enum.closed():
		d.fail(at, o.enum.lacks(o.num.decimal(tag)))
	case !o.textual:
	case o.enum.byName[string(d.text(n))] != nil:
		n.quirk = quirkLikeName
	}
	return tag
}

func (d *decoder) body(at int32, o *op) {
	m, problem := d.bodyMember(o)
	if problem != "" {
		d.fail(at, problem)
	}
	d.nodes[at].member = m
	if m != nil && m.body != nil {
		d.fields(at, m.body, nil)
	}
}

func (d *decoder) expectEnd(at int32, what string) {
	if d.pos < d.end {
		panic(&failure{at, d.pos, model.Plural(d.end-d.pos, "byte") + " left over after " + what})
	}
}

// unreadID is the ID of a packet while that is being read. No packet has it.
const unreadID = -1

func (d *decoder) envelope(at int32, o *op) (id int64) {
	d.nodes[at].number = unreadID
	if o.elem != nil {
		d.value(o.elem)
		id = d.nodes[at+1].number &^ o.elem.headerMask
	}
	d.nodes[at].number = id
	known := d.packetWithID(o, id)
	if known.packet == nil {
		d.fail(at, d.scope(o).lacksID(id))
	}
	d.value(d.fieldsOf(known))
	return id
}

// salvage makes a sound tree of all that was read before a failure.
func (d *decoder) salvage(failed *failure) {
	readTo := int32(d.pos)
	for last := int32(len(d.nodes) - 1); last > 0 && d.nodes[last].next == 0; last-- {
		n := &d.nodes[last]
		if last != failed.node && !n.op.transparent() && n.op.code != codeNBT {
			break
		}
		d.nodes, readTo = d.nodes[:last], n.start
	}
	for i := range d.nodes {
		if n := &d.nodes[i]; n.next == 0 {
			n.end, n.next, n.state, n.quirk = readTo, int32(len(d.nodes)), statePartial, quirkNone
		}
	}
}
