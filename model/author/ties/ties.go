// Package ties keeps an enum and the registry of its tags in step.
//
// An enum such as "Particle -> Enum[VInt of particle_type]" numbers its members
// by itself, so a change to the registry alone would leave it reading every later
// tag as the wrong member. Nothing in the text says which entry a member stands
// for. Most are named after theirs. One with a name of its own takes the entry that
// has its tag when it first appears, and must stay with that. So a [Tie] is worked
// out by following the enum through the versions.
package ties

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"mcpdoc/model"
)

// Tie is what the versions so far have shown of an enum's members and their entries.
type Tie struct {
	// Whole is set if each ID had a member when the registry was last known, and
	// no catch-all stood by for more.
	Whole bool

	held     map[string]holding // by the member's Key
	spelling map[string]string  // remembers the results of spell
}

// holding is the entry that a member last stood for.
type holding struct {
	key, properties string
	by              model.Origin // the member's line
}

// Standing is where a member belongs in one version.
type Standing struct {
	Member *model.Member
	// Entry is nil if the member stands for none. Otherwise Tag is the value that its ID gives.
	Entry *model.Entry
	Tag   int64
	// Lost names the entry that the member stood for, if that is gone.
	Lost string
}

// Registry returns the name of the registry whose IDs are the tags of a type, or "".
func Registry(def *model.Def) string {
	if def == nil || def.Form != model.Enum {
		return ""
	}
	return def.Base.IDs().Registry
}

// Table returns the entries of an enum's registry in a version. It is nil for
// any other type, and where they are not known.
func Table(def *model.Def, v *model.Version) *model.Table {
	if Registry(def) == "" {
		return nil
	}
	table, _ := v.Registries.Table(Registry(def), v)
	return table
}

// Follow takes an enum through some versions, oldest first. It stops at the first
// in which the enum and its registry disagree, and says how.
func Follow(enum *model.TypeHistory, versions []*model.Version) (*Tie, *Disagreement) {
	tie := &Tie{held: map[string]holding{}, spelling: map[string]string{}}
	var lastDef *model.Def
	var lastTable *model.Table
	for _, v := range versions {
		def := enum.In[v.Index]
		table := Table(def, v)
		if table == nil || def == lastDef && table == lastTable {
			continue
		}
		lastDef, lastTable = def, table
		standings := tie.Standings(def, table)
		if found := tie.disagreement(def, table, standings); found != nil {
			found.Version = v
			return tie, found
		}
		tie.remember(def, table, standings)
	}
	return tie, nil
}

// Standings finds the entries of an enum's members by their names and their past, in
// the version after those followed. It leaves out a catch-all, which has no tag.
func (t *Tie) Standings(def *model.Def, table *model.Table) (standings []Standing) {
	offset := def.Base.IDs().Offset
	for _, m := range slices.Concat(def.Members, def.Unknown) {
		if m.CatchAll {
			continue
		}
		s := Standing{Member: m}
		id, found := t.idOf(m, m.Value-offset, table)
		if found {
			s.Entry, s.Tag = table.At(id), id+offset
		} else if before := t.held[m.Key]; before.by == m.Declared {
			s.Lost = before.key + before.properties
		}
		standings = append(standings, s)
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Compare(a.Member.Value, b.Member.Value) })
	return standings
}

// idOf returns the ID of a member's entry, given the one that its tag says.
func (t *Tie) idOf(m *model.Member, said int64, table *model.Table) (id int64, found bool) {
	if entry := table.At(said); entry != nil && t.isNamedAfter(m, entry) && !t.hasMoved(m, said, table) {
		return said, true
	}
	if id, found := t.formerID(m, table); found {
		return id, true
	}
	for i := range table.Entries {
		if t.isNamedAfter(m, &table.Entries[i]) {
			return table.Entries[i].ID, true
		}
	}
	return 0, false
}

// hasMoved reports whether a line that nobody has touched has lost the ID of its entry,
// which the name alone cannot tell where several entries or states fit it.
func (t *Tie) hasMoved(m *model.Member, said int64, table *model.Table) bool {
	id, found := t.formerID(m, table)
	return found && id != said && t.held[m.Key].by == m.Declared && t.isNamedAfter(m, table.At(id))
}

// formerID returns the ID that the entry which a member last stood for has now.
func (t *Tie) formerID(m *model.Member, table *model.Table) (id int64, found bool) {
	before, held := t.held[m.Key]
	if !held {
		return 0, false
	}
	entry := table.WithKey(before.key)
	switch {
	case entry == nil:
		return 0, false
	case before.properties == "":
		return entry.ID, true
	}
	id, err := table.ID(entry.Name + before.properties)
	return id, err == nil
}

func (t *Tie) remember(def *model.Def, table *model.Table, standings []Standing) {
	var covered int64
	for _, s := range standings {
		id := s.Member.Value - def.Base.IDs().Offset
		if entry := table.At(id); entry != nil {
			t.held[s.Member.Key] = holding{entry.Key, strings.TrimPrefix(entry.StateName(id), entry.Name), s.Member.Declared}
			covered++
		}
	}
	t.Whole = covered == table.Len() && !hasCatchAll(def)
}

func hasCatchAll(def *model.Def) bool {
	return slices.ContainsFunc(def.Members, func(m *model.Member) bool { return m.CatchAll })
}

func (t *Tie) isNamedAfter(m *model.Member, entry *model.Entry) bool {
	name, key := t.spell(entry.Name), t.spell(entry.Key)
	return name == t.spell(m.Name) || name == t.spell(m.Key) || key == t.spell(m.Key)
}

// spell reduces a name to what a member and its entry share: VillagerVariant and
// minecraft:villager/variant are both "villagervariant".
func (t *Tie) spell(name string) string {
	spelt, known := t.spelling[name]
	if !known {
		spelt = strings.ToLower(strings.Join(Words(name), ""))
		t.spelling[name] = spelt
	}
	return spelt
}

// Words splits an entry's name at its punctuation, and leaves out its namespace.
func Words(name string) []string {
	path := name[strings.IndexByte(name, ':')+1:]
	return strings.FieldsFunc(path, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
