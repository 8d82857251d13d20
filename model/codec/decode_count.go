package codec

import (
	"bytes"
	"math"

	"mcpdoc/model"
)

// count returns how many elements, bytes or code units a value has, where that
// is known before they are read.
func (d *decoder) count(at int32, o *op) int64 {
	switch o.count.Ending {
	case model.Prefixed:
		return d.length(at, &o.num)
	case model.Fixed:
		return o.count.N
	case model.Rest:
		return int64((d.end - d.pos) / o.encoding.UnitSize())
	case model.Computed:
		return d.computedCount(at, o)
	case model.Terminated, model.Chained:
	}
	panic(model.Unhandled(o.count.Ending))
}

func (d *decoder) computedCount(at int32, o *op) int64 {
	length := d.eval(o.count.expr)
	if length.number < 0 || length.huge {
		d.fail(at, "the length "+o.count.expr.String()+" is out of range, as "+d.spellFields(o.count.expr))
	}
	return length.number
}

// run passes over bytes or a text, with what marks their end, and returns the
// span of the content.
func (d *decoder) run(at int32, o *op) span {
	start, unit := d.pos, o.encoding.UnitSize()
	if o.count.Ending == model.Terminated {
		size := indexUnits(d.data[start:d.end], o.terminator(), unit)
		if size < 0 {
			d.fail(at, "expected the end mark "+model.Hex(int64(o.count.End))+", but the bytes end first")
		}
		d.pos += size + unit
		return spanOf(start, start+size)
	}
	where := d.skip(at, min(d.count(at, o), math.MaxInt64/2)*int64(unit))
	if !o.isPadded() {
		return where
	}
	size := indexUnits(d.data[start:d.pos], o.terminator(), unit)
	if size < 0 {
		return where
	}
	if len(bytes.Trim(d.data[start+size:d.pos], "\x00")) > 0 {
		d.nodes[at].quirk = quirkPadding
	}
	return spanOf(start, start+size)
}

func (d *decoder) list(at int32, o *op) int64 {
	switch o.count.Ending {
	case model.Terminated:
		return d.until(at, o)
	case model.Chained:
		return d.chained(at, o)
	case model.Fixed, model.Prefixed, model.Computed, model.Rest:
		return d.array(at, o)
	}
	panic(model.Unhandled(o.count.Ending))
}

const largeList = 4096 // bytes

func (d *decoder) array(at int32, o *op) (length int64) {
	d.descend(at)
	// Plain numbers are as many as the bytes at hand allow, so a large list of
	// them need not be copied as it grows.
	most := 0
	if e := o.elem; (e.code == codeInt || e.code == codeFloat || e.code == codeBool) && d.end-d.pos > largeList {
		most = d.end - d.pos
		if !e.num.variable {
			most /= int(e.num.bits / 8)
		}
	}
	switch unsaid := d.unsaidCount(o); {
	case o.count.Ending == model.Rest:
		d.reserve(most)
		for ; d.pos < d.end; length++ {
			d.element(at, o)
		}
	case unsaid != "":
		length = d.untilZeros(at, o, unsaid)
	default:
		length = d.count(at, o)
		d.checkClaim(at, length, o.elem.solid)
		d.nodes[at].number = length
		d.reserve(min(int(length), most))
		walk := d.walkBeside(o)
		for range length {
			walk.next()
			d.value(o.elem)
		}
		walk.end()
	}
	d.depth--
	return length
}

// checkClaim refuses a count at once if the bytes that are left cannot meet it.
func (d *decoder) checkClaim(at int32, length int64, solid bool) {
	if left := d.end - d.pos; solid && length > int64(left) {
		d.fail(at, model.Plural(length, "element")+" claimed, but only "+model.Plural(left, "byte")+" left")
	}
	if length > int64(d.budget-len(d.nodes)) {
		d.fail(at, model.Plural(length, "element")+" claimed: "+tooManyValues)
	}
}

// element reads into a list that has no count, and so must make progress.
func (d *decoder) element(at int32, o *op) {
	start := d.pos
	d.value(o.elem)
	if d.pos == start {
		panic(&failure{at, start, emptyElement})
	}
}

const emptyElement = "an element takes no bytes, so the list could not end"

func (d *decoder) until(at int32, o *op) (length int64) {
	d.descend(at)
	for ; d.pos == d.end || d.data[d.pos] != o.count.End; length++ {
		if d.pos == d.end {
			panic(&failure{at, d.pos, "expected an element or the end mark " + model.Hex(int64(o.count.End)) + ", but no bytes are left"})
		}
		d.element(at, o)
	}
	d.pos++
	d.depth--
	return length
}

func (d *decoder) chained(at int32, o *op) (length int64) {
	d.descend(at)
	for more := true; more; length++ {
		more = d.pos < d.end && d.data[d.pos] >= 0x80
		if more {
			d.own()
			d.data[d.pos] &^= 0x80
			d.chainBits = append(d.chainBits, int32(d.pos))
		}
		d.element(at, o)
	}
	d.depth--
	return length
}

func (d *decoder) sized(at int32, o *op) int64 {
	d.descend(at)
	size := d.count(at, o)
	if size > int64(d.end-d.pos) {
		d.fail(at, shortage(size, d.end-d.pos))
	}
	outer := d.end
	d.end = d.pos + int(size)
	d.value(o.elem)
	d.expectEnd(at, "the value")
	d.end = outer
	d.depth--
	d.inheritQuirk(at)
	return size
}
