package registries

import (
	"cmp"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/render/caption"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// Ledger is a registry in all versions, for the theme's ledger.js to look things up
// in. It spells nothing twice: an entry is listed once for all the versions in which
// it looks the same, and the states of all stairs, say, are one shape.
type Ledger struct {
	Namespace string          `json:"namespace"`
	Entries   []ledgerEntry   `json:"entries"`
	Shapes    []shape         `json:"shapes"`
	Listings  []ledgerListing `json:"listings"` // one for each of [subject.ListingRuns]
}

type ledgerEntry struct {
	Name  string `json:"name"`
	Key   string `json:"key,omitempty"` // if it is not the name
	Shape int    `json:"shape,omitempty"`
}

// shape is the states that some properties give. The first shape is that of none.
type shape struct {
	Count int64 `json:"count"`
	// States holds what follows the entry's name at each of its IDs: "[axis=y]".
	// It is nil past [maxSpelled].
	States  []string `json:"states"`
	Default int64    `json:"default"` // an index of States, or -1
}

// maxSpelled bounds the states in a ledger, as ten short lines can declare a million.
// Java Edition has about a tenth of this. An entry past it is one row, with its range of IDs.
const maxSpelled = 200_000

type ledgerListing struct {
	Until   int     `json:"until"` // the Index of its newest version
	From    string  `json:"from"`  // the oldest and the newest release
	To      string  `json:"to"`
	Path    string  `json:"path"`              // of its page in the newest version
	Lacking string  `json:"lacking,omitempty"` // why it has no entries
	Entries []int   `json:"entries"`           // indexes of Ledger.Entries
	IDs     []int64 `json:"ids"`               // the first of each entry
}

// NewLedger lays out a registry.
func NewLedger(p *model.Protocol, r *model.Registry) *Ledger {
	b := ledgerBuilder{
		Ledger:  Ledger{Entries: []ledgerEntry{}, Shapes: []shape{{Count: 1, States: []string{""}, Default: -1}}},
		entries: map[ledgerEntry]int{}, shapes: map[string]int{"": 0}, room: maxSpelled, spelled: map[*model.Property]string{},
	}
	runs := subject.ListingRuns(r)
	b.Listings = make([]ledgerListing, len(runs))
	// The newest go first, as they have the first claim to be spelled.
	for i, run := range slices.Backward(runs) {
		first, last := p.Versions[run[0]], p.Versions[run[1]]
		l := ledgerListing{Until: last.Index, Path: urls.Subject(p, last, subject.OfRegistry(r)), Entries: []int{}, IDs: []int64{}}
		l.From, _ = caption.ReleaseEnds(first)
		_, l.To = caption.ReleaseEnds(last)
		switch listing := r.In[first.Index]; {
		case listing == nil:
		case listing.Table == nil:
			l.Lacking = extent(listing)
		default:
			b.addTable(&l, listing.Table())
		}
		b.Listings[i] = l
	}
	return &b.Ledger
}

type ledgerBuilder struct {
	Ledger
	entries map[ledgerEntry]int
	shapes  map[string]int // by signature
	room    int64          // for more states

	spelled   map[*model.Property]string // its part of a signature
	signature []byte
}

func (b *ledgerBuilder) addTable(l *ledgerListing, t *model.Table) {
	b.Namespace = cmp.Or(b.Namespace, t.Namespace)
	for i := range t.Entries {
		e := &t.Entries[i]
		entry := ledgerEntry{Name: t.Short(e.Name), Shape: b.shapeOf(t, e)}
		if e.Key != e.Name {
			entry.Key = t.Short(e.Key)
		}
		number, known := b.entries[entry]
		if !known {
			number = len(b.Entries)
			b.entries[entry], b.Entries = number, append(b.Entries, entry)
		}
		l.Entries, l.IDs = append(l.Entries, number), append(l.IDs, e.ID)
	}
}

func (b *ledgerBuilder) shapeOf(t *model.Table, e *model.Entry) int {
	b.signature = b.signature[:0]
	for _, p := range e.Properties {
		if b.spelled[p] == "" {
			b.spelled[p] = p.Name + "=" + strings.Join(p.Values, ",") + " " + p.Default + "\n"
		}
		b.signature = append(b.signature, b.spelled[p]...)
	}
	number, known := b.shapes[string(b.signature)]
	if known {
		return number
	}
	s := shape{Count: e.States(), Default: -1}
	if id, err := t.ID(e.Name); err == nil {
		s.Default = id - e.ID
	}
	if s.Count <= b.room {
		b.room -= s.Count
		for state := range s.Count {
			s.States = append(s.States, strings.TrimPrefix(e.StateName(e.ID+state), e.Name))
		}
	}
	b.shapes[string(b.signature)], b.Shapes = len(b.Shapes), append(b.Shapes, s)
	return len(b.Shapes) - 1
}
