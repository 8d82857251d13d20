package codec

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec/packed"
)

// NoValue stands for a packed value that is no place in its palette.
const NoValue = math.MaxUint32

// Packed is numbers of a few bits each. They are unpacked on demand, and are no
// nodes of the tree, as a chunk has a hundred thousand.
type Packed struct {
	packed.Layout
	Shape    []int64 // as in [model.Packing]
	Palette  []uint32
	Indexed  bool   // the numbers are places in the Palette
	Registry string // whose IDs the values are, if any's

	data []byte
	tree *tree
}

// packedAt describes the values of a node, apart from their bytes.
func (d *decoder) packedAt(at int32, given []Given) (*Packed, error) {
	in := d.nodes[at].op.inside
	bits := d.evalInside(at, given, in.bits)
	if bits.node == unsaidNode {
		return nil, notSaid(bits.text)
	}
	p := &Packed{Layout: layoutOf(in.Packing, bits.clamped()), Shape: in.Packing.Shape, Registry: in.Packing.Registry, tree: &d.tree}
	if !p.Valid() {
		return nil, fmt.Errorf("values cannot have %d bits", bits.number)
	}
	if in.palette == nil {
		return p, nil
	}
	if list := d.evalInside(at, given, in.palette).node; list > 0 {
		ids := d.nodes[list].op.elem.ids
		p.Indexed, p.Registry = true, cmp.Or(ids.Registry, p.Registry)
		p.Palette = make([]uint32, 0, d.nodes[list].next-list-1)
		for _, entry := range d.nodes[list+1 : d.nodes[list].next] {
			p.Palette = append(p.Palette, uint32(min(uint64(entry.number-ids.Offset), NoValue)))
		}
	}
	return p, nil
}

func layoutOf(p *model.Packing, bits int64) packed.Layout {
	return packed.Layout{Len: p.Len(), Bits: int(max(-1, min(bits, math.MaxInt8))), Word: p.Word, Spanning: p.Spanning}
}

// openPacked allows more bytes than the values need, as the game does.
func (d *decoder) openPacked(at int32, r *Reading) error {
	payer := d.payer()
	if payer.unpacked > maxUnpacked {
		return errTooManyPacked
	}
	p, err := d.packedAt(at, r.Given)
	if err != nil {
		return err
	}
	payer.unpacked += len(p.Palette)
	p.data = d.payload(&d.nodes[at])
	if len(p.data) < p.Size() {
		return fmt.Errorf("%s need %s, not %d", p.describeSize(), model.Plural(p.Size(), "byte"), len(p.data))
	}
	payer.unpacked += p.Len
	if payer.unpacked > maxUnpacked {
		return errTooManyPacked
	}
	r.Packed = p
	return nil
}

// AppendNumbers appends the numbers as they are packed.
func (p *Packed) AppendNumbers(dst []uint32) []uint32 { return p.Unpack(dst, p.data) }

// AppendValues appends what the numbers stand for: themselves, or entries of the palette.
func (p *Packed) AppendValues(dst []uint32) []uint32 {
	if p.Bits == 0 {
		return appendRepeated(dst, []uint32{p.Value(0)}, p.Len)
	}
	start := len(dst)
	dst = p.AppendNumbers(dst)
	if p.Indexed {
		numbers, palette := dst[start:], p.Palette
		for i, number := range numbers {
			numbers[i] = entryOf(palette, number)
		}
	}
	return dst
}

// appendRepeated appends a piece at least once.
func appendRepeated[T any](dst, piece []T, times int) []T {
	start, size := len(dst), times*len(piece)
	dst = append(slices.Grow(dst, size), piece...)
	for done := len(piece); done < size; done *= 2 {
		dst = append(dst, dst[start:][:min(done, size-done)]...)
	}
	return dst
}

// Value returns what a number stands for.
func (p *Packed) Value(number uint32) uint32 {
	if !p.Indexed {
		return number
	}
	return entryOf(p.Palette, number)
}

func entryOf(palette []uint32, place uint32) uint32 {
	if uint(place) < uint(len(palette)) {
		return palette[place]
	}
	return NoValue
}

// Name returns the name of the entry whose ID a value is, or "".
func (p *Packed) Name(value uint32) string {
	if p.Registry == "" {
		return ""
	}
	table, err := p.tree.table(p.Registry)
	if err != nil {
		return ""
	}
	return table.Name(int64(value))
}

// Describe spells a value for a reader: by its name, if it has one.
func (p *Packed) Describe(value uint32) string {
	if p.Indexed && value == NoValue {
		return "outside the palette"
	}
	return cmp.Or(p.Name(value), strconv.FormatUint(uint64(value), 10))
}

func (p *Packed) describeSize() string {
	return model.Plural(p.Len, "value") + " of " + model.Plural(p.Bits, "bit")
}

// String sums the values up, by the commonest.
func (p *Packed) String() string {
	const named = 3
	shares := p.Shares()
	if len(shares) == 1 {
		return p.describeSize() + ", all " + p.Describe(shares[0].Value)
	}
	var parts []string
	for _, share := range shares[:min(named, len(shares))] {
		parts = append(parts, fmt.Sprintf("%d × %s", share.Count, p.Describe(share.Value)))
	}
	if len(shares) > named {
		parts = append(parts, model.Plural(len(shares)-named, "other"))
	}
	return p.describeSize() + ": " + strings.Join(parts, ", ")
}
