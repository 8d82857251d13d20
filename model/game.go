package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A mod writes an item stack as the game does, so one version of the mod has other
// bytes on each version of the game. The model has no second axis for that. Instead the
// whole protocol is resolved again for each run of game versions in which the types
// and registries that it borrows stay the same, and each result is a [Protocol] like
// any other. In the main one, every version is on the newest game that it runs on.

// Game is the game versions on which one version of a mod has the same bytes.
type Game struct {
	Versions []*Version // of Protocol.Uses; oldest first, and never empty
	Protocol *Protocol  // the main protocol, or the variant, that has those bytes
}

// Newest returns the last of the game versions.
func (g *Game) Newest() *Version { return g.Versions[len(g.Versions)-1] }

// Label names the game's releases: "1.20.2–1.20.4".
func (g *Game) Label() string { return spellRuns(g.Versions) }

// RunsOn names all the releases of the game that a version of a mod runs on.
func (v *Version) RunsOn() string {
	var all []*Version
	for _, g := range v.Games {
		all = append(all, g.Versions...)
	}
	return spellRuns(all)
}

func spellRuns(versions []*Version) string {
	var runs []string
	for first, last := range Runs(versions) {
		from, _, _ := strings.Cut(first.Label(), "–")
		to := last.Key()
		if len(last.Names) > 0 {
			to = last.Names[len(last.Names)-1]
		}
		runs = append(runs, strings.Join(slices.Compact([]string{from, to}), "–"))
	}
	return strings.Join(runs, ", ")
}

// Main returns the protocol of which p is a variant, or else p.
func (p *Protocol) Main() *Protocol { return cmp.Or(p.VariantOf, p) }

// GameOn returns the game of a version that holds the game version with a key, or nil.
func (v *Version) GameOn(key string) *Game {
	for _, g := range v.Games {
		if slices.ContainsFunc(g.Versions, func(other *Version) bool { return other.Key() == key }) {
			return g
		}
	}
	return nil
}

// OnEachGame returns the version as it is on each of its games, newest first, or else itself.
func (v *Version) OnEachGame() (all []*Version) {
	for _, g := range slices.Backward(v.Games) {
		all = append(all, g.Protocol.Versions[v.Index])
	}
	if all == nil {
		return []*Version{v}
	}
	return all
}

// OnGame returns the protocol in which a version is as on the game version that a text selects.
func (p *Protocol) OnGame(v *Version, text string) (*Protocol, error) {
	if v.Game == nil {
		return nil, fmt.Errorf("%s %s does not say which versions of the game it runs on", p.Name, v.Key())
	}
	wanted, err := p.Uses.FindVersion(text)
	if err != nil {
		return nil, err
	}
	game := v.GameOn(wanted.Key())
	if game == nil {
		return nil, fmt.Errorf("%s %s runs on %s, not on %s", p.Name, v.Key(), v.RunsOn(), text)
	}
	return game.Protocol, nil
}

// RunsOn names the releases of the game that a variant stands for.
func (p *Protocol) RunsOn() string {
	var all []*Version
	for _, v := range p.Versions {
		if v.Game != nil && v.Game.Protocol == p {
			all = append(all, v.Game.Versions...)
		}
	}
	slices.SortFunc(all, func(a, b *Version) int { return a.Index - b.Index })
	return spellRuns(slices.Compact(all))
}

// Reach lists a layout and all that it uses, however deep, each once.
func (d *Def) Reach() []*Def {
	all, seen := []*Def{d}, map[*Def]bool{d: true}
	for i := 0; i < len(all); i++ {
		for _, used := range all[i].Uses {
			if !seen[used] {
				seen[used], all = true, append(all, used)
			}
		}
	}
	return all
}

// RegistryNames lists what follows "of" in all that a layout reaches, in order and each once.
func (d *Def) RegistryNames() (names []string) {
	for _, def := range d.Reach() {
		Walk(def, func(t *Type) bool {
			if t.Of.Registry != "" {
				names = append(names, t.Of.Registry)
			}
			return t.Kind != KindNamed
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}
