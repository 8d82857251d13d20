package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/diff"
)

// chronicle compares the versions of a protocol. Only the routes that need its
// diffs hold it, so a build is rid of them once those are written.
type chronicle struct {
	site     *Site
	protocol *model.Protocol
	differ   diff.Differ
	sides    memo[sideKey, *fragment]
}

func (s *Site) newChronicle(p *model.Protocol) *chronicle { return &chronicle{site: s, protocol: p} }

// history is a packet or a type through all the versions of its protocol.
type history struct {
	target
	*chronicle
}

func (c *chronicle) histories() []history {
	all := make([]history, 0, len(c.protocol.Packets)+len(c.protocol.Types))
	for _, h := range c.protocol.Packets {
		all = append(all, history{target{packet: h}, c})
	}
	for _, h := range c.protocol.Types {
		all = append(all, history{target{typ: h}, c})
	}
	return all
}

func (c *chronicle) historyOf(e diff.Entry) history {
	return history{target{packet: e.Packet, typ: e.Type}, c}
}

func (h history) compare(from, to *model.Version) diff.Entry {
	if h.packet != nil {
		return h.differ.Packet(h.packet, from, to)
	}
	return h.differ.Type(h.typ, from, to)
}

// def returns its newest layout.
func (h history) def() *model.Def { return h.in(h.newest(h.protocol)) }

// heading is a packet's title, or a type's name as fields spell it.
func (h history) heading() string {
	if h.packet != nil {
		return h.def().Title
	}
	return h.typ.Name
}

// names is what a filter finds it by: all that it was ever called.
func (h history) names() string {
	var names []string
	for def := range h.layouts(h.protocol) {
		names = append(append(names, def.Name, def.Title), def.Aliases...)
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ",")
}

// place is "play clientbound" or "type".
func (h history) place() string {
	if h.packet == nil {
		return "type"
	}
	return strings.ToLower(groupTitle(h.packet.State, h.packet.To))
}

// anchor names it on the pages that list many.
func (h history) anchor() string {
	if h.packet == nil {
		return "types-" + h.typ.Slug
	}
	return strings.ReplaceAll(h.packet.Path(), "/", "-")
}

// href leads to its page in a version, or without one to its history.
func (h history) href(v *model.Version) string { return h.site.href(h.path(h.protocol, v)) }

// idIn spells a packet's ID, and is empty where there is none.
func (h history) idIn(v *model.Version) string {
	if h.packet == nil || h.packet.In[v.Index] == nil {
		return ""
	}
	return packetID(h.packet.In[v.Index])
}

// idChange spells the ID in two versions: once if it is the same.
func (h history) idChange(from, to *model.Version) string {
	a, b := h.idIn(from), h.idIn(to)
	if a == "" || b == "" || a == b {
		return max(a, b)
	}
	return a + " → " + b
}

// era is a run of versions with one layout and one ID.
type era struct {
	diff.Entry                // the step that began it
	before     *model.Version // nil for the era in which the history begins
	versions   []*model.Version
}

// eras lists them oldest first, from the first version that has the packet or type.
func (h history) eras() []era {
	var eras []era
	for i, v := range h.protocol.Versions {
		next := era{versions: []*model.Version{v}}
		if i > 0 {
			next.before = h.protocol.Versions[i-1]
		}
		next.Entry = h.compare(next.before, v)
		if next.Status != diff.Same || len(next.Notes) > 0 {
			eras = append(eras, next)
		} else if len(eras) > 0 {
			last := &eras[len(eras)-1]
			last.versions = append(last.versions, v)
		}
	}
	return eras
}

func (e era) first() *model.Version { return e.versions[0] }
func (e era) last() *model.Version  { return e.versions[len(e.versions)-1] }
func (e era) anchor() string        { return stepAnchor(e.first()) }

// label names the era's first and last release.
func (e era) label() string {
	first, _ := releaseEnds(e.first())
	if _, last := releaseEnds(e.last()); last != first {
		return first + "–" + last
	}
	return first
}

func releaseEnds(v *model.Version) (first, last string) {
	if len(v.Names) == 0 {
		return v.Label(), v.Label()
	}
	return v.Names[0], v.Names[len(v.Names)-1]
}

// numberedLabel tells apart versions that share a release name: "1.20.2 (764)".
func numberedLabel(v *model.Version) string {
	if len(v.Names) == 0 {
		return v.Label()
	}
	return v.Label() + " (" + strconv.Itoa(v.Number) + ")"
}

// statusLook is how each status is marked, by a sign as well as a colour.
var statusLook = [...]struct{ sign, words string }{
	diff.Same:        {"·", "Same layout"},
	diff.Changed:     {"~", "Layout changed"},
	diff.Noted:       {"!", "Same layout, with a note"},
	diff.New:         {"+", "Added"},
	diff.Gone:        {"−", "Removed"},
	diff.ThroughType: {"≈", "Changed through a shared type"},
	diff.NewID:       {"#", "New ID"},
}

func (e era) words() string {
	if e.before == nil {
		return "In the first version"
	}
	return statusLook[e.Status].words
}

// latestChange returns the newest era that did more than renumber.
func latestChange(eras []era) era {
	for _, e := range slices.Backward(eras) {
		if e.Status != diff.NewID && e.Status != diff.Same {
			return e
		}
	}
	return eras[0]
}

// preview is what a pasted link says in chat.
func (h history) preview(eras []era) string {
	e := latestChange(eras)
	text := "Every change to " + h.heading() + " (" + h.place() + ") in " + h.protocol.Title + ". "
	switch e.Status {
	case diff.Gone:
		return text + "Removed in " + numberedLabel(e.first()) + "."
	case diff.New:
		return text + "The layout is unchanged since " + numberedLabel(e.first()) + "."
	default:
		return text + "Last changed in " + numberedLabel(e.first()) + ": " + cmp.Or(e.Summary(), "see the note") + "."
	}
}
