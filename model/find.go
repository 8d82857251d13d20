package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// FindVersion returns the version that a protocol number, a release name or
// "latest" selects. A name that several versions share selects the newest, and a
// number that revisions share the version that brought it. A release may be
// spelled as logs have it: "v1.20.1", "mc1.20.1" or "1.20.1-R0.1-SNAPSHOT".
func (p *Protocol) FindVersion(text string) (*Version, error) {
	if text == "latest" {
		return p.Latest(), nil
	}
	plain := plainRelease(text)
	if v := cmp.Or(p.versionCalled(text), p.versionCalled(plain), p.versionCalled(withoutZeroPatch(plain))); v != nil {
		return v, nil
	}
	_, err := strconv.Atoi(plain)
	isNumber := err == nil
	below, above := p.around(plain, isNumber)
	if isNumber && !p.Listed && below != nil {
		return below, nil
	}
	var nearest []string
	for _, v := range []*Version{below, above} {
		if v != nil && len(v.Names) > 0 && v.Revision == "" {
			nearest = append(nearest, strconv.Itoa(v.Number)+" ("+v.Label()+")")
		} else if v != nil {
			nearest = append(nearest, v.Key())
		}
	}
	hint := "the latest is " + p.Latest().Key()
	if len(nearest) > 0 {
		hint = "nearest: " + strings.Join(nearest, " and ")
	}
	return nil, &VersionError{p.Name, text, hint}
}

func (p *Protocol) versionCalled(text string) *Version {
	if number, err := strconv.Atoi(text); err == nil {
		if i := slices.IndexFunc(p.Versions, func(v *Version) bool { return v.Number == number }); i >= 0 {
			return p.Versions[i]
		}
	}
	for _, v := range slices.Backward(p.Versions) {
		if slices.Contains(v.Names, text) {
			return v
		}
	}
	return nil
}

// VersionError says that a protocol lacks a version, and which are near it.
type VersionError struct{ Protocol, Version, Hint string }

func (e *VersionError) Error() string {
	return e.Protocol + " has no version " + strconv.Quote(e.Version) + "; " + e.Hint
}

// around finds the versions on either side of an unknown number or name.
func (p *Protocol) around(text string, isNumber bool) (below, above *Version) {
	wanted := dotted(text)
	var low, high []int
	for _, v := range p.Versions {
		names := v.Names
		if isNumber {
			names = []string{strconv.Itoa(v.Number)}
		}
		for _, name := range names {
			parts := dotted(name)
			switch order := slices.Compare(parts, wanted); {
			case len(parts) == 0 || len(wanted) == 0:
			case order <= 0 && (below == nil || slices.Compare(parts, low) > 0):
				below, low = v, parts
			case order > 0 && (above == nil || slices.Compare(parts, high) < 0):
				above, high = v, parts
			}
		}
	}
	if above == below {
		above = nil
	}
	return below, above
}

// dotted reads the leading numbers of a name such as "1.20.4".
func dotted(name string) (parts []int) {
	for part := range strings.SplitSeq(name, ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			break
		}
		parts = append(parts, n)
	}
	return parts
}

// FindState returns the state with a name or a plugin channel, or nil.
func (p *Protocol) FindState(name string) *State {
	for _, s := range p.States {
		if s.Name == name && !s.Single || s.Channel != "" && s.Channel == name {
			return s
		}
	}
	return nil
}

// FindPackets returns the packets that a name selects, as [Fold] reads it. The
// name may be led by a state, a direction or both: "play/clientbound/keep-alive".
// Declared names win over former names, titles and aliases.
//
// With a filter, only the packets that it accepts take part.
func (p *Protocol) FindPackets(name string, filter func(*PacketHistory) bool) []*PacketHistory {
	// A name may hold a slash of its own, as Mojang's "debug/event" does.
	var scope []string
	for {
		head, rest, found := strings.Cut(name, "/")
		isState := slices.ContainsFunc(p.States, func(s *State) bool { return s.Name == head })
		if !found || !isState && head != Clientbound.String() && head != Serverbound.String() {
			break
		}
		scope, name = append(scope, head), rest
	}
	wanted := Fold(name)
	matching := func(matches func(*PacketHistory) bool) (found []*PacketHistory) {
		for _, h := range p.Packets {
			outside := slices.ContainsFunc(scope, func(s string) bool { return s != h.State.Name && s != h.To.String() })
			if !outside && (filter == nil || filter(h)) && matches(h) {
				found = append(found, h)
			}
		}
		return found
	}
	isWanted := func(name string) bool { return Fold(name) == wanted }
	if named := matching(func(h *PacketHistory) bool { return isWanted(h.Name) }); len(named) > 0 {
		return named
	}
	return matching(func(h *PacketHistory) bool { return slices.ContainsFunc(h.OtherNames(), isWanted) })
}

// OtherNames lists the packet's names, titles, aliases and own channels in all
// versions, apart from its declared name.
func (h *PacketHistory) OtherNames() []string {
	var names []string
	if h.State.Single {
		names = h.Channels()
	}
	var last *Def
	for _, packet := range h.In {
		if packet == nil || packet.Def == last {
			continue
		}
		last = packet.Def
		for _, name := range append([]string{last.Name, last.Title}, last.Aliases...) {
			if name != h.Name && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// FindType returns the type with a declared name or a slug, or nil.
func (p *Protocol) FindType(name string) *TypeHistory {
	i, found := slices.BinarySearchFunc(p.Types, Slug(name), func(h *TypeHistory, slug string) int {
		return cmp.Compare(h.Slug, slug)
	})
	if !found {
		return nil
	}
	return p.Types[i]
}
