package codec

import (
	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// builder reads JSON into the tree, and refuses whatever would not encode. It
// leaves raw bytes and NBT to its decoder.
type builder struct {
	*decoder
	filler   Filler // nil when nothing may be missing or stale
	offset   int    // in the JSON, of the value in hand
	place    place
	madeUp   int64
	simplest simplest
	guesses  []guess
	tail     tail
	scratch  []byte

	entangled bool // some value was

	otherKeys []string // of the outermost object, which are not the codec's
	unsettled []unsettled
	reencoded []int32 // the bytes that were encoded from their readings
}

func (b *builder) refuse(at int32, reason string) { panic(&failure{at, b.offset, reason}) }

// offsetOf places a failure in the JSON. The encoder knows only the node.
func (b *builder) offsetOf(failed *failure) int {
	if failed.offset == 0 && len(b.nodes) > 0 && b.nodes[failed.node].quirk == quirkNone {
		return int(b.nodes[failed.node].start)
	}
	return failed.offset
}

func (b *builder) expect(at int32, v jsontree.Value, kind jsontree.Kind, what string) {
	if v.Kind() != kind {
		b.refuse(at, "expected "+what+", found "+describe(v))
	}
}

func describe(v jsontree.Value) string {
	switch v.Kind() {
	case jsontree.String:
		return quote(v.Text())
	case jsontree.Number, jsontree.Bool:
		return clip(v.Text())
	case jsontree.Missing, jsontree.Null, jsontree.Array, jsontree.Object:
	}
	return v.Kind().String()
}

func (b *builder) value(o *op, v jsontree.Value) {
	if !o.standsAlone || v.Kind() == jsontree.Missing || v.HasDollarKey() || b.filler != nil {
		b.entangledValue(o, v, o.counts)
		return
	}
	b.offset = v.Offset()
	b.pos = b.offset // a built node has no bytes, so its start is its place in the JSON
	at := b.push(o)
	b.finish(at, b.content(at, o, v))
}

// entangledValue builds a value that may rest on others or settle them, or that is
// not given plainly. Counts are the paths within it that may be left out.
func (b *builder) entangledValue(o *op, v jsontree.Value, counts [][]string) {
	b.entangled = true
	isCount := o.code == codeInt && len(counts) > 0
	if v.Kind() != jsontree.Missing {
		b.offset = v.Offset()
	}
	if v.HasDollarKey() {
		var built bool
		v, built = b.unwrap(o, v, isCount)
		if built {
			return
		}
	}
	if b.filler != nil {
		v = b.orDefault(o, v)
	}
	b.pos = b.offset
	at := b.push(o)
	if o.keeps != nil {
		b.keep(at)
	}
	if v.Kind() == jsontree.Missing && b.filler != nil {
		b.spend(at, 1)
	}
	switch {
	case o.derived:
		b.derived(at, o, v)
	case v.Kind() == jsontree.Object && o.inside != nil:
		b.wrappedBytes(at, o, v)
		b.finish(at, 0)
	case v.Kind() == jsontree.Missing && o.actual.Tally != nil:
		b.finish(at, 0)
		b.nodes[at].state = stateOmitted
	case isCount:
		b.finish(at, b.countField(at, o, v))
	case v.Kind() == jsontree.Missing && o.isLeaf():
		b.finish(at, b.content(at, o, b.fill(at, o)))
	case o.layout != nil:
		b.finish(at, b.record(at, o, v, counts))
	default:
		b.finish(at, b.content(at, o, v))
	}
	if o.boundsTail() {
		b.noteTail(at)
	}
}

// unwrap takes a value out of the object that also holds its name or its raw bytes.
// If it can use those bytes, that builds the value.
func (b *builder) unwrap(o *op, v jsontree.Value, isCount bool) (inner jsontree.Value, built bool) {
	if o.holdsID() && v.Get(nameKey).Kind() != jsontree.Missing {
		v = b.unexplained(o, v)
	}
	if v.Get(rawKey).Kind() == jsontree.Missing {
		return v, false
	}
	at := int32(len(b.nodes))
	if b.filler != nil && (isCount || o.derived) || !b.raw(o, v) {
		return v.Get("value"), false
	}
	if o.inside != nil {
		b.noteReading(at, v)
	}
	b.noteTail(at)
	return v, true
}

// content builds what a node holds, and returns its number.
func (b *builder) content(at int32, o *op, v jsontree.Value) int64 {
	switch o.code {
	case codeInt:
		return b.integerOrName(at, o, v)
	case codeFloat:
		return b.float(at, &o.num, v)
	case codeBool:
		return b.boolean(at, v)
	case codeUUID:
		b.hold(at, b.uuid(at, o, v))
	case codeString:
		b.hold(at, b.string(at, o, v))
	case codeSeparated:
		b.separated(at, o, v)
	case codeBytes:
		b.hold(at, b.bytes(at, o, v))
	case codeNBT:
		b.hold(at, b.snbt(at, o.actual.NBT, v))
	case codeVector:
		b.vector(at, v)
	case codeFlags:
		return b.flags(at, o, v)
	case codeBitSet:
		b.hold(at, b.bitSet(at, o, v))
	case codeEnum:
		return b.enum(at, o, v)
	case codeBody:
		b.bodyOnly(at, o, v)
	case codeBits, codeStruct:
		return b.record(at, o, v, nil)
	case codeList:
		return b.list(at, o, v)
	case codeOptional:
		return b.optional(o, v)
	case codeSized:
		return b.sized(at, o, v)
	case codePacket:
		return b.envelope(at, o, v)
	case codeTypeParam:
	}
	return 0
}

// record builds a struct, or bits.
func (b *builder) record(at int32, o *op, v jsontree.Value, counts [][]string) (packed int64) {
	b.object(at, o.layout, o.args, v, counts)
	if o.code == codeBits {
		return b.pack(at)
	}
	return 0
}

func (b *builder) optional(o *op, v jsontree.Value) (present int64) {
	if v.Kind() == jsontree.Null || v.Kind() == jsontree.Missing && (b.filler == nil || b.fillLength(o, 0, 1) == 0) {
		return 0
	}
	b.value(o.elem, v)
	return 1
}

func (b *builder) sized(at int32, o *op, v jsontree.Value) int64 {
	b.descend(at)
	outer := b.tail
	b.tail = tail{}
	b.value(o.elem, v)
	b.settleTail()
	b.tail = outer
	b.depth--
	return b.settleCount(at, o, int64(b.sizeOf(at+1, int32(len(b.nodes)))))
}

// raw takes a value from its raw bytes, which must agree with it.
func (b *builder) raw(o *op, wrapper jsontree.Value) bool {
	at := b.push(o)
	if keysBesideName(o, wrapper)-countReadingKeys(o, wrapper) != 2 || wrapper.Get("value").Kind() == jsontree.Missing {
		b.refuse(at, `expected only "value" and "`+rawKey+`"`)
	}
	start := len(b.data)
	b.hex(at, wrapper.Get(rawKey))
	b.nodes = b.nodes[:at]
	problem := "it is not the bytes of this value"
	alone := *o
	alone.derived = false // a length cannot be checked without what follows it
	if failed := b.aside(len(b.data)-start, func() { b.decoder.value(&alone) }); failed != nil {
		problem = failed.reason
	} else {
		b.nodes[at].op = o
		b.scratch = b.appendJSON(b.scratch[:0], at, false)
		if decoded, err := jsontree.Parse(string(b.scratch)); err == nil && jsontree.Equal(decoded, wrapper.Get("value")) {
			return true
		}
	}
	b.nodes = b.nodes[:at]
	if b.filler == nil {
		b.refuse(b.push(o), "cannot use "+rawKey+": "+problem+"; to change the value, give it alone")
	}
	return false
}

var noFields layout

func (b *builder) object(at int32, l *layout, args []*expr, v jsontree.Value, counts [][]string) {
	if v.Kind() != jsontree.Missing {
		b.expect(at, v, jsontree.Object, "an object")
	}
	if l == nil {
		l = &noFields
	}
	b.descend(at)
	for _, arg := range args {
		if arg.Op != model.OpField {
			b.watch(at, arg)
		}
	}
	outer := b.base
	if l.slots > 0 {
		b.enter(l, args)
	}
	if l.width != nil {
		v = b.repacked(at, l, v)
	}
	var g given
	g.Value, g.cursor, g.at, g.layout, g.counts = v, v.Cursor(), at, l, counts
	unsettled := len(b.unsettled)
	b.members(l.steps, &g)
	if g.used != v.Len() && b.filler == nil {
		b.refuseUnknown(&g)
		b.refuseUnused(&g)
	}
	if l.looksAhead {
		b.settleLater(at, unsettled)
	}
	if l.hasTally {
		b.settleTallies(at)
	}
	b.base = outer // the slots stay, for checkGuesses
	b.depth--
}

func (b *builder) members(steps []step, g *given) {
	for i := range steps {
		s := &steps[i]
		o := s.field
		if o == nil {
			b.members(s.side(b.decide(s, g)), g)
			continue
		}
		if o.slot != 0 {
			b.slots[b.base+o.slot].node = int32(len(b.nodes))
		}
		v := g.cursor.Take(o.name)
		if v.Kind() == jsontree.Missing || len(g.counts) > 0 || b.filler != nil {
			b.field(o, v, g)
			continue
		}
		g.used++
		b.value(o, v)
	}
}

// field builds a field that needs more than its member, which is missing unless it came next.
func (b *builder) field(o *op, v jsontree.Value, g *given) {
	if v.Kind() == jsontree.Missing {
		v = g.search(o)
	}
	if v.Kind() != jsontree.Missing {
		g.used++
	} else if b.filler == nil {
		b.refuseUnknown(g) // a misspelt name explains more than a missing one
	}
	if v.Kind() == jsontree.Missing && g.Kind() != jsontree.Missing {
		b.offset = g.Offset()
	}
	counts := o.counts
	if len(g.counts) > 0 {
		counts = append(pathsWithin(g.counts, o.name), counts...)
	}
	field, parent := b.place.field, b.place.parent
	b.place.field, b.place.parent = o.field, field
	if len(counts) > 0 {
		b.entangledValue(o, v, counts)
	} else {
		b.value(o, v)
	}
	b.place.field, b.place.parent = field, parent
}

func (b *builder) bodyOnly(at int32, o *op, v jsontree.Value) {
	if b.watch(at, o.args[0]).node == unknownNode {
		return
	}
	m, problem := b.bodyMember(o)
	if problem != "" {
		b.refuse(at, problem)
	}
	var body *layout
	if m != nil {
		b.nodes[at].member, body = m, m.body
	}
	b.object(at, body, nil, v, nil)
}

func (b *builder) list(at int32, o *op, v jsontree.Value) int64 {
	b.descend(at)
	length := int64(v.Len())
	if v.Kind() == jsontree.Missing {
		length = b.missingLength(at, o)
	} else {
		b.expect(at, v, jsontree.Array, "an array")
	}
	if b.followsFields(o) {
		length = b.missingLength(at, o)
	}
	b.settleCount(at, o, length)
	if length > int64(b.budget-len(b.nodes)) {
		b.refuse(at, tooManyValues)
	}
	b.reserve(v.Len())
	outer := b.place
	b.place.index = 0
	walk := b.walkBeside(o)
	for item := range v.Items() {
		if int64(b.place.index) == length {
			break
		}
		walk.next()
		b.value(o.elem, item)
		b.place.index++
	}
	for ; int64(b.place.index) < length; b.place.index++ {
		walk.next()
		b.value(o.elem, jsontree.Value{})
	}
	walk.end()
	b.place = outer
	b.depth--
	return length
}
