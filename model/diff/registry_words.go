package diff

import (
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
)

// Summary says in one line what happened to a registry: "adds 2, renumbers 57".
func (e RegistryEntry) Summary() string {
	switch {
	case e.Status == New:
		return "added, " + describeListing(e.To)
	case e.Status == Gone:
		return "removed"
	case e.Status != Changed:
		return ""
	case !e.HasRuns():
		return "was " + describeListing(e.From) + ", now " + describeListing(e.To)
	}
	var parts []string
	say := func(verb string, entries int) {
		if entries > 0 {
			parts = append(parts, verb+" "+strconv.Itoa(entries))
		}
	}
	say("adds", e.counts.added)
	say("removes", e.counts.removed)
	say("renames", e.counts.renamed)
	say("renumbers", e.counts.renumbered)
	say("changes the properties of", e.counts.rebodied)
	return strings.Join(parts, ", ")
}

func describeListing(l *model.Listing) string {
	switch {
	case l.SentBy != nil:
		return "sent by each server in " + l.SentBy.Name
	case l.Table == nil:
		return "with entries that are not known"
	}
	return "fixed by the version"
}

// Sign is as for a [Row].
func (r EntryRun) Sign() string { return (&Row{Change: r.Change}).Sign() }

// Names spells a run's entries without their registry's namespace. It lists all
// that came or went, and otherwise the first and the last.
func (e RegistryEntry) Names(r EntryRun) string {
	entries, listing := r.To, e.To
	if r.Change == Removed {
		entries, listing = r.From, e.From
	}
	name := func(i int) string { return listing.Table().Short(entries[i].Name) }
	if r.Change == Renumbered && len(entries) > 2 {
		return name(0) + " … " + name(len(entries)-1)
	}
	names := make([]string, len(entries))
	for i := range entries {
		names[i] = name(i)
	}
	return strings.Join(names, ", ")
}

// IDRange spells the IDs that neighbouring entries take: "20–22". It is empty for none.
func IDRange(entries []model.Entry) string {
	if len(entries) == 0 {
		return ""
	}
	first, last := entries[0].ID, lastID(entries)
	if first == last {
		return strconv.FormatInt(first, 10)
	}
	return strconv.FormatInt(first, 10) + "–" + strconv.FormatInt(last, 10)
}

// Remarks says what happened to a run, to a reader who sees its IDs on both sides.
// With inFull, the remarks also hold those.
func (e RegistryEntry) Remarks(r EntryRun, inFull bool) (remarks []string) {
	if r.Change&Renamed != 0 {
		remarks = append(remarks, "renamed from "+e.From.Table().Short(r.From[0].Name))
	}
	if r.Change&Rebodied != 0 {
		remarks = append(remarks, propertyRemarks(r.From[0].Properties, r.To[0].Properties)...)
	}
	if !inFull {
		return remarks
	}
	switch from, to := IDRange(r.From), IDRange(r.To); {
	case r.Change == Added:
		remarks = append(remarks, "added as "+to)
	case r.Change == Removed:
		remarks = append(remarks, "removed (was "+from+")")
	case from != to:
		remarks = append(remarks, "renumbered from "+from+" to "+to)
	}
	return remarks
}

func propertyRemarks(from, to []*model.Property) (remarks []string) {
	find := func(list []*model.Property, name string) int {
		return slices.IndexFunc(list, func(p *model.Property) bool { return p.Name == name })
	}
	for _, p := range from {
		if find(to, p.Name) < 0 {
			remarks = append(remarks, "loses "+p.Name)
		}
	}
	for _, p := range to {
		switch i := find(from, p.Name); {
		case i < 0:
			remarks = append(remarks, "gains "+p.Name)
		case !slices.Equal(from[i].Values, p.Values):
			remarks = append(remarks, "other values of "+p.Name)
		}
	}
	return remarks
}
