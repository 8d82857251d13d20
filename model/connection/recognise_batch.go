package connection

import (
	"slices"

	"mcpdoc/model"
)

// eachBatch is [Recogniser.eachFrame] for batches. Whether one has a marker goes by
// its version, which is yet to be found, so it tries both where both can be.
func (r *Recogniser) eachBatch(data []byte, q Query, yield func(Reading) bool) bool {
	markings := q.markings()
	if len(markings) == 0 {
		return true
	}
	var given, guessed []Wrapping
	if q.Given.IsBatch() {
		given = []Wrapping{q.Given}
	}
	if !q.LayerChosen || q.Given.IsBatch() {
		for _, form := range batches() {
			if form != q.Given.Batch {
				guessed = append(guessed, Wrapping{Batch: form, Index: q.Given.Index})
			}
		}
	}
	for _, w := range slices.Concat(given, guessed) {
		isGiven := w == q.Given
		for i, marked := range markings {
			// Two forms have the same bytes as one with compression off.
			repeats := w.Batch.Compression == CompressionOff && i > 0 || w.Batch.Compression == Uncompressed && !marked && !isGiven
			if repeats {
				continue
			}
			c, err := Batcher{r.compressor, w.Batch, marked}.Open(data, w.Index)
			isCredible := isGiven || c.TooLarge || c.Found && (err == nil || !w.Batch.NetherNet)
			if isCredible && !yield(Reading{Wrapping: w, Content: c, FrameErr: err, asGiven: isGiven, evidence: batchEvidence(w, c, err, isGiven)}) {
				return false
			}
		}
	}
	return true
}

// markings lists what [Batcher.Marked] can be in the places of a query.
func (q Query) markings() (all []bool) {
	for _, place := range q.Places {
		if place.State.Framing != model.Batches && !q.Given.IsBatch() {
			continue
		}
		for _, v := range place.Versions {
			if marked := place.State.MarksBatches(v); !slices.Contains(all, marked) {
				all = append(all, marked)
			}
		}
	}
	return all
}

func batchEvidence(w Wrapping, c Content, err error, given bool) (evidence int) {
	if !given {
		evidence += guessedWrapping
	}
	if c.TooLarge {
		evidence += inflates
	}
	if !c.Found {
		return evidence + damaged
	}
	if !w.Batch.NetherNet {
		evidence += checkedByte
	}
	if c.marked {
		evidence += tellingValue
	}
	switch {
	case err != nil:
		return evidence + damaged
	case c.Compressed:
		return evidence + inflates
	case len(c.Batch) > 1 && w.Batch.NetherNet && !c.marked: // small bytes often pass for a row of packets
		return evidence
	}
	return evidence + exactFrame
}

// narrow cuts a place down to the versions that can have a frame or a batch.
func (r Reading) narrow(place Place, q Query) Place {
	framing, isFramed := r.Wrapping.framing()
	has := func(p Place) bool { return p.State.Framing == framing }
	// A layer that the reader insists on is read even where no place has it.
	if isFramed && !has(place) && (!r.asGiven || slices.ContainsFunc(q.Places, has)) {
		place.Versions = nil
	}
	if r.Wrapping.IsBatch() && r.Wrapping.Batch.Compression != CompressionOff && r.Content.Found {
		place.Versions = slices.DeleteFunc(slices.Clone(place.Versions), func(v *model.Version) bool {
			return place.State.MarksBatches(v) != r.Content.marked
		})
	}
	return place
}

// Inside narrows a query to the other packets in the batch of a reading.
func (r Reading) Inside(q Query) Query {
	inside := Query{LayerChosen: true, Familiar: q.Familiar}
	for _, place := range q.Places {
		// A packet that goes both ways does not tell which its batch went.
		mayGoThere := place.To == r.To || r.Packet == nil || r.Packet.Twin() != nil
		if place.State == r.State && mayGoThere {
			place.Unlikely = false
			inside.Places = append(inside.Places, place)
		}
	}
	return inside
}

// EncryptionHint is for bytes of which [MayBeEncrypted] holds.
const EncryptionHint = "they start with 0xFE as a batch does, and batches are encrypted after the handshake"

// MayBeEncrypted reports whether bytes that have no reading look like an encrypted batch.
func MayBeEncrypted(data []byte, places []Place) bool {
	const checksum = 8
	hasBatches := slices.ContainsFunc(places, func(p Place) bool { return p.State.Framing == model.Batches })
	return hasBatches && len(data) > 1+checksum && data[0] == gamePacket
}
