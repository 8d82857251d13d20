package resolve

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// UsualLender is the protocol whose versions runs_on names, unless uses names another.
// The advice on a protocol's mistakes may speak of it, even if that uses none.
const UsualLender = "java"

// lenderName is empty if the protocol borrows nothing.
func (m *manifest) lenderName() string {
	if m.RunsOn != "" || slices.ContainsFunc(m.Versions, func(v versionEntry) bool { return v.RunsOn != "" }) {
		return cmp.Or(m.Uses, UsualLender)
	}
	return m.Uses
}

// Uses returns the name of the protocol whose types one borrows, or "".
func Uses(in Input) string {
	var m manifest
	if in.Manifest != nil {
		in.Manifest.DecodeTOML(&m) // its mistakes are reported when the protocol is resolved
	}
	return m.lenderName()
}

// findGames finds the lender, and puts each version on the newest game that it runs on.
func (r *resolver) findGames() {
	name := r.manifest.lenderName()
	if name == "" {
		return
	}
	r.lender = r.findLender(name)
	if r.lender == nil {
		r.lostType = true
		return
	}
	r.protocol.Uses = r.lender.protocol
	r.runsOn, r.games = make([][]*model.Version, len(r.versions)), make([]*model.Version, len(r.versions))
	games := r.readRunsOn(r.manifest.RunsOn)
	for v := range r.versions {
		// Like a line with a marker, each holds until the next.
		if len(r.manifest.Versions) == len(r.versions) && r.manifest.Versions[v].RunsOn != "" {
			games = r.readRunsOn(r.manifest.Versions[v].RunsOn)
		}
		if len(games) > 0 {
			r.runsOn[v], r.games[v] = games, games[len(games)-1]
		}
	}
}

func (r *resolver) findLender(name string) *Lender {
	at := r.manifest.find("runs_on")
	if r.manifest.Uses != "" {
		at = r.manifest.findString(name)
	}
	if name == r.protocol.Name {
		r.errorf(at, "protocol %s cannot use its own types", name).suggest("uses names another protocol, and runs_on the versions of that")
		return nil
	}
	var lender *Lender
	if r.lenders != nil {
		lender = r.lenders(name)
	}
	switch {
	case lender == nil:
		r.errorf(at, "there is no protocol %q to use", name).suggest(`name a folder of definitions/ in lower case, or a bundled protocol such as "java"`)
	case lender.protocol == nil:
		r.errorf(at, "the types of %s cannot be used, because %s", name, lender.refusal)
	default:
		return lender
	}
	return nil
}

// readRunsOn reads a text such as "1.16.5, 1.20..1.21.4".
func (r *resolver) readRunsOn(text string) (games []*model.Version) {
	if text == "" {
		return nil
	}
	game := r.lender.protocol
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "..")
		if !isRange {
			to = from
		}
		first, last := r.gameVersion(from, text), r.gameVersion(to, text)
		switch {
		case first == nil || last == nil:
			r.lostType = true
		case first.Index > last.Index:
			r.errorf(r.manifest.findString(text), "the range %s holds no version", strings.TrimSpace(part)).suggest("put the older version first")
			r.lostType = true
		default:
			games = append(games, game.Versions[first.Index:last.Index+1]...)
		}
	}
	slices.SortFunc(games, byIndex)
	return slices.Compact(games)
}

func byIndex(a, b *model.Version) int { return a.Index - b.Index }

func (r *resolver) gameVersion(name, within string) *model.Version {
	game := r.lender.protocol
	name = strings.TrimSpace(name)
	v, err := game.FindVersion(name)
	if unknown, is := errors.AsType[*model.VersionError](err); is {
		advice := unknown.Hint
		if name == "" || strings.ContainsAny(name, "-–+<>=*x ") {
			advice = `write one version, a range or a list, as in "1.16.5, 1.20..1.21.4" or "1.21..latest"`
		}
		r.errorf(r.manifest.findString(within), "%s has no version %q", game.Title, name).suggest(advice)
	}
	return v
}

func releaseOf(v *model.Version) string {
	if len(v.Names) == 0 {
		return v.Key()
	}
	return v.Names[len(v.Names)-1]
}

