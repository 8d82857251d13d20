package main

import (
	"fmt"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/connection"
)

// guesser puts to the recogniser what the flags of decode leave open, and says
// on standard error what it assumed.
type guesser struct {
	flags      *wireFlags
	places     placeSets
	recogniser *connection.Recogniser
	tell       func(format string, args ...any)

	query    connection.Query
	widened  bool // the query has the unasked places too
	told     map[string]bool
	searches int // of other versions
}

func newGuesser(c *codec.Codec, flags *wireFlags, places placeSets, tell func(string, ...any)) *guesser {
	g := &guesser{
		flags: flags, places: places, tell: tell, told: map[string]bool{},
		recogniser: connection.NewRecogniser(c, deflate.Standard{}, places.carrier),
		query:      connection.Query{Places: places.asked, LayerChosen: flags.framed || flags.batched},
	}
	if flags.framed {
		g.query.Given = connection.Framing(flags.threshold)
	}
	if flags.batched {
		g.query.Given.Batch.Compression = connection.Deflate // other forms are recognised
	}
	return g
}

// read makes r the reading of the first packet in some bytes, which may be
// damaged. If they are a later frame of a row, or a later packet of a batch, first
// is the reading of its first.
// For a script that leaves only one place, nothing is guessed, not even the layer.
func (g *guesser) read(r *connection.Reading, data []byte, first *connection.Reading, forScript bool) error {
	if forScript && len(g.places.asked) == 1 && !g.flags.batched {
		r.Place = g.places.asked[0]
		r.Wrapping = g.query.Given
		if g.flags.framed {
			r.Content, r.FrameErr = g.recogniser.Unwrap(r.Wrapping, r.Scope(), data)
		} else {
			r.Content.Found, r.Content.Packet = true, data
		}
		return nil
	}
	guessed, err := g.guess(data, first)
	*r = guessed
	return err
}

func (g *guesser) guess(data []byte, first *connection.Reading) (connection.Reading, error) {
	var v connection.Verdict
	switch {
	case first == nil:
		v = g.choose(data)
	case first.Wrapping.IsBatch():
		v = connection.Choose(g.recogniser.Readings(data, first.Inside(g.query)))
	default:
		v = connection.Choose(g.recogniser.Readings(data, first.Next(g.query)))
	}
	if len(v.Tied) > 0 {
		choices := make([]string, len(v.Tied))
		for i, r := range v.Tied {
			choices[i] = fmt.Sprintf("%s (%s)", g.spell(r), r.Packet.Name)
		}
		return v.Reading, severalFit(choices)
	}
	if first == nil || !first.Wrapping.IsBatch() {
		g.account(v)
	}
	if v.Fits() && !isOnlyPacket(v.Packet) {
		g.query.Familiar.Add(v.Packet, v.Wrapping.Framed)
	}
	if v.Fits() && v.Unlikely && !g.widened {
		g.query, g.widened = g.withUnasked(), true
	}
	return v.Reading, nil
}

// isOnlyPacket reports whether a state has no other, as with the handshake. What
// follows it in a stream is then expected to be of another state.
func isOnlyPacket(p *model.Packet) bool {
	return len(p.Version.PacketsOf(p.State, p.To))+len(p.Version.PacketsOf(p.State, p.To.Opposite())) == 1
}

func (g *guesser) choose(data []byte) connection.Verdict {
	v := connection.Choose(g.recogniser.Readings(data, g.query))
	if v.Fits() && v.Doubt == "" || g.widened || len(g.places.unasked()) == 0 {
		return v
	}
	// If the bytes fail in the other protocols too, report their fault in one that was asked for.
	if wider := connection.Choose(g.recogniser.Readings(data, g.withUnasked())); wider.Fits() {
		return wider
	}
	return v
}

