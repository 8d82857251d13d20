package resolve

import (
	"cmp"
	"maps"
	"slices"

	"mcpdoc/model"
)

// registryMeant returns the name here of the registry that follows an "of".
func (s *scope) registryMeant(name string) string {
	if !s.within.isBorrowed() || name == model.OuterRegistry {
		return name
	}
	if borrowed := s.borrowRegistry(name); borrowed != nil {
		return borrowed.Name
	}
	return s.localRegistryName(name)
}

// localRegistryName keeps a lender's registry or legend apart from the protocol's own of that name.
func (r *resolver) localRegistryName(theirs string) string {
	name := theirs
	for r.registries[name] != nil || r.isLegendRef(name) {
		name = r.lender.protocol.Name + "_" + name
	}
	return name
}

// borrowRegistry gives each version the lender's listing of its game. The tables are shared.
func (r *resolver) borrowRegistry(name string) *model.Registry {
	if known := r.borrowedRegistries[name]; known != nil {
		return known
	}
	theirs := r.lender.protocol.Registries.Find(name)
	if theirs == nil || theirs.Name != name {
		return nil
	}
	ours := &model.Registry{
		Name: r.localRegistryName(name), Doc: unlinked(theirs.Doc), Original: theirs,
		EntryDocs: map[string]model.Text{}, In: make([]*model.Listing, len(r.versions)),
	}
	for entry, doc := range theirs.EntryDocs {
		ours.EntryDocs[entry] = unlinked(doc)
	}
	r.borrowedRegistries[name] = ours
	copies := map[*model.Listing]*model.Listing{nil: nil}
	for v, game := range r.games {
		if game == nil {
			continue
		}
		listing := theirs.In[game.Index]
		if _, copied := copies[listing]; !copied {
			copies[listing] = r.borrowListing(listing)
		}
		ours.In[v] = copies[listing]
	}
	return ours
}

func (r *resolver) borrowListing(theirs *model.Listing) *model.Listing {
	ours := &model.Listing{Table: theirs.Table, Unknown: unlinked(theirs.Unknown)}
	if theirs.SentBy != nil {
		ours.Unknown.Value = "Each server sends its own, in the game's packet " + theirs.SentBy.Latest().Title + "."
	}
	if theirs.StatesOf != nil {
		ours.StatesOf = r.borrowRegistry(theirs.StatesOf.Name)
	}
	return ours
}

// offerBorrowedRegistries adds those that exist in some version to the protocol's own.
func (r *resolver) offerBorrowedRegistries() {
	borrowed := slices.DeleteFunc(slices.Collect(maps.Values(r.borrowedRegistries)), func(reg *model.Registry) bool {
		return cmp.Or(reg.In...) == nil
	})
	if len(borrowed) == 0 {
		return
	}
	all := slices.Concat(borrowed, r.protocol.Registries.All())
	slices.SortFunc(all, func(a, b *model.Registry) int { return cmp.Compare(a.Name, b.Name) })
	r.protocol.Registries = func() []*model.Registry { return all }
	for _, v := range r.versions {
		v.Registries = r.protocol.Registries
	}
}
