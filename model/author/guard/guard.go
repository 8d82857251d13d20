// Package guard finds the edits to a protocol that would rewrite its past.
//
// One definition covers every version, so a line without a marker holds in all
// of them. Someone who changes a field's type for the next release, and forgets
// the marker, has changed it for every release that is already out. The result
// is a valid protocol, and only the definitions as they were can tell that it
// is wrong.
//
// The guard compares each released version with itself, before and after the
// edit. It looks at bytes and IDs alone. Descriptions, names and limits may
// change, and so may the way that fields are grouped into types.
package guard

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
)

// Check returns what the edited protocol would change in the released one's
// versions. The manifest is the name of its protocol.toml, whether or not that exists.
func Check(released, edited *model.Protocol, manifest string) []source.Diagnostic {
	g := &guard{released: released, edited: edited, manifest: model.Origin{File: manifest, Line: 1, Column: 1}, next: "N"}
	g.findNextVersion()
	for _, before := range released.Versions {
		after, err := edited.FindVersion(before.Key())
		g.version = before
		if err != nil {
			g.report(finding{about: before.Key(), at: g.manifest, what: "this protocol would lose", advice: "keep its line in versions"})
			continue
		}
		g.games(before, after)
	}
	return g.diagnostics()
}

// games compares a version on each game that it ran on and still does. To run on more
// of them, or on fewer, changes no byte. One that keeps none is compared as it stands.
func (g *guard) games(before, after *model.Version) {
	keptAny := false
	for _, old := range before.Games {
		for _, now := range after.Games {
			if !shareAVersion(old, now) {
				continue
			}
			keptAny = true
			on := &guard{released: old.Protocol, edited: now.Protocol, manifest: g.manifest, next: g.next, version: before}
			on.compare(old.Protocol.Versions[before.Index], now.Protocol.Versions[after.Index])
			g.report(on.findings...)
		}
	}
	if !keptAny {
		g.compare(before, after)
	}
}

func shareAVersion(a, b *model.Game) bool {
	return slices.ContainsFunc(a.Versions, func(v *model.Version) bool {
		return slices.ContainsFunc(b.Versions, func(other *model.Version) bool { return other.Key() == v.Key() })
	})
}

func (g *guard) compare(before, after *model.Version) {
	g.packets(before, after)
	g.registries(before, after)
	g.legends(before, after)
}

type guard struct {
	released, edited *model.Protocol
	manifest         model.Origin
	next             string // the number of the first new version, or "N" if there is none yet

	version  *model.Version // the released one in hand
	findings []finding
	versions map[finding][]*model.Version
	compared map[[2]*model.Def][]finding
}

// finding is one change, which may touch several versions.
type finding struct {
	about        string // the name by which a correction lets it through
	at           model.Origin
	length       int
	what, advice string
}

func (g *guard) findNextVersion() {
	last, err := g.edited.FindVersion(g.released.Latest().Key())
	if err == nil && last != g.edited.Latest() {
		g.next = g.edited.Versions[last.Index+1].Key()
	}
}

func (g *guard) report(findings ...finding) {
	if g.versions == nil {
		g.versions = map[finding][]*model.Version{}
	}
	for _, f := range findings {
		versions := g.versions[f]
		if versions == nil {
			g.findings = append(g.findings, f)
		}
		if !slices.Contains(versions, g.version) {
			g.versions[f] = append(versions, g.version)
		}
	}
}

// isCorrected reports whether the edit itself says that a change is meant. A
// correction that was released has done its work, and lets nothing more through.
func (g *guard) isCorrected(f finding) bool {
	return slices.ContainsFunc(g.edited.Corrections, func(c model.Correction) bool {
		return c.Of == f.about && !slices.Contains(g.released.Corrections, c)
	})
}

var mentionsNext = regexp.MustCompile(`[(< ]N[), ]`)

func (g *guard) diagnostics() (list []source.Diagnostic) {
	for _, f := range slices.DeleteFunc(g.findings, g.isCorrected) {
		advice := f.advice
		if g.next == "N" && mentionsNext.MatchString(advice) {
			advice += ", where N is the next version"
		}
		advice += fmt.Sprintf("; if the release was described wrongly, add { of = %q, reason = \"…\" } to corrections in protocol.toml", f.about)
		list = append(list, source.ErrorAt(f.at, f.length, "%s %s", f.what, spellVersions(g.versions[f])).Suggest(advice))
	}
	return list
}

// spellVersions names each run of versions: "the released versions 4 to 47 and 109".
func spellVersions(versions []*model.Version) string {
	var runs []string
	for first, last := range model.Runs(versions) {
		switch last.Index - first.Index {
		case 0:
			runs = append(runs, first.Key())
		case 1:
			runs = append(runs, first.Key(), last.Key())
		default:
			runs = append(runs, first.Key()+" to "+last.Key())
		}
	}
	if len(versions) == 1 {
		return "the released version " + runs[0]
	}
	if len(runs) > 1 {
		runs = append(runs[:len(runs)-2], runs[len(runs)-2]+" and "+runs[len(runs)-1])
	}
	return "the released versions " + strings.Join(runs, ", ")
}