func (g *guesser) withUnasked() connection.Query {
	q := g.query
	q.Places = slices.Clone(q.Places)
	for _, place := range g.places.unasked() {
		place.Unlikely = true
		q.Places = append(q.Places, place)
	}
	return q
}

// fits reports whether bytes are a packet, and says nothing.
func (g *guesser) fits(data []byte) bool { return g.choose(data).Fits() }

// spell gives the flags that would choose a reading, and what no flag can say.
func (g *guesser) spell(r connection.Reading) string {
	text := flagsFor(r.Place)
	switch w := r.Wrapping; {
	case w == g.query.Given, w.IsBatch() && g.flags.batched:
	case w.IsBatch():
		text += " --batch"
	case w.Java != nil || w.WideID:
		text += ", " + w.String() + ","
	case w.Compressed:
		text += fmt.Sprintf(" --threshold %d", w.Threshold)
	case w.Framed:
		text += " --framed"
	}
	return text
}

// account says what a verdict assumes, and what else the bytes could be.
func (g *guesser) account(v connection.Verdict) {
	assumes := len(g.query.Places) > 1 || v.Wrapping != g.query.Given && !g.flags.batched || v.Unlikely
	fittingRival := v.Rival != nil && v.Rival.Fits()
	switch {
	case !assumes:
	case v.Fits() && fittingRival:
		g.tellOnce("mcpdoc: " + g.spell(v.Reading) + " fits best, so using that")
	case v.Fits():
		g.tellOnce("mcpdoc: only " + g.spell(v.Reading) + " fits, so using that")
	case fittingRival:
		g.tell("mcpdoc: the bytes are most likely a damaged packet of %s", g.spell(v.Reading))
	default:
		g.tell("mcpdoc: the bytes fit no packet; %s gets furthest", g.spell(v.Reading))
	}
	if assumes && v.Fits() && v.Doubt != "" {
		g.tellOnce(fmt.Sprintf("mcpdoc: %s is an unlikely reading, as %s", v.Packet.Name, v.Doubt))
	}
	switch {
	case fittingRival:
		g.tellOnce(fmt.Sprintf("mcpdoc: they would also pass for %s (%s)", g.spell(*v.Rival), v.Rival.Packet.Name))
	case v.Rival != nil:
		g.tellOnce(fmt.Sprintf("mcpdoc: what is read as %s could also be a damaged %s (%s)", v.Packet.Name, v.Rival.Packet.Name, g.spell(*v.Rival)))
	}
}

func (g *guesser) tellOnce(line string) {
	if !g.told[line] {
		g.told[line] = true
		g.tell("%s", line)
	}
}

// pointElsewhere names the versions, or else the states, in which bytes fit that
// have failed to be a packet, which may be nil.
func (g *guesser) pointElsewhere(data []byte, failed *model.Packet) {
	const mostSearches = 20 // so that a long stream of faults stays quick
	if g.searches == mostSearches {
		return
	}
	g.searches++
	var everywhere []connection.Place
	for _, p := range g.places.anyVersion() {
		everywhere = append(everywhere, connection.Places(p, p.Versions...)...)
	}
	q := connection.Query{Places: slices.DeleteFunc(slices.Clone(everywhere), g.flags.rulesOut), Given: g.query.Given, LayerChosen: g.flags.batched}
	found := connection.Elsewhere(failed, g.recogniser.Readings(data, q))
	if len(found) == 0 && len(q.Places) < len(everywhere) {
		q.Places = everywhere
		found = connection.Elsewhere(failed, g.recogniser.Readings(data, q))
	}
	if len(found) == 0 && !g.flags.batched && connection.MayBeEncrypted(data, g.places.asked) {
		g.tellOnce("mcpdoc: the bytes cannot be read, but " + connection.EncryptionHint)
	}
	for _, r := range found {
		g.tell("mcpdoc: the bytes fit %s in %s: --version %s %s", r.Packet.Name, r.VersionNames(), r.Versions[0].Key(), g.spell(r))
	}
}
