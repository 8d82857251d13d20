package addversion

import (
	"cmp"
	"errors"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/author/ties"
	"mcpdoc/model/resolve"
)

// EnumChange is what a new version does to an enum whose tags are the IDs of a registry.
type EnumChange struct {
	Enum, Registry string
	Unchecked      bool  // no report has the registry, so the members keep their tags
	Obstacle       error // why the enum is left as it was, though it no longer fits

	Added      []string
	Renumbered int
	Gone       []string
	Unknown    []string // the members that are left for the author to give their fields
}

// updateEnums has each enum follow its registry into the latest version. One that
// cannot is left alone, for the author to mend once the version is there.
func updateEnums(in resolve.Input, request Request) (resolve.Input, []EnumChange) {
	protocol, _ := resolve.Protocol(in) // it has just been verified
	var changes []EnumChange
	for _, enum := range ties.Enums(protocol) {
		def := latestOf(protocol, enum.Name)
		if ties.Registry(def) == "" {
			continue
		}
		change := EnumChange{Enum: def.Key, Registry: ties.Registry(def)}
		if ties.Table(def, protocol.Latest()) == nil {
			change.Unchecked = isUnknown(protocol, change.Registry)
		} else if edited, changed := carry(in, request, protocol, &change); changed {
			after, err := resolveCarried(edited, enum.Name)
			if err == nil {
				in, protocol = edited, after
			}
			change.Obstacle = err
		}
		if change.Unchecked || change.Obstacle != nil || change.Renumbered+len(change.Added)+len(change.Gone)+len(change.Unknown) > 0 {
			changes = append(changes, change)
		}
	}
	return in, changes
}

func isUnknown(p *model.Protocol, name string) bool {
	registry := p.Registries.Find(name)
	return registry != nil && registry.In[p.Latest().Index] != nil && registry.In[p.Latest().Index].Unknown.Value != ""
}

func historyOf(p *model.Protocol, name string) *model.TypeHistory {
	return p.Types[slices.IndexFunc(p.Types, func(h *model.TypeHistory) bool { return h.Name == name })]
}

func latestOf(p *model.Protocol, name string) *model.Def {
	return historyOf(p, name).In[p.Latest().Index]
}

// resolveCarried fails unless the edited files resolve, and an enum agrees with its registry.
func resolveCarried(in resolve.Input, enum string) (*model.Protocol, error) {
	p, mistakes := resolve.Protocol(in)
	for _, mistake := range mistakes {
		if !mistake.Tolerable {
			return nil, errors.New(mistake.Message)
		}
	}
	if _, found := ties.Follow(historyOf(p, enum), p.Versions); found != nil {
		return nil, errors.New(found.Message)
	}
	return p, nil
}

// seat is a tag of an enum in the new version.
type seat struct {
	tag    int64
	member *model.Member // nil if the entry is new
	entry  string
}

// carry edits the members of an enum, and fills in what that changes.
func carry(in resolve.Input, request Request, p *model.Protocol, change *EnumChange) (edited resolve.Input, changed bool) {
	enum, def := historyOf(p, change.Enum), latestOf(p, change.Enum)
	tie, found := ties.Follow(enum, p.Versions[:p.Latest().Index])
	if found != nil {
		change.Obstacle = errors.New(found.Message + " in version " + found.Version.Key())
		return in, false
	}
	seats, gone := seating(tie, def, ties.Table(def, p.Latest()))
	for _, m := range gone {
		change.Gone = append(change.Gone, m.Key)
	}
	changed = len(gone) > 0
	for _, s := range seats {
		if s.member != nil && s.member.Value != s.tag {
			change.Renumbered++
		}
		changed = changed || s.member == nil || s.member.Value != s.tag
	}
	if !changed {
		return in, false
	}
	e := newEditor(in, request)
	e.reseat(def, seats, change)
	return e.edited(), true
}

// seating lists the tags of the new version in order, and the members that have none in it.
func seating(tie *ties.Tie, def *model.Def, table *model.Table) (seats []seat, gone []*model.Member) {
	offset, taken := def.Base.IDs().Offset, map[int64]bool{}
	for _, s := range tie.Standings(def, table) {
		tag := s.Tag
		if s.Entry == nil { // it may keep a tag that is no ID, such as -1 for none
			tag = s.Member.Value
		}
		if s.Lost != "" || taken[tag] || s.Entry == nil && table.At(tag-offset) != nil {
			gone = append(gone, s.Member)
			continue
		}
		seats, taken[tag] = append(seats, seat{tag: tag, member: s.Member}), true
	}
	if tie.Whole {
		for id, name := range table.All() {
			if !taken[id+offset] {
				seats = append(seats, seat{tag: id + offset, entry: name})
			}
		}
	}
	slices.SortFunc(seats, func(a, b seat) int { return cmp.Compare(a.tag, b.tag) })
	return seats, gone
}
