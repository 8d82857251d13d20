package diff

import "mcpdoc/model"

// RegistryEntry is a registry between two versions.
type RegistryEntry struct {
	Registry *model.Registry
	From, To *model.Listing // nil where the version lacks the registry
	Status   Status         // Same, Changed, Noted, New or Gone
	Notes    []model.Note   // on the steps in between, oldest first
	// Distant is set in a report on one packet or type, for a registry whose IDs
	// it holds only inside other types.
	Distant bool

	tables tablePair // zero unless both versions have a table, and it is not the same one
	counts entryCounts
}

// Path is the full name: "registries/item".
func (e RegistryEntry) Path() string { return "registries/" + e.Registry.Name }

// Registries compares every registry of a protocol, and keeps those that differ.
func (d *Differ) Registries(p *model.Protocol, from, to *model.Version) (entries []RegistryEntry) {
	for _, r := range p.Registries.All() {
		if e := d.Registry(r, from, to); e.Status != Same {
			entries = append(entries, e)
		}
	}
	return entries
}

// Registry compares a registry in two versions.
func (d *Differ) Registry(r *model.Registry, from, to *model.Version) RegistryEntry {
	a, b := r.In[from.Index], r.In[to.Index]
	e := RegistryEntry{Registry: r, From: a, To: b}
	switch {
	case a == b:
	case a == nil:
		e.Status = New
	case b == nil:
		e.Status = Gone
	case a.Table != nil && b.Table != nil:
		e.tables, e.counts = d.compareTables(r, a.Table(), b.Table())
		if e.HasRuns() {
			e.Status = Changed
		}
	case a.Table != nil || b.Table != nil || a.SentBy != b.SentBy:
		e.Status = Changed
	}
	if a != nil || b != nil {
		e.Notes = NotesBetween(r.Notes, from, to)
	}
	if e.Status == Same && len(e.Notes) > 0 {
		e.Status = Noted
	}
	return e
}

// Report holds only the entry, if it differs.
func (e RegistryEntry) Report(p *model.Protocol, from, to *model.Version) *Report {
	r := &Report{Protocol: p, From: from, To: to}
	if e.Status != Same {
		r.Registries = []RegistryEntry{e}
	}
	return r
}

// registriesHeld compares the registries whose IDs a packet or a type holds in both versions.
func (e Entry) registriesHeld(p *model.Protocol, from, to *model.Version) (entries []RegistryEntry) {
	if e.From == nil || e.To == nil {
		return nil
	}
	everywhere := func(*model.Type) bool { return true }
	ownFields := func(t *model.Type) bool { return t.Kind != model.KindNamed || t.Def.Form == model.Alias }
	before, after, own := registriesIn(e.From, everywhere), registriesIn(e.To, everywhere), registriesIn(e.To, ownFields)
	for _, r := range p.Registries.All() {
		if !before[r.Name] || !after[r.Name] {
			continue
		}
		if held := e.differ.Registry(r, from, to); held.Status != Same {
			held.Distant = !own[r.Name]
			entries = append(entries, held)
		}
	}
	return entries
}

func registriesIn(def *model.Def, enter func(*model.Type) bool) map[string]bool {
	names := map[string]bool{}
	model.Walk(def, func(t *model.Type) bool {
		names[t.IDs().Registry] = true
		return enter(t)
	})
	return names
}
