package ties

import (
	"fmt"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/source"
)

// Disagreement is the first place at which an enum departs from its registry. The
// members after it are then likely to be wrong too, for the same reason.
type Disagreement struct {
	Version         *model.Version
	Member          *model.Member // that which is wrong, or which stands where one is missing
	Message, Advice string
}

// Check reports each of a protocol's own enums that disagrees with its registry, once.
// The protocol may be nil. The diagnostics are yet to be quoted.
func Check(p *model.Protocol) (problems []source.Diagnostic) {
	if p == nil {
		return nil
	}
	reported := map[string]bool{}
	for _, onGame := range append([]*model.Protocol{p}, p.Variants...) {
		for _, enum := range Enums(onGame) {
			_, found := Follow(enum, onGame.Versions)
			if found == nil || reported[enum.Name] {
				continue
			}
			reported[enum.Name] = true
			problem := source.ErrorAt(found.Member.Declared, len(found.Member.Key), "%s in version %s", found.Message, versionName(found.Version, onGame))
			problems = append(problems, problem.Suggest(found.Advice))
		}
	}
	return problems
}

func versionName(v *model.Version, of *model.Protocol) string {
	if of.VariantOf == nil || v.Game == nil {
		return v.Key()
	}
	return v.Key() + " on " + v.Game.Label()
}

// Enums lists a protocol's own types whose tags are the IDs of a registry in some version.
func Enums(p *model.Protocol) (enums []*model.TypeHistory) {
	for _, h := range p.Types {
		if !h.Borrowed && slices.ContainsFunc(h.In, func(def *model.Def) bool { return Registry(def) != "" }) {
			enums = append(enums, h)
		}
	}
	return enums
}

// disagreement prefers an entry that lacks its member to the members that this has shifted.
func (t *Tie) disagreement(def *model.Def, table *model.Table, standings []Standing) *Disagreement {
	wrong := slices.IndexFunc(standings, func(s Standing) bool { return s.Lost != "" || s.Entry != nil && s.Tag != s.Member.Value })
	tag, name := t.firstUnclaimed(def, table, standings)
	if name != "" && (wrong < 0 || standings[wrong].Lost == "" && tag <= standings[wrong].Member.Value) {
		after := slices.IndexFunc(standings, func(s Standing) bool { return s.Member.Value >= tag })
		if after < 0 {
			after = len(standings) - 1
		}
		return &Disagreement{
			Member:  standings[after].Member,
			Message: fmt.Sprintf("%s has no member for %s, whose tag is %d", def.Key, name, tag),
			Advice:  "add one in its place; if its fields are not known, put !unknown and the reason under it",
		}
	}
	if wrong < 0 {
		return nil
	}
	s := standings[wrong]
	found := &Disagreement{Member: s.Member}
	if s.Lost != "" {
		found.Message = fmt.Sprintf("%s.%s stands for %s, which %s no longer has", def.Key, s.Member.Key, s.Lost, table.Registry)
		found.Advice = "end the member with a marker or, if the entry was only renamed, give that a !was"
		return found
	}
	found.Message = fmt.Sprintf("%s.%s has the tag %d, but that of %s is %d", def.Key, s.Member.Key, s.Member.Value, s.Entry.Name, s.Tag)
	found.Advice = "give the members the order and the markers of the entries of " + table.Registry
	return found
}

// firstUnclaimed returns an entry that has no member, in an enum that had one for
// each and has no catch-all. The name is "" if there is none.
func (t *Tie) firstUnclaimed(def *model.Def, table *model.Table, standings []Standing) (tag int64, name string) {
	if !t.Whole || len(standings) == 0 || hasCatchAll(def) {
		return 0, ""
	}
	claimed := make(map[int64]bool, len(standings))
	for _, s := range standings {
		if s.Entry != nil {
			claimed[s.Tag] = true
		} else {
			claimed[s.Member.Value] = true
		}
	}
	offset := def.Base.IDs().Offset
	for id, name := range table.All() {
		if !claimed[id+offset] {
			return id + offset, name
		}
	}
	return 0, ""
}
