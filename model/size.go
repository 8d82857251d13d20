package model

import "math/bits"

// The limits of a packet, which the game's own do not exceed.
const (
	MaxPacketSize = 8 << 20
	// FreeValues is how many values a packet may have besides those that its bytes pay for.
	FreeValues = 1 << 16
)

// Unbounded is a number of bytes far beyond any packet. Sizes stop growing there.
const Unbounded = 1 << 30

// Size is what the values of a type can take up on the wire. It counts each
// variable-length integer in its shortest form.
type Size struct {
	Min, Max     int64 // in bytes
	Endless      bool  // every value contains another of its type, so none can be written
	TakesRest    bool  // some value runs to the end of the packet
	StopsEarly   bool  // some value leaves out its last fields, because the packet has ended
	MeasuresRest bool  // some value holds the number of bytes that follow it
	Nests        bool  // some value holds a whole packet, of which only the ID is counted in Min
	AlwaysNests  bool  // every value does
}

var (
	// Unmeasured is the size of a recursive type before anything is known of it.
	// Measuring the types of a cycle again and again from here, until nothing
	// changes, finds their sizes.
	Unmeasured = Size{Min: Unbounded, Max: Unbounded, Endless: true, AlwaysNests: true}
	// SomeBytes is the size of what cannot be measured, such as a type parameter.
	SomeBytes = Size{Min: 1, Max: Unbounded}
)

func between(fewest, most int64) Size {
	return Size{Min: min(fewest, Unbounded), Max: min(most, Unbounded)}
}

// then is the size of one value followed by another.
func (a Size) then(b Size) Size {
	both := a.or(b)
	both.Min, both.Max = min(a.Min+b.Min, Unbounded), min(a.Max+b.Max, Unbounded)
	both.Endless, both.AlwaysNests = a.Endless || b.Endless, a.AlwaysNests || b.AlwaysNests
	return both
}

// or is the size of a choice between two values.
func (a Size) or(b Size) Size {
	return Size{
		Min: min(a.Min, b.Min), Max: max(a.Max, b.Max),
		Endless: a.Endless && b.Endless, AlwaysNests: a.AlwaysNests && b.AlwaysNests,
		TakesRest: a.TakesRest || b.TakesRest, StopsEarly: a.StopsEarly || b.StopsEarly,
		MeasuresRest: a.MeasuresRest || b.MeasuresRest, Nests: a.Nests || b.Nests,
	}
}

// repeated is the size of a run of values.
func (a Size) repeated(fewest, most int64) Size {
	run := between(a.Min*min(fewest, Unbounded), a.Max*min(most, Unbounded))
	run.Endless, run.Nests, run.AlwaysNests = a.Endless && fewest > 0, a.Nests, a.AlwaysNests && fewest > 0
	return run
}

// Measure works out the Size and the BodySize of a declaration from those of
// the declarations that it uses.
func (d *Def) Measure() (whole, body Size) {
	switch d.Form {
	case Struct:
		return sizeOfItems(d.Items), Size{}
	case Enum:
		for i, member := range d.Members {
			if i == 0 {
				body = sizeOfItems(member.Body)
			} else {
				body = body.or(sizeOfItems(member.Body))
			}
		}
		return d.Base.Size().then(body), body
	case Flags, Bits, Alias:
		return d.Base.Size(), Size{}
	}
	panic(Unhandled(d.Form))
}

func sizeOfItems(items []Item) (total Size) {
	for _, item := range items {
		if item.Field != nil {
			total = total.then(item.Field.Type.Size())
		} else {
			total = total.then(sizeOfItems(item.Branch.Then).or(sizeOfItems(item.Branch.Else)))
		}
	}
	return total
}

// Size measures a type. Declared types know their sizes, so this is quick.
func (t *Type) Size() Size {
	switch t.Kind {
	case KindInteger:
		return t.sizeOfInteger()
	case KindFloat, KindBool:
		return t.Number.size()
	case KindUUID:
		return between(16, 16)
	case KindText:
		return t.sizeOfText()
	case KindBytes:
		fewest, most := t.Count.Range()
		if t.Constant != nil {
			fewest = int64(len(t.Constant.Text) / 2)
			most = fewest
		}
		return t.Count.around(between(fewest, most), most, 1)
	case KindList:
		fewest, most := t.Count.Range()
		return t.Count.around(t.Elem.Size().repeated(fewest, most), most, 1)
	case KindSized:
		content := t.Elem.Size()
		fewest, most := t.Count.Range()
		content.Min, content.Max = max(content.Min, fewest), min(max(content.Max, fewest), most)
		content.TakesRest, content.StopsEarly, content.MeasuresRest = false, false, false
		return t.Count.around(content, content.Max, 1)
	case KindOptional:
		if t.Trailing {
			return t.Elem.Size().or(Size{StopsEarly: true})
		}
		return between(1, 1).then(t.Elem.Size().or(Size{}))
	case KindVector:
		return between(1, 11)
	case KindNamed:
		return t.Def.Size
	case KindTag:
		return t.TagType().Size()
	case KindBody:
		return t.Def.BodySize
	case KindPacket:
		packet := Size{Max: Unbounded, Nests: true, AlwaysNests: true}
		if t.State.IDType != nil {
			return t.State.IDType.Size().then(packet)
		}
		return packet
	case KindBitSet, KindNBT, KindTypeParam:
		return SomeBytes
	}
	panic(Unhandled(t.Kind))
}

func (t *Type) sizeOfInteger() Size {
	size := t.Number.size()
	if t.Limited {
		size = t.Number.sizeUpTo(t.Max)
	}
	size.MeasuresRest = t.MeasuresRest
	return size
}

func (t *Type) sizeOfText() Size {
	fewest, most := t.Count.Range()
	switch {
	case t.Count.Ending == Fixed:
	case t.Constant != nil:
		fewest = t.Encoding.Units(t.Constant.Text)
		most = fewest
	default:
		longest := t.Max
		if t.Encoding == UTF8 || t.Encoding == ModifiedUTF8 {
			longest *= 3 // the most bytes that stand for one UTF-16 unit
		}
		most = min(most, longest)
	}
	unit := int64(t.Encoding.UnitSize())
	return t.Count.around(between(fewest*unit, most*unit), most, unit)
}

// around adds what marks the end to the size of the content, which has at most
// so many elements.
func (c *Count) around(content Size, most, terminatorSize int64) Size {
	switch c.Ending {
	case Prefixed:
		return c.Prefix.Underlying().Number.sizeUpTo(most).then(content)
	case Terminated:
		return content.then(between(terminatorSize, terminatorSize))
	case Rest:
		content.TakesRest = true
	case Fixed, Computed, Chained:
	}
	return content
}

func (n Number) size() Size {
	switch {
	case n.Packed || n.Bits == 0: // a part of a byte, or a type parameter
		return SomeBytes
	case n.Varint:
		return between(1, int64(n.Bits+6)/7)
	}
	return between(int64(n.Bits/8), int64(n.Bits/8))
}

// sizeUpTo is the size of the values from 0 to a limit.
func (n Number) sizeUpTo(limit int64) Size {
	if !n.Varint {
		return n.size()
	}
	needed := max(bits.Len64(uint64(limit)), 1)
	if n.ZigZag {
		needed++
	}
	return between(1, int64(needed+6)/7)
}
