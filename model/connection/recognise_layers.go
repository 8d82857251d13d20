package connection

import (
	"cmp"
	"iter"
	"slices"

	"mcpdoc/model"
)

// The first half of recognising finds each way to peel the bytes down to a packet.

// framesAndBatches starts with the given wrapping, and tries no more than it is asked for.
func (r *Recogniser) framesAndBatches(data []byte, q Query) iter.Seq[Reading] {
	return func(yield func(Reading) bool) {
		if !q.Given.IsBatch() {
			_ = r.eachFrame(data, q, yield) && r.eachBatch(data, q, yield)
			return
		}
		if r.eachBatch(data, q, yield) && !q.LayerChosen {
			q.Given = Wrapping{}
			r.eachFrame(data, q, func(frame Reading) bool {
				frame.asGiven = false
				return yield(frame)
			})
		}
	}
}

// eachFrame yields a reading, as yet without a place, for each way in which the
// bytes may be framed or not. The given one is first. It returns false if yield does.
func (r *Recogniser) eachFrame(data []byte, q Query, yield func(Reading) bool) bool {
	given := q.Given
	given.Java, given.MessageID = nil, 0
	const most = 6
	wrappings := append(make([]Wrapping, 0, most), given)
	if !q.LayerChosen {
		wrappings = append(wrappings, Wrapping{})
	}
	if !q.LayerChosen && q.Home != nil && q.Home.State.IDType != nil && len(data) > 0 {
		wrappings = append(wrappings, Wrapping{BodyOf: q.Home})
	}
	if !q.LayerChosen && mayHaveWideID(data) {
		wrappings = append(wrappings, Wrapping{WideID: true})
	}
	if !q.LayerChosen || given.Framed {
		wrappings = append(wrappings, Framing(NoCompression), Framing(likelyThreshold(data)))
	}
	givenFound := false
	for i, w := range wrappings {
		if slices.Index(wrappings, w) < i {
			continue
		}
		c, err := r.unframe(w, data)
		givenFound = givenFound || i == 0 && c.Found
		sameAsGiven := w.Compressed && given.Compressed && givenFound
		if i > 0 && (!c.Found && !c.TooLarge || sameAsGiven) {
			continue
		}
		if !yield(Reading{Wrapping: w, Content: c, FrameErr: err, asGiven: i == 0, evidence: frameEvidence(w, c, err, i == 0)}) {
			return false
		}
	}
	return true
}

// likelyThreshold returns the one nearest to a default server's that would give
// the frame, or NoCompression if none would.
func likelyThreshold(frame []byte) int {
	const usual = 256
	length, start := readLength(frame, longestLength)
	inflated, size := readLength(frame[start:], 4)
	switch packed := frame[start+size:]; {
	case start == 0 || size == 0:
		return NoCompression
	case inflated == 0:
		return max(length, usual)
	case len(packed) >= 2 && packed[0]&0x0F == 8 && (int(packed[0])<<8|int(packed[1]))%31 == 0: // a header of zlib
		return min(inflated, usual)
	}
	return NoCompression
}

func frameEvidence(w Wrapping, c Content, err error, given bool) (evidence int) {
	switch {
	case given:
	case w.BodyOf != nil:
		evidence += guessedBody
	default:
		evidence += guessedWrapping
	}
	switch {
	case err != nil:
		evidence += damaged
	case w.Framed && len(c.Rest) == 0: // small bytes often pass for a row of frames
		evidence += exactFrame
	}
	if c.Compressed && c.Found || c.TooLarge && !given { // a guess has seen the header of zlib
		evidence += inflates
	}
	return evidence
}

// messages puts a frame in a place. For a channel that may give several
// readings, as the bytes may be its packet or a plugin message. It adds them to an empty list.
func (r *Recogniser) messages(found []Reading, frame Reading, place Place, q Query) []Reading {
	if id := place.State.IDType; len(place.Versions) == 0 || frame.Wrapping.WideID && (id == nil || id.Number.Bits != 8) {
		return found
	}
	frame.Place = place
	frame.asGiven = frame.asGiven && !place.Unlikely
	if place.Unlikely {
		frame.evidence += unlikelyPlace
	}
	channel, during := routeOf(place.Scope())
	inMessage := q.Given.Java != nil && frame.asGiven
	switch {
	case inMessage:
		found = append(found, r.inMessage(frame, q.Given.Java))
	case channel == "" || !frame.Wrapping.Framed || frame.asGiven: // only a plugin message is framed
		found = append(found, frame)
	}
	named := namesChannel(frame.Content.Packet, channel)
	answersLogin := slices.Contains(during, model.DuringLogin) && place.To == model.Serverbound
	if !named && !answersLogin || frame.Wrapping.BodyOf != nil || q.LayerChosen && q.Given.Layer() == LayerPacket {
		return found
	}
	carrier, err := r.carrier()
	if err != nil {
		return found // the bytes may still be something else
	}
	frame.asGiven, frame.evidence = false, frame.evidence+guessedWrapping
	for _, java := range place.likelyCarriers(carrier) {
		message := r.inMessage(frame, java)
		// Versions that cut the bytes alike need only the likeliest.
		if message.Content.Found && !slices.ContainsFunc(found, func(other Reading) bool { return other.Content.Found && other.Content.shift == message.Content.shift }) {
			found = append(found, message)
		}
	}
	return found
}

func (r *Recogniser) inMessage(frame Reading, java *model.Version) Reading {
	frame.Wrapping.Java, frame.Place = java, frame.onGame(java)
	if !frame.Content.Found {
		return frame
	}
	channel, _ := routeOf(frame.Scope())
	named := namesChannel(frame.Content.Packet, channel)
	c, err := r.unplug(java, frame.Scope(), frame.Content)
	frame.Content, frame.Wrapping.MessageID, frame.FrameErr = c, c.MessageID, cmp.Or(frame.FrameErr, err)
	switch {
	case !c.Found:
	case named:
		frame.evidence += namedChannel
	default:
		frame.evidence += tellingValue
	}
	return frame
}