// resolveVariants resolves the protocol again for each run of game versions on which it
// differs from the main one, and returns its mistakes with those that only a variant has.
func (r *resolver) resolveVariants(in Input) []source.Diagnostic {
	if r.lender == nil || !r.usable() {
		return r.mistakes
	}
	main, mistakes := r.protocol, r.mistakes
	for _, run := range r.gameRuns() {
		needed := false
		for v, version := range r.versions {
			if shared := intersect(r.runsOn[v], run); len(shared) > 0 {
				version.Game = &model.Game{Versions: shared, Protocol: main}
				version.Games = append(version.Games, version.Game)
				needed = needed || version.Game.Newest() != r.games[v]
			}
		}
		if needed {
			main.Variants = append(main.Variants, &model.Protocol{Name: main.Name + "@" + run[0].Key(), VariantOf: main})
			r.assign(main.Variants[len(main.Variants)-1], run)
		}
	}
	inVariants := make([][]source.Diagnostic, len(main.Variants))
	var group sync.WaitGroup
	for i, variant := range main.Variants {
		group.Go(func() { inVariants[i] = r.resolveVariant(in, variant) })
	}
	group.Wait()
	for _, found := range slices.Concat(inVariants...) {
		samePlace := func(d source.Diagnostic) bool { return d.File == found.File && d.Line == found.Line }
		// What is only odd on one game, such as a condition that cannot hold there, has its use on another.
		if !found.Tolerable && !slices.ContainsFunc(mistakes, samePlace) {
			mistakes = append(mistakes, found)
		}
	}
	return source.Sort(mistakes)
}

// assign gives a variant the games of a run, apart from those that the main protocol has.
func (r *resolver) assign(variant *model.Protocol, run []*model.Version) {
	for v, version := range r.versions {
		if version.Game != nil && slices.Contains(run, version.Game.Newest()) && version.Game.Newest() != r.games[v] {
			version.Game.Protocol = variant
		}
	}
}

func intersect(a, b []*model.Version) []*model.Version {
	return slices.DeleteFunc(slices.Clone(a), func(v *model.Version) bool { return !slices.Contains(b, v) })
}

// resolveVariant puts each version on the variant's game or, if it does not run on that, the nearest.
func (r *resolver) resolveVariant(in Input, variant *model.Protocol) []source.Diagnostic {
	var aim *model.Version
	for _, version := range r.versions {
		if i := slices.IndexFunc(version.Games, func(g *model.Game) bool { return g.Protocol == variant }); i >= 0 {
			aim = version.Games[i].Newest()
		}
	}
	other := parse(in, syntax.Parse)
	other.protocol.Name, other.protocol.VariantOf = variant.Name, variant.VariantOf
	*variant, other.protocol = *other.protocol, variant
	for v, version := range r.versions {
		if version.Game == nil {
			continue
		}
		game := version.Game
		if i := slices.IndexFunc(version.Games, func(g *model.Game) bool { return g.Protocol == variant || g.Newest().Index >= aim.Index }); i >= 0 {
			game = version.Games[i]
		}
		other.games[v], other.versions[v].Game, other.versions[v].Games = game.Newest(), game, version.Games
	}
	return other.run(in.Dir, (*resolver).publishAll)
}

// gameRuns splits the game versions that any version runs on where something borrowed changes.
func (r *resolver) gameRuns() (runs [][]*model.Version) {
	games := slices.Concat(r.runsOn...)
	slices.SortFunc(games, byIndex)
	var last []any
	for i, game := range slices.Compact(games) {
		now := r.borrowedIn(game)
		if i == 0 || !slices.Equal(now, last) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1], last = append(runs[len(runs)-1], game), now
	}
	return runs
}

// borrowedIn lists what the protocol takes from a game version: the fingerprints
// of types, and the listings of the registries whose IDs they hold.
func (r *resolver) borrowedIn(game *model.Version) (parts []any) {
	registries := slices.Clone(r.namedRegistries)
	for _, name := range r.namedTypes {
		theirs := r.lender.types[name].typ
		switch {
		case r.borrowed[name].typ.In == nil: // the word was something else, such as a member
		case theirs.In[game.Index] == nil:
			parts = append(parts, nil)
		default:
			parts = append(parts, theirs.In[game.Index].Fingerprint)
			registries = append(registries, theirs.In[game.Index].RegistryNames()...)
		}
	}
	for _, registry := range r.lender.protocol.Registries.All() {
		if slices.Contains(registries, registry.Name) {
			parts = append(parts, registry.In[game.Index])
		}
	}
	return parts
}

// withoutLendersFlaws drops what seems amiss in borrowed lines only because
// the protocol runs on few of the versions that they were written for.
func (r *resolver) withoutLendersFlaws() []source.Diagnostic {
	return slices.DeleteFunc(r.mistakes, func(d source.Diagnostic) bool { return d.Tolerable && r.lender != nil && r.lender.files[d.File] })
}
