package editor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

// filter is what the reader of the workbench knows about the bytes.
type filter struct {
	version *model.Version // nil for any
	state   *model.State   // nil for any
	to      string         // "client", "server", or empty for either
}

var receivers = [...]string{model.Clientbound: "client", model.Serverbound: "server"}

// Filter limits the readings to a version, a state and a direction, each spelled
// in any way that the search takes. Each may be empty.
func (e *Editor) Filter(version, state, to string) error {
	f, err := e.filterOf(version, state, to)
	if err != nil {
		return err
	}
	refused := e.refused
	e.beginStep()
	e.search.filter, e.search.pinned, e.search.linkedPlace = f, nil, false
	e.input = newInput()
	e.show(e.wire)
	e.recognise()
	if refused.control == bytesBox && strings.HasPrefix(strings.TrimSpace(refused.text), "{") {
		return e.Paste(refused.text) // JSON may have lacked only the version
	}
	return nil
}

func (e *Editor) filterOf(version, state, to string) (f filter, err error) {
	if to != "" {
		direction, found := model.FindDirection(to)
		if !found {
			return f, fmt.Errorf("a packet goes to client or server, not to %q", clip(to))
		}
		f.to = receivers[direction]
	}
	if state != "" {
		f.state = cmp.Or(e.protocol.FindState(state), e.protocol.FindState(strings.ToLower(state)))
		if f.state == nil {
			return f, fmt.Errorf("%s has no state %q", e.protocol.Name, clip(state))
		}
	}
	if version != "" {
		f.version, err = e.protocol.FindVersion(clip(version))
	}
	return f, err
}

func (f filter) spell() (version, state, to string) {
	if f.version != nil {
		version = f.version.Key()
	}
	if f.state != nil {
		state = f.state.Key()
	}
	return version, state, f.to
}

// linkedFilter adds what the reader has picked, so that a link opens on it.
func (e *Editor) linkedFilter() filter {
	if e.search.pinned == nil {
		return e.search.filter
	}
	return filter{e.scope.Version, e.scope.State, receivers[e.scope.To]}
}

// places lists the states and directions that pass a filter.
func (e *Editor) places(f filter) ([]connection.Place, error) {
	versions := e.protocol.Versions
	if f.version != nil {
		versions = []*model.Version{f.version}
	}
	if err := e.schema.Unpack(versions...); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(connection.Places(e.protocol, versions...), func(place connection.Place) bool {
		return f.state != nil && !f.state.Covers(place.State) || f.to != "" && f.to != receivers[place.To]
	}), nil
}

// scopeFor finds the scope of a packet that is given as JSON.
func (e *Editor) scopeFor(json string) (codec.Scope, error) {
	if e.home != nil || e.packet() != nil && e.scratch.SetJSON(e.scope, json) == nil {
		return e.scope, nil
	}
	places, err := e.places(e.search.filter)
	if err := cmp.Or(err, e.schema.UnpackAll()); err != nil { // a packet may be called by its name in any version
		return codec.Scope{}, err
	}
	var scopes []codec.Scope
	for _, place := range places {
		scopes = append(scopes, e.wrapping.Scope(place.Scope()))
	}
	if len(scopes) == 1 {
		return scopes[0], nil
	}
	scopes = slices.DeleteFunc(scopes, func(s codec.Scope) bool { return e.scratch.SetJSON(s, json) != nil })
	// A packet that goes both ways has the same bytes in either.
	if len(scopes) == 2 && e.scratch.SetJSON(scopes[1], json) == nil && e.scratch.Packet().Twin() != nil {
		scopes = scopes[:1]
	}
	if len(scopes) != 1 {
		return codec.Scope{}, errors.New("choose the version, state and direction that the JSON is for")
	}
	return scopes[0], nil
}
