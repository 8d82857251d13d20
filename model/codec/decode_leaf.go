package codec

import (
	"mcpdoc/model"
)

// skip passes over size bytes and returns their span.
func (d *decoder) skip(at int32, size int64) span {
	if size > int64(d.end-d.pos) {
		d.fail(at, shortage(size, d.end-d.pos))
	}
	d.pos += int(size)
	return spanOf(d.pos-int(size), d.pos)
}

func (d *decoder) integer(at int32, num *number) (v int64) {
	rest := d.data[d.pos:d.end]
	switch size := int(num.bits / 8); {
	case !num.variable:
		if size > len(rest) {
			d.fail(at, shortage(int64(size), len(rest)))
		}
		v = num.readFixed(rest[:size])
		d.pos += size
	case len(rest) > 0 && rest[0] < 0x80 && !num.zigzag:
		v = int64(rest[0])
		d.pos++
	default:
		var shortest bool
		v, size, shortest = num.readVariable(rest)
		if size == 0 {
			d.fail(at, num.unended(len(rest)))
		}
		d.pos += size
		if !shortest {
			d.nodes[at].quirk = quirkPadded
		}
	}
	if !num.fits(v) {
		d.failRange(at, num, v)
	}
	return v
}

func (d *decoder) failRange(at int32, num *number, v int64) {
	if o := d.nodes[at].op; o.count.Ending == model.Prefixed {
		d.fail(at, "expected from "+num.bounds()+" "+o.unit()+"s, found a count of "+num.decimal(v))
	}
	d.fail(at, num.outOfRange(num.decimal(v)))
}

func (d *decoder) boolean(at int32, o *op) int64 {
	v := d.integer(at, &o.num)
	if v > 1 {
		d.nodes[at].quirk = quirkBool
	}
	return min(v, 1)
}

func (d *decoder) length(at int32, num *number) int64 {
	n := d.integer(at, num)
	if n < 0 {
		d.fail(at, "expected a length, found "+num.decimal(n))
	}
	return n
}

func (d *decoder) string(at int32, o *op) span {
	where := d.run(at, o)
	raw := d.spanned(where)
	if !wellFormed(o.encoding, raw) {
		d.nodes[at].quirk = quirkText
	}
	// No code unit spells more than one UTF-16 unit, so most texts need no count.
	if int64(len(raw)) > o.text.Max && !d.anyLength {
		if problem := o.text.Refuses(string(decoded(o.encoding, raw))); problem != "" {
			d.fail(at, problem)
		}
	}
	return where
}

func (d *decoder) bits(at int32, o *op) int64 {
	start := d.pos
	packed := d.integer(at, &o.num)
	for _, part := range o.layout.fields {
		i := d.push(part)
		n := &d.nodes[i]
		n.number, n.start, n.end = part.num.extend(uint64(packed)>>part.shift), int32(start), int32(d.pos)
		if !o.num.variable && !o.num.little {
			n.start, n.end = n.end-int32(part.shift+part.num.bits+7)/8, n.end-int32(part.shift/8)
		}
		if part.code == codeEnum {
			n.member = d.tagged(n)
			if n.member == nil && part.enum.closed() {
				d.fail(i, part.enum.lacks(part.num.decimal(n.number)))
			}
		}
		n.next = i + 1
		if part.derived {
			d.checkDerived(i)
		}
	}
	return packed
}
