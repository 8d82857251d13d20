package codec

import (
	"fmt"
	"slices"

	"mcpdoc/model"
)

// settleTallies counts afresh where a tally was left out, or what it counts was
// encoded from a reading.
func (b *builder) settleTallies(parent int32) {
	for at := parent + 1; at < b.after(parent); at = b.after(at) {
		tally := b.nodes[at].op.actual.Tally
		if tally == nil {
			continue
		}
		values := b.packedIn(b.child(parent, tally.Field))
		omitted := b.nodes[at].state == stateOmitted
		if values == 0 || !omitted && !slices.Contains(b.reencoded, values) {
			continue
		}
		count, err := b.tally(tally, values)
		if err == nil && !b.nodes[at].op.num.fits(count) {
			b.refuse(at, b.nodes[at].op.num.outOfRange(fmt.Sprint("a tally of ", count)))
		}
		if err == nil {
			b.nodes[at].number, b.nodes[at].state, b.nodes[at].quirk = count, stateComplete, quirkNone
		} else if omitted && b.filler == nil {
			b.refuse(at, "the field is missing, and cannot be worked out: "+err.Error())
		}
	}
}

// packedIn returns the first packed values within a node, or 0.
func (b *builder) packedIn(field int32) int32 {
	for at := field; field != 0 && at < b.after(field); at++ {
		if in := b.nodes[at].op.inside; in != nil && in.Packing != nil {
			return at
		}
	}
	return 0
}

func (b *builder) tally(tally *model.Tally, values int32) (count int64, err error) {
	var r Reading
	err = b.openPacked(values, &r)
	if err != nil {
		return 0, err
	}
	table, err := b.table(r.Packed.Registry)
	if err != nil {
		return 0, err
	}
	for _, share := range r.Packed.Shares() {
		if tally.Counts(table, int64(share.Value)) {
			count += int64(share.Count)
		}
	}
	return count, nil
}
