package history

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/diff"
	"mcpdoc/render/subject"
)

// Any two versions of a registry are compared as layouts are: each pair of its
// listings is compared here, and the theme's script picks one. A page holds only the
// summaries. The runs are files, which point into the registry's list of entries.

// registryPairs is what the browser needs to list a registry for any two versions.
type registryPairs struct {
	In       subject.Runs `json:"in"`
	Listings []int        `json:"listings"` // by version: the number of its run among [subject.ListingRuns]
	// Summaries is by two of those numbers, and empty for a pair that is the same.
	// It is nil if there are too many.
	Summaries [][]string `json:"summaries"`
}

// pairedVersions returns a version with each listing of a registry, or nil if
// there are too many to pair.
func (c *Chronicle) pairedVersions(r *model.Registry) (versions []*model.Version) {
	runs := subject.ListingRuns(r)
	if len(runs) > maxPairedLayouts {
		return nil
	}
	for _, run := range runs {
		versions = append(versions, c.protocol.Versions[run[0]])
	}
	return versions
}

func (c *Chronicle) registryPairs(r *model.Registry) string {
	return c.registries.Get(r, func() string {
		pairs := registryPairs{In: subject.OfRegistry(r).Presence(c.protocol)}
		for number, run := range subject.ListingRuns(r) {
			pairs.Listings = append(pairs.Listings, slices.Repeat([]int{number}, run[1]-run[0]+1)...)
		}
		versions := c.pairedVersions(r)
		for _, from := range versions {
			var summaries []string
			for _, to := range versions {
				summaries = append(summaries, c.differ.Registry(r, from, to).Summary())
			}
			pairs.Summaries = append(pairs.Summaries, summaries)
		}
		text, _ := json.Marshal(pairs) // numbers and strings always encode
		return string(text)
	})
}

// PairedTables returns the numbers of the listings that have [Chronicle.AppendRunsFrom].
func (c *Chronicle) PairedTables(r *model.Registry) (numbers []int) {
	for number, v := range c.pairedVersions(r) {
		if listing := r.In[v.Index]; listing != nil && listing.Table != nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// AppendRunsFrom compares one listing of a registry with each, as JSON. For each it
// has a flat list, in which a run is four numbers: its status, its place in each table
// or -1, and its length. If it is changed, its remarks follow. A site has a million
// runs, which is why they do not pass through encoding/json.
func (c *Chronicle) AppendRunsFrom(dst []byte, r *model.Registry, number int) []byte {
	versions := c.pairedVersions(r)
	dst = append(dst, '[')
	for _, to := range versions {
		e := c.differ.Registry(r, versions[number], to)
		dst = append(dst, '[')
		for run := range e.Runs() {
			for _, n := range [...]int{slices.Index(runStatuses, runStatus(run)), run.FromIndex, run.ToIndex, run.Len()} {
				dst = append(strconv.AppendInt(dst, int64(n), 10), ',')
			}
			if runStatus(run) == diff.Changed {
				dst = append(jsontree.AppendString(dst, runRemarks(e, run)), ',')
			}
		}
		dst = append(bytes.TrimSuffix(dst, []byte(",")), "],"...)
	}
	return append(bytes.TrimSuffix(dst, []byte(",")), "]\n"...)
}

// runStatuses is in the order by which the theme's registry-diff.js knows them.
var runStatuses = []diff.Status{diff.New, diff.Gone, diff.NewID, diff.Changed}

func runRemarks(e diff.RegistryEntry, run diff.EntryRun) string {
	return strings.Join(e.Remarks(run, false), "; ")
}

// runStatus decides the colour and the sign of a run's row.
func runStatus(run diff.EntryRun) diff.Status {
	if run.Change == diff.Added {
		return diff.New
	}
	if run.Change == diff.Removed {
		return diff.Gone
	}
	if run.Change == diff.Renumbered {
		return diff.NewID
	}
	return diff.Changed
}

// registryStep is what one version changed in a registry.
type registryStep struct {
	diff.RegistryEntry
	before, version *model.Version
}

// registrySteps lists the versions that change a registry, newest first.
func (c *Chronicle) registrySteps(r *model.Registry) (steps []registryStep) {
	versions := c.protocol.Versions
	for i := len(versions) - 1; i > 0; i-- {
		if e := c.differ.Registry(r, versions[i-1], versions[i]); e.Status != diff.Same {
			steps = append(steps, registryStep{e, versions[i-1], versions[i]})
		}
	}
	return steps
}

// latestStep is the two versions that a registry's picker offers at first.
func (c *Chronicle) latestStep(steps []registryStep) (from, to *model.Version) {
	if len(steps) == 0 {
		return c.protocol.Versions[0], c.protocol.Latest()
	}
	return steps[0].before, steps[0].version
}
