package editor

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// filter is what the reader of the workbench knows about the bytes.
type filter struct {
	version *model.Version // nil for any
	state   *model.State   // nil for any
	to      string         // "client", "server", or empty for either
}

var receivers = [...]string{model.Clientbound: "client", model.Serverbound: "server"}

// Filter limits the readings to a version, a state and a receiver, "client" or
// "server". Each may be empty.
func (e *Editor) Filter(version, state, to string) error {
	f, err := e.filterOf(version, state, to)
	if err != nil {
		return err
	}
	refused := e.refused
	e.beginStep()
	e.search.filter, e.search.pinned = f, nil
	e.input = newInput()
	e.show(e.wire)
	if refused.control == bytesBox && strings.HasPrefix(strings.TrimSpace(refused.text), "{") {
		return e.Paste(refused.text) // JSON may have lacked only the version
	}
	return nil
}

func (e *Editor) filterOf(version, state, to string) (f filter, err error) {
	f.to = to
	if to != "" && !slices.Contains(receivers[:], to) {
		return f, fmt.Errorf("a packet goes to client or server, not to %q", clip(to))
	}
	if state != "" {
		f.state = e.protocol.FindState(state)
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
		version = strconv.Itoa(f.version.Number)
	}
	if f.state != nil {
		state = f.state.Name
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

// versions lists those that pass, newest first.
func (f filter) versions(p *model.Protocol) []*model.Version {
	if f.version != nil {
		return []*model.Version{f.version}
	}
	versions := slices.Clone(p.Versions)
	slices.Reverse(versions)
	return versions
}

// scopes lists the states and directions that pass, in the newest version that does.
func (f filter) scopes(p *model.Protocol) (scopes []codec.Scope) {
	version := f.versions(p)[0]
	for _, state := range p.States {
		for to, receiver := range receivers {
			if (f.state == nil || f.state == state) && (f.to == "" || f.to == receiver) {
				scopes = append(scopes, codec.Scope{Version: version, State: state, To: model.Direction(to)})
			}
		}
	}
	return scopes
}

// scopeFor finds the scope of a packet that is given as JSON.
func (e *Editor) scopeFor(json string) (codec.Scope, error) {
	if e.home != nil || e.packet() != nil && e.scratch.SetJSON(e.scope, json) == nil {
		return e.scope, nil
	}
	scopes := e.search.filter.scopes(e.protocol)
	if len(scopes) == 1 {
		return scopes[0], nil
	}
	scopes = slices.DeleteFunc(scopes, func(s codec.Scope) bool { return e.scratch.SetJSON(s, json) != nil })
	if len(scopes) != 1 {
		return codec.Scope{}, errors.New("choose the version, state and direction that the JSON is for")
	}
	return scopes[0], nil
}
