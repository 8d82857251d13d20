package layout

import (
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// gameChoice leads to the same page of a mod on other versions of the game.
type gameChoice struct {
	label, path string
	current     bool
}

// gameChoices is empty for a page on which the game's version has no bearing.
func (l *Layout) gameChoices(pg *Page) []gameChoice {
	p := pg.Protocol
	switch {
	case p == nil || p.Uses == nil:
		return nil
	case pg.Version != nil:
		return l.gamesOfVersion(pg)
	case pg.Subject.IsZero() && !slices.Contains([]string{urls.Compare(p), urls.IDs(p), urls.Workbench(p)}, pg.Path) && p.VariantOf == nil:
		return nil
	case len(p.Main().Variants) == 0 || !pg.Subject.IsZero() && !slices.ContainsFunc(p.Versions, func(v *model.Version) bool { return borrows(p, pg.Subject, v) }):
		return nil
	}
	var choices []gameChoice
	for _, variant := range p.Main().Variants {
		choices = append(choices, gameChoice{variant.RunsOn(), l.pathIn(variant, pg), variant == p})
	}
	return append(choices, gameChoice{"the newest for each version", l.pathIn(p.Main(), pg), p == p.Main()})
}

// gamesOfVersion joins the games on which the page's subject has the same bytes.
func (l *Layout) gamesOfVersion(pg *Page) (choices []gameChoice) {
	v := pg.Version
	if !pg.Subject.IsZero() && !borrows(pg.Protocol, pg.Subject, v) {
		return nil
	}
	var joined model.Game
	var last []any
	for _, game := range v.Games {
		now := l.meaningOn(game, pg)
		if choices == nil || !slices.Equal(now, last) {
			choices, joined.Versions = append(choices, gameChoice{}), nil
		}
		last, joined.Versions = now, append(joined.Versions, game.Versions...)
		choice := &choices[len(choices)-1]
		choice.label, choice.path, choice.current = joined.Label(), l.pathIn(game.Protocol, pg), choice.current || game == v.Game
	}
	return choices
}

// meaningOn is equal for two games if the page would say the same of both.
func (l *Layout) meaningOn(game *model.Game, pg *Page) []any {
	if pg.Subject.IsZero() {
		return []any{game}
	}
	ref, v := l.counterpart(game.Protocol, pg), pg.Version
	if ref.IsZero() || !ref.Has(v) {
		return nil
	}
	var meaning []any
	if ref.Registry == nil {
		meaning = append(meaning, ref.In(v).Fingerprint)
	}
	for _, registry := range borrowedRegistries(game.Protocol, ref, v) {
		meaning = append(meaning, registry.Original.In[game.Newest().Index])
	}
	return meaning
}

// counterpart returns the page's subject in a variant, which may lack it. The two have
// the same versions, so those of either serve to ask about it.
func (l *Layout) counterpart(p *model.Protocol, pg *Page) subject.Ref {
	return l.subjects.Get(p, func() map[string]subject.Ref {
		byPath := map[string]subject.Ref{}
		for _, ref := range subject.All(p) {
			byPath[urls.Below(ref)] = ref
		}
		for _, registry := range p.Registries.All() {
			byPath[urls.Below(subject.OfRegistry(registry))] = subject.OfRegistry(registry)
		}
		return byPath
	})[urls.Below(pg.Subject)]
}

// pathIn is the page's path in a variant or, if that lacks it, the nearest that it has.
func (l *Layout) pathIn(p *model.Protocol, pg *Page) string {
	var ref subject.Ref
	if !pg.Subject.IsZero() {
		ref = l.counterpart(p, pg)
	}
	lacksSubject := !pg.Subject.IsZero() && (ref.IsZero() || pg.Version != nil && !ref.Has(pg.Version))
	lacksRegistries := p.Registries == nil && pg.Version != nil && pg.Path == urls.Registries(pg.Protocol, pg.Version)
	if lacksSubject || lacksRegistries {
		return urls.Version(p, pg.Version)
	}
	return urls.Protocol(p) + strings.TrimPrefix(pg.Path, urls.Protocol(pg.Protocol))
}

// borrows reports whether a subject has a type or an ID of the game in it.
func borrows(p *model.Protocol, ref subject.Ref, v *model.Version) bool {
	isBorrowed := func(def *model.Def) bool { return def.History != nil && def.History.Borrowed }
	return ref.Has(v) && (len(borrowedRegistries(p, ref, v)) > 0 || ref.Registry == nil && slices.ContainsFunc(ref.In(v).Reach(), isBorrowed))
}

func borrowedRegistries(p *model.Protocol, ref subject.Ref, v *model.Version) []*model.Registry {
	held := []*model.Registry{ref.Registry}
	if ref.Registry == nil {
		for _, name := range ref.In(v).RegistryNames() {
			held = append(held, p.Registries.Find(name))
		}
	}
	return slices.DeleteFunc(held, func(r *model.Registry) bool { return r == nil || r.Original == nil })
}
