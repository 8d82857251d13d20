package subject

import (
	"slices"

	"mcpdoc/model"
)

// OfRegistry refers to a registry.
func OfRegistry(r *model.Registry) Ref { return Ref{Registry: r} }

// ListingRuns cuts all the versions into the runs that share one listing of a
// registry, or that lack it.
func ListingRuns(r *model.Registry) (runs Runs) {
	for i, listing := range r.In {
		if i > 0 && listing == r.In[i-1] {
			runs[len(runs)-1][1] = i
		} else {
			runs = append(runs, [2]int{i, i})
		}
	}
	return runs
}

// RegistriesOf returns the registries whose IDs a type holds, also in its lists
// and through aliases, but not inside the structs and enums that it names.
func RegistriesOf(p *model.Protocol, t *model.Type) (held []*model.Registry) {
	if p.Registries == nil {
		return nil
	}
	t.Walk(func(t *model.Type) bool {
		if name := t.IDs().Registry; name != "" {
			held = appendNew(held, p.Registries.Find(name))
		}
		return t.Kind != model.KindNamed && t.Kind != model.KindTag && t.Kind != model.KindBody || t.Def.Form == model.Alias
	})
	return held
}

func appendNew(list []*model.Registry, r *model.Registry) []*model.Registry {
	if r == nil || slices.Contains(list, r) {
		return list
	}
	return append(list, r)
}
