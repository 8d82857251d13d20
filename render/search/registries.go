package search

import (
	"mcpdoc/model"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// The main index has only the registries themselves. Their thousands of entries
// are a file for each protocol, which the theme's registry-search.js loads beside it.

func registryEntries(p *model.Protocol) (entries []entry) {
	for _, r := range p.Registries.All() {
		ref := subject.OfRegistry(r)
		entries = append(entries, entry{Title: r.Name, Path: urls.Below(ref), Group: "Registry", Names: r.Aliases, In: ref.Presence(p)})
	}
	return entries
}

// EntryNames gives the versions that have each name of each registry, to write as
// JSON. States are left out, as their blocks have the same names.
func EntryNames(p *model.Protocol) any {
	all := map[string]map[string]subject.Runs{}
	for _, r := range p.Registries.All() {
		names := map[string]subject.Runs{}
		for _, run := range subject.ListingRuns(r) {
			listing := r.In[run[0]]
			if listing != nil && listing.Table != nil && listing.StatesOf == nil {
				addNames(names, listing.Table(), run)
			}
		}
		all[r.Name] = names
	}
	return all
}

func addNames(names map[string]subject.Runs, t *model.Table, run [2]int) {
	for i := range t.Entries {
		name := t.Short(t.Entries[i].Name)
		in := names[name]
		for v := run[0]; v <= run[1]; v++ {
			in.Add(v)
		}
		names[name] = in
	}
}
