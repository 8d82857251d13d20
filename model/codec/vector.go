package codec

import (
	"bytes"
	"math"

	"mcpdoc/model"
)

// An LpVec3 is the byte 0, or 48 bits: from the lowest, two bits of a scale,
// a bit that says the rest of the scale follows as a VInt, and three 15-bit
// fractions of that scale. The two low bytes come first, then the other four,
// most significant first.
const (
	vectorSteps    = 32766
	vectorSmallest = 3.051944088384301e-5
	vectorLargest  = 1<<34 - 1
	vectorExtended = 4
)

var (
	vectorOps  = [3]*op{componentOp("x"), componentOp("y"), componentOp("z")}
	vectorHigh = widthNumber(32, false)
)

func componentOp(name string) *op {
	t := &model.Type{Builtin: "Float64", Kind: model.KindFloat, Number: model.Number{Bits: 64}}
	return &op{code: codeFloat, num: numberOf(t), name: name, jsonKey: `"` + name + `":`, declared: t, actual: t}
}

func (d *decoder) vector(at int32) {
	start := d.pos
	var components [3]float64
	d.skip(at, 1)
	if d.data[start] != 0 {
		d.pos = start
		d.skip(at, 6)
		b := d.data[start:d.pos]
		packed := vectorHigh.readFixed(b[2:])<<16 | int64(b[1])<<8 | int64(b[0])
		scale := packed & 3
		if packed&vectorExtended != 0 {
			scale |= int64(uint32(d.integer(at, &varInt))) << 2
		}
		for i := range components {
			step := min(packed>>(3+15*i)&0x7FFF, vectorSteps)
			components[i] = (float64(step)*2/vectorSteps - 1) * float64(scale)
		}
	}
	if !bytes.Equal(appendVector(make([]byte, 0, 16), components), d.data[start:d.pos]) {
		d.nodes[at].quirk = quirkVector
	}
	for i, component := range components {
		part := d.push(vectorOps[i])
		d.nodes[part].start = int32(start)
		d.finish(part, int64(math.Float64bits(component)))
	}
}

func (t *tree) components(at int32) (components [3]float64) {
	for i := range components {
		components[i] = math.Float64frombits(uint64(t.nodes[int(at)+1+i].number))
	}
	return components
}

func appendVector(dst []byte, components [3]float64) []byte {
	largest := max(math.Abs(components[0]), math.Abs(components[1]), math.Abs(components[2]))
	if largest < vectorSmallest {
		return append(dst, 0)
	}
	scale := int64(math.Ceil(largest))
	packed := scale & 3
	if scale > 3 {
		packed |= vectorExtended
	}
	for i, component := range components {
		// The conversion keeps a fused multiply-add from rounding differently.
		fraction := float64(component/float64(scale)*0.5) + 0.5
		packed |= int64(math.Round(fraction*vectorSteps)) << (3 + 15*i)
	}
	dst = vectorHigh.append(append(dst, byte(packed), byte(packed>>8)), packed>>16)
	if scale > 3 {
		dst = varInt.append(dst, scale>>2)
	}
	return dst
}
