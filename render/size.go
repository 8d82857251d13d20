package render

import (
	"strconv"
	"sync"

	"mcpdoc/model"
)

// size bounds the bytes of a value, in the shortest form of its prefixes and limited integers.
type size struct{ min, max int64 }

// manyBytes is where an upper bound stops being worth showing. Sizes saturate there.
const manyBytes = 10_000

var anySize = size{0, manyBytes}

func (a size) plus(b size) size {
	return size{min(a.min+b.min, manyBytes), min(a.max+b.max, manyBytes)}
}

func (a size) or(b size) size { return size{min(a.min, b.min), max(a.max, b.max)} }

func (a size) times(b size) size {
	return size{min(a.min*b.min, manyBytes), min(a.max*b.max, manyBytes)}
}

func (a size) bounded() bool { return a.max < manyBytes }

func (a size) String() string {
	switch {
	case !a.bounded():
		return "varies"
	case a.min == a.max:
		return strconv.FormatInt(a.min, 10)
	}
	return strconv.FormatInt(a.min, 10) + "–" + strconv.FormatInt(a.max, 10)
}

// sizer remembers the sizes of declared types.
type sizer struct {
	mu                 sync.Mutex
	known, knownBodies map[*model.Def]size
}

// of measures a type. One lock covers the walk, since types can be recursive.
func (z *sizer) of(t *model.Type) size {
	z.mu.Lock()
	defer z.mu.Unlock()
	if z.known == nil {
		z.known, z.knownBodies = map[*model.Def]size{}, map[*model.Def]size{}
	}
	return z.typ(t)
}

func (z *sizer) typ(t *model.Type) size {
	switch t.Kind {
	case model.KindScalar:
		return scalarSize(t.Scalar)
	case model.KindString:
		longest := 3 * min(t.Max, manyBytes)
		return size{1, varIntSize(longest)}.plus(size{0, longest})
	case model.KindConstrain:
		if base := t.Elem.Underlying(); base.Kind == model.KindScalar && base.Scalar.Var {
			return size{1, varIntSize(t.Max)}
		}
		return z.typ(t.Elem)
	case model.KindOptional:
		return size{1, 1}.plus(size{0, z.typ(t.Elem).max})
	case model.KindBytes, model.KindSized:
		return z.counted(t.Count, size{1, 1})
	case model.KindArray:
		return z.counted(t.Count, z.typ(t.Elem))
	case model.KindTag:
		return z.typ(t.TagType())
	case model.KindBody:
		return z.bodies(t.Def)
	case model.KindNamed:
		return z.def(t.Def)
	}
	return anySize
}

func (z *sizer) counted(count *model.Count, each size) size {
	switch {
	case count.Prefix != nil:
		most := int64(manyBytes)
		if prefix := count.Prefix.Underlying(); prefix.Kind == model.KindConstrain {
			most = min(prefix.Max, most)
		}
		return z.typ(count.Prefix).plus(each.times(size{0, most}))
	case count.Rest || count.Field != nil:
		return anySize
	}
	n := min(count.N, manyBytes)
	return each.times(size{n, n})
}

func (z *sizer) def(d *model.Def) size {
	if known, ok := z.known[d]; ok {
		return known
	}
	z.known[d] = anySize // what a type that contains itself finds
	var total size
	switch d.Form {
	case model.Struct:
		total = z.items(d.Items)
	case model.Enum:
		total = z.typ(d.Base).plus(z.bodies(d))
	default:
		total = z.typ(d.Base)
	}
	if !total.bounded() {
		total = anySize // the lower bound in a cycle depends on where the walk began
	}
	z.known[d] = total
	return total
}

func (z *sizer) bodies(enum *model.Def) (total size) {
	if known, ok := z.knownBodies[enum]; ok {
		return known
	}
	z.knownBodies[enum] = anySize // what a Body that contains itself finds
	defer func() { z.knownBodies[enum] = total }()
	for i, m := range enum.Members {
		if body := z.items(m.Body); i == 0 {
			total = body
		} else {
			total = total.or(body)
		}
	}
	return total
}

func (z *sizer) items(items []model.Item) (total size) {
	for _, item := range items {
		if item.Field != nil {
			total = total.plus(z.typ(item.Field.Type))
		} else {
			total = total.plus(z.items(item.Branch.Then).or(z.items(item.Branch.Else)))
		}
	}
	return total
}

func scalarSize(s *model.Scalar) size {
	switch {
	case s.Var:
		return size{1, int64(s.Bits+6) / 7}
	case s.Class == model.ClassLpVec3:
		return size{1, 11}
	case s.Bits > 0:
		return size{int64(s.Bits / 8), int64(s.Bits / 8)}
	}
	return anySize
}

func varIntSize(n int64) int64 {
	bytes := int64(1)
	for ; n >= 0x80; n >>= 7 {
		bytes++
	}
	return bytes
}
