package codec

import (
	"cmp"
	"errors"
	"fmt"
)

// A few bytes can stand for much, and a packet can repeat them. So the limits hold
// for a packet together with all its readings: those that fail, and those in the
// packets of channels, which have decoders of their own.

// spent is what a packet has used of its limits, beside its own nodes.
type spent struct {
	inflated  int // bytes
	unpacked  int // packed values, and the entries of their palettes
	inChannel int // nodes in the trees of channels' packets
	abandoned int // nodes and bytes of the attempts that were given up
}

// maxUnpacked bounds the packed values that a packet is opened into, as those of
// no bits cost it nothing. The tallest column of the game has about a million.
const maxUnpacked = MaxValues

var errTooManyPacked = fmt.Errorf("the packet has more packed values than the limit of %d", maxUnpacked)

// payer returns the decoder whose limits this one uses up.
func (d *decoder) payer() *decoder { return cmp.Or(d.carrier, d) }

// checkSpent says why no further reading can be opened, if none can.
func (d *decoder) checkSpent() error {
	payer := d.payer()
	switch {
	case len(payer.nodes)+payer.inChannel > payer.budget:
		return errors.New(tooManyValues)
	case payer.abandoned > min(payer.budget<<maxGuessed, MaxValues): // enough to try every guess
		return errors.New("too many earlier readings of the packet did not fit")
	}
	return nil
}

// abandon drops the nodes of an attempt, which start at an index.
func (d *decoder) abandon(first int32) {
	d.payer().abandoned += len(d.nodes) - int(first)
	d.nodes = d.nodes[:first]
}

// errTooInflated ends a sentence about what was inflated.
var errTooInflated = errors.New("past the limit of 8 MiB")

// inflateToData appends what compressed bytes hold to the tree's data. Bytes that
// turn out to be damaged count as far as they were inflated.
func (d *decoder) inflateToData(format Format, compressed []byte) (span, error) {
	payer := d.payer()
	if payer.inflated > MaxSize {
		return span{}, errTooInflated
	}
	plain, err := d.codec.compressor.Inflate(format, compressed, MaxSize-payer.inflated+1)
	payer.inflated += len(plain)
	if payer.inflated > MaxSize {
		return span{}, errTooInflated
	}
	if err != nil {
		return span{}, err
	}
	d.budget = min(d.budget+len(plain), MaxValues)
	if payer != d {
		payer.budget = min(payer.budget+len(plain), MaxValues)
	}
	d.own()
	d.data = append(d.data, plain...)
	return spanOf(len(d.data)-len(plain), len(d.data)), nil
}
