package editor

import (
	"fmt"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

// search is what the reader has said about the bytes, and what the recogniser
// makes of that.
type search struct {
	filter      filter
	preferred   connection.Wrapping
	layerChosen bool
	// These are set when the layer or the place came from a link. A link does not say
	// whether its author chose them, so they hold only until the bytes are replaced.
	linkedLayer, linkedPlace bool

	readings []connection.Reading // on the workbench
	pinned   *model.Packet        // what the reader has picked or edited
	pinnedIn connection.Wrapping
}

func (s *search) pin(p *model.Packet, w connection.Wrapping) { s.pinned, s.pinnedIn = p, w }

// forget drops all that was said only of the current bytes.
func (s *search) forget() {
	if s.linkedLayer || s.preferred.Layer() == connection.LayerPacket { // which is the way back to having no layer chosen
		s.preferred, s.layerChosen = connection.Wrapping{}, false
	}
	s.preferred.Index = 0
	if s.linkedPlace {
		s.filter = filter{}
	}
	s.pinned, s.linkedLayer, s.linkedPlace = nil, false, false
}

func (e *Editor) query(places []connection.Place) connection.Query {
	return connection.Query{Places: places, Given: e.search.preferred, LayerChosen: e.search.layerChosen, Home: e.home}
}

// recognise finds the layer of new bytes and, if they fail, where else they fit.
// The workbench does the first at every keystroke.
func (e *Editor) recognise() {
	if e.home != nil {
		e.unpackOthers()
		place := connection.Place{Protocol: e.protocol, Versions: []*model.Version{e.home.Version}, State: e.home.State, To: e.home.To}
		e.wrapping = connection.Choose(e.recogniser.Readings(e.wire, e.query([]connection.Place{place}))).Wrapping
		e.show(e.wire)
	}
	fits := e.content.Found && e.problem == nil || slices.ContainsFunc(e.search.readings, connection.Reading.Fits)
	if fits || len(e.wire) == 0 || e.home == nil && e.search.filter == (filter{}) {
		return
	}
	failed := e.home
	if len(e.search.readings) > 0 {
		failed = e.search.readings[0].Packet
	}
	anyPlace, _ := e.places(filter{}) // without them, the bytes still have their own problem
	everywhere := e.recogniser.Readings(e.wire, e.query(anyPlace))
	for _, r := range connection.Elsewhere(failed, everywhere) {
		e.elsewhere = append(e.elsewhere, fmt.Sprintf("%s (%s) in %s", r.Packet.Title, placeOf(r), r.VersionNames()))
	}
}

// Pick decodes the bytes as one of the view's candidates.
func (e *Editor) Pick(index int) {
	if index >= 0 && index < len(e.search.readings) {
		e.beginStep()
		r := e.search.readings[index]
		e.search.pin(r.Packet, r.Wrapping)
		e.input, e.folds = newInput(), newFolds()
		e.show(e.wire)
	}
}

// findReadings lists the readings of the workbench's bytes, and chooses one where
// the reader has, or where it rules out the others.
func (e *Editor) findReadings() {
	s := &e.search
	s.readings, e.scope, e.wrapping = nil, codec.Scope{}, s.preferred
	places, err := e.places(s.filter)
	switch {
	case err != nil:
		e.problem = problemAbout(err.Error())
		return
	case len(e.wire) == 0:
		s.pinned = nil
		return
	case len(places) == 0:
		e.problem = problemAbout("no packet has that version, state and direction")
		return
	}
	all := e.pinnedReadings(places)
	if all == nil {
		s.pinned, all = nil, e.recogniser.Readings(e.wire, e.query(places))
	}
	list, sure := connection.Shortlist(all)
	s.readings = list
	onePlace := len(places) == 1 && s.filter.version != nil
	switch {
	case s.pinned != nil:
		e.scope, e.wrapping = codec.ScopeOf(s.pinned), s.pinnedIn
	case sure || onePlace && len(list) > 0:
		e.scope, e.wrapping = list[0].Scope(), list[0].Wrapping
	case len(list) > 0:
	case all[0].Content.TooLarge:
		e.scope, e.wrapping = all[0].Scope(), all[0].Wrapping // for the limit
	case onePlace || all[0].FrameErr != nil:
		e.scope = all[0].Scope() // for the exact reason
	case connection.MayBeEncrypted(e.wire, places):
		e.problem = problemAbout("these bytes cannot be read, but " + connection.EncryptionHint)
	default:
		e.problem = problemAbout("these bytes do not start with the ID of a packet")
	}
}

// pinnedReadings returns all readings if the pinned one is still among them, and otherwise nil.
func (e *Editor) pinnedReadings(places []connection.Place) []connection.Reading {
	s := &e.search
	if s.pinned == nil {
		return nil
	}
	q := e.query(places)
	q.Given = s.pinnedIn
	all := e.recogniser.Readings(e.wire, q)
	if !slices.ContainsFunc(all, func(r connection.Reading) bool { return r.Is(s.pinned, s.pinnedIn) }) {
		return nil
	}
	return all
}
