package guard

import (
	"fmt"
	"slices"

	"mcpdoc/model"
)

// registries finds the entries whose numbers would change. A registry that was
// not listed before is only documentation.
func (g *guard) registries(before, after *model.Version) {
	for _, registry := range after.Registries.All() {
		old, oldErr := before.Registries.Table(registry.Name, before)
		table, err := registry.Table(after)
		if oldErr != nil || err != nil {
			continue
		}
		if change := firstChange(old, table); change != "" {
			g.report(finding{
				about: registry.Name, at: registry.Declared, length: len(registry.Name),
				what: change + " in", advice: "mark the entries that came or went with (" + g.next + ") or (..<" + g.next + ")",
			})
		}
	}
}

// firstChange names the entry nearest to the cause, as one mistake renumbers all that follow it.
func firstChange(before, after *model.Table) string {
	for _, entry := range after.Entries {
		if before.Named(entry.Name) == nil && before.At(entry.ID) != nil && after.Named(before.At(entry.ID).Name) != nil {
			return fmt.Sprintf("%s would take the ID %d from %s", entry.Name, entry.ID, before.At(entry.ID).Name)
		}
	}
	for _, old := range before.Entries {
		entry := after.Named(old.Name)
		if entry == nil { // it may have been renamed
			entry = after.At(old.ID)
		}
		switch {
		case entry == nil || entry.Name != old.Name && before.Named(entry.Name) != nil:
			return old.Name + " would lose its ID"
		case entry.ID != old.ID:
			return fmt.Sprintf("the ID of %s would change from %d to %d", old.Name, old.ID, entry.ID)
		case !slices.EqualFunc(old.Properties, entry.Properties, sameValues):
			return "the states of " + old.Name + " would change"
		}
	}
	if len(after.Entries) > len(before.Entries) {
		return after.Entries[len(after.Entries)-1].Name + " would gain an ID"
	}
	return ""
}

func sameValues(a, b *model.Property) bool { return slices.Equal(a.Values, b.Values) }

// legends finds the rows, such as the indices of an entity's metadata, whose
// numbers or types would change. A row that is new is only documentation.
func (g *guard) legends(before, after *model.Version) {
	for _, legend := range after.Legends.All() {
		old := before.Legends.Find(legend.Name)
		if old == nil {
			continue
		}
		for _, subject := range legend.Subjects {
			was := old.Subject(subject.Key)
			if was == nil || was.In[before.Index] == nil || subject.In[after.Index] == nil {
				continue
			}
			if change := firstRowChange(was.In[before.Index].Rows, subject.In[after.Index].Rows); change != "" {
				g.report(finding{
					about: legend.Name, at: legend.Declared, length: len(legend.Name),
					what: change + " in", advice: "mark the rows that changed with (" + g.next + ")",
				})
				break
			}
		}
	}
}

func firstRowChange(before, after []*model.Row) string {
	for _, old := range before {
		i := slices.IndexFunc(after, func(row *model.Row) bool { return row.Class == old.Class && sameName(row.Naming, old.Naming) })
		switch {
		case i < 0:
		case after[i].Number != old.Number:
			return fmt.Sprintf("the number of %s of %s would change from %d to %d", old.Name, old.Class, old.Number, after[i].Number)
		case after[i].Type != old.Type && old.Type != "":
			return fmt.Sprintf("the type of %s of %s would change from %s to %s", old.Name, old.Class, old.Type, after[i].Type)
		}
	}
	return ""
}
