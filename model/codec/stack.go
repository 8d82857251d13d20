package codec

import (
	"fmt"
	"iter"
	"slices"

	"mcpdoc/model"
)

// setBits lists the positions of the bits that are set in a mask: an integer, or
// a list of integers or bytes of which the first has the lowest bits.
func (t *tree) setBits(mask operand) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		position := int64(0)
		for word, width := range t.wordsOf(mask) {
			for bit := range width {
				if word>>bit&1 != 0 && !yield(position+int64(bit)) {
					return
				}
			}
			position += int64(width)
		}
	}
}

// wordsOf yields the words of a mask, each with its number of bits.
func (t *tree) wordsOf(mask operand) iter.Seq2[int64, uint8] {
	return func(yield func(int64, uint8) bool) {
		if mask.node <= 0 {
			yield(mask.number, 64)
			return
		}
		n := &t.nodes[mask.node]
		if n.op.code == codeBytes {
			_ = slices.ContainsFunc(t.payload(n), func(b byte) bool { return !yield(int64(b), 8) })
			return
		}
		for _, word := range t.nodes[mask.node:n.next] {
			if word.op.code == codeInt && !yield(word.number, word.op.num.bits) {
				return
			}
		}
	}
}

func (t *tree) countBits(mask operand) (count int64) {
	for range t.setBits(mask) {
		count++
	}
	return count
}

// longMask is what is known of a mask. Each element of a list may ask about the
// same one, which must not be gone through every time.
type longMask struct {
	ones      int64
	positions []int64 // nil until they are needed
}

// longMaskOf returns nil for a mask that is quicker to go through than to remember.
func (f *frames) longMaskOf(mask operand) *longMask {
	const mostWords = 16
	if f.lengthOf(mask.node) <= mostWords {
		return nil
	}
	if f.masks == nil {
		f.masks = map[int32]*longMask{}
	}
	if n := &f.nodes[mask.node]; !n.isMask {
		n.isMask, f.masks[mask.node] = true, &longMask{ones: f.countBits(mask)}
	}
	return f.masks[mask.node]
}

func (f *frames) ones(mask operand) int64 {
	if long := f.longMaskOf(mask); long != nil {
		return long.ones
	}
	return f.countBits(mask)
}

func (f *frames) positionsOfOnes(mask operand) []int64 {
	long := f.longMaskOf(mask)
	if long == nil {
		return slices.Collect(f.setBits(mask))
	}
	if long.positions == nil && long.ones > 0 {
		long.positions = slices.Collect(f.setBits(mask))
	}
	return slices.Clone(long.positions)
}

// stackOperands are what places the cubes of a stack: its bottom and, if it has one, its mask.
func (k *compiler) stackOperands(t *model.Type) []*expr {
	bottom := t.Stack.Bottom
	if bottom == nil {
		bottom = &model.Expr{Op: model.OpInt}
	}
	operands := []*expr{k.expr(bottom)}
	if count := t.Count.Expr; count != nil && count.Op == model.OpOnes {
		operands = append(operands, k.expr(count.Args[0]))
	}
	return operands
}

// Levels says how high the cubes of a stack lie.
type Levels struct {
	Side    int64
	Bottoms []int64 // the lowest y of each element
	// Unsaid names what would have to be given for the true y. Without it, y counts
	// from the bottom of the stack.
	Unsaid string
}

// Levels places the elements of a stack. It returns nil for any other value.
func (v Value) Levels() *Levels {
	t := v.node().op.actual
	if t == nil || t.Stack == nil {
		return nil
	}
	kept, l := v.tree.reader.keptFor(v.at), &Levels{Side: t.Stack.Side}
	bottom, length := kept[0], v.Len()
	if bottom.node == unsaidNode {
		l.Unsaid = bottom.text
	}
	if len(kept) > 1 {
		l.Bottoms = v.tree.reader.positionsOfOnes(kept[1])
	}
	for i := len(l.Bottoms); i < length; i++ {
		l.Bottoms = append(l.Bottoms, int64(i))
	}
	for i, position := range l.Bottoms {
		l.Bottoms[i] = bottom.number + position*l.Side
	}
	return l
}

// Describe says where an element lies: "y 48 to 63".
func (l *Levels) Describe(index int) string {
	bottom := l.Bottoms[index]
	if l.Unsaid != "" {
		return fmt.Sprintf("%d to %d above %s", bottom, bottom+l.Side-1, l.Unsaid)
	}
	return fmt.Sprintf("y %d to %d", bottom, bottom+l.Side-1)
}

// Cell is what one grid of a packet holds at a position.
type Cell struct {
	Path  string // of the grid, or of a stack that has no cube there
	Grid  *Packed
	Value uint32 // if there is a Grid
}

// At finds a position in every stack, and in every flat grid, of the packet. Those
// repeat along x and z, so these may count from the packet's corner or the world's.
// It fails if a reading does, or with a [*NotSaid] if y cannot be placed.
func (m *Message) At(x, y, z int64) ([]Cell, error) {
	f := finder{x: x, y: y, z: z}
	f.search(m.Fields(), nil, 0)
	return f.cells, f.err
}

type finder struct {
	x, y, z int64
	cells   []Cell
	err     error
}

// search looks inside a value. Within a cube of some side, y counts from its bottom.
func (f *finder) search(v Value, path []byte, side int64) {
	if r := v.Reading(); r != nil {
		f.searchReading(r, path, side)
		return
	}
	levels, index, found := v.Levels(), 0, false
	if levels != nil && levels.Unsaid != "" {
		f.err = notSaid(levels.Unsaid)
		return
	}
	for child := range v.Children() {
		childPath := v.tree.appendStep(path, v.at, child.at, index)
		if levels == nil && v.Kind() != KindNBT {
			f.search(child, childPath, side)
		} else if levels != nil && levels.Bottoms[index] <= f.y && f.y < levels.Bottoms[index]+levels.Side {
			f.y -= levels.Bottoms[index]
			f.search(child, childPath, levels.Side)
			f.y, found = f.y+levels.Bottoms[index], true
		}
		index++
	}
	if levels != nil && !found {
		f.cells = append(f.cells, Cell{Path: string(path)})
	}
}

func (f *finder) searchReading(r *Reading, path []byte, side int64) {
	switch p := r.Packed; {
	case r.Problem != "":
		f.err = fmt.Errorf("%s has no reading: %s", path, r.Problem)
	case p == nil:
		f.search(r.Content, append(path, "."+ReadingKey...), side)
	case len(p.Shape) == 2:
		f.add(p, path, wrap(f.x, p.Shape[0])+p.Shape[0]*wrap(f.z, p.Shape[1]))
	case len(p.Shape) == 3 && side > 0:
		along := func(axis int, position int64) int64 { return wrap(position, side) * p.Shape[axis] / side }
		f.add(p, path, along(0, f.x)+p.Shape[0]*(along(1, f.z)+p.Shape[1]*along(2, f.y)))
	}
}

func (f *finder) add(p *Packed, path []byte, index int64) {
	f.cells = append(f.cells, Cell{Path: string(path), Grid: p, Value: p.AppendValues(nil)[index]})
}

func wrap(position, side int64) int64 { return (position%side + side) % side }
