package codec

import "mcpdoc/model"

// count returns how many elements or bytes a value has.
func (d *decoder) count(at int32, o *op) int64 {
	switch o.count.from {
	case fromPrefix:
		return d.length(at, &o.num)
	case fromRest:
		return int64(d.end - d.pos)
	case fromField:
		given := d.lookUp(o.count.field)
		if n := given.n + o.count.n; n >= 0 && !given.huge && (given.n >= 0 || o.count.n >= 0) {
			return n
		}
		d.fail(at, "the length "+o.actual.Count.String()+" is out of range, as "+o.count.field.String()+" is "+itoa(given.n))
	case fromConstant:
	}
	return o.count.n
}

const largeList = 4096 // bytes

func (d *decoder) array(at int32, o *op) (length int64) {
	d.descend(at)
	// Plain numbers are as many as the bytes at hand allow, so a large list of
	// them need not be copied as it grows.
	most := 0
	if e := o.elem; (e.code == codeInt || e.code == codeFloat || e.code == codeBool) && d.end-d.pos > largeList {
		if most = d.end - d.pos; !e.num.variable {
			most /= int(e.num.bits / 8)
		}
	}
	if o.count.from == fromRest {
		d.reserve(most)
		for ; d.pos < d.end; length++ {
			d.element(at, o)
		}
	} else {
		length = d.count(at, o)
		d.checkClaim(at, length, o.elem.solid)
		d.nodes[at].n = length
		d.reserve(min(int(length), most))
		for range length {
			d.value(o.elem)
		}
	}
	d.depth--
	return length
}

// checkClaim refuses a count at once if the bytes that are left cannot meet it.
func (d *decoder) checkClaim(at int32, length int64, solid bool) {
	if left := d.end - d.pos; solid && length > int64(left) {
		d.fail(at, counted(length, "element")+" claimed, but only "+counted(left, "byte")+" left")
	}
	if length > int64(d.budget-len(d.nodes)) {
		d.fail(at, counted(length, "element")+" claimed: "+tooManyValues)
	}
}

// element reads into a list that has no count, and so must make progress.
func (d *decoder) element(at int32, o *op) {
	start := d.pos
	if d.value(o.elem); d.pos == start {
		panic(&failure{at, start, emptyElement})
	}
}

const emptyElement = "an element takes no bytes, so the list could not end"

func (d *decoder) until(at int32, o *op) (length int64) {
	d.descend(at)
	for ; d.pos == d.end || d.data[d.pos] != o.actual.End; length++ {
		if d.pos == d.end {
			panic(&failure{at, d.pos, "expected an element or the end mark " + model.Hex(int64(o.actual.End)) + ", but no bytes are left"})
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
		if more = d.pos < d.end && d.data[d.pos] >= 0x80; more {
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
