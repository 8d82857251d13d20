package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Legend explains a number whose meaning depends on what a packet is about.
// Index 9 of a zombie's metadata is its health, and of a boat's the direction
// in which it rocks. Like a registry, it is no part of any layout.
//
// What a packet can be about, such as a zombie, is a [Subject]. In each version
// a subject has a [Class], which lists the numbers.
type Legend struct {
	Name     string // as fields name it: "metadata"
	Title    string
	Doc      Text // Markdown
	Declared Origin
	Notes    []Note // oldest first
	// Registries names those whose entries the subjects are. A subject need not
	// be in one in every version: before 1.13, no registry lists the player.
	Registries []string
	Namespace  string     // that of a subject's name which is given without one
	Types      string     // the enum whose members are the types of the rows, or ""
	Subjects   []*Subject // by key
}

// Subject is one thing that a legend has numbers for, through all versions.
type Subject struct {
	Legend *Legend
	Key    string // that of its entry in a registry: "minecraft:zombie"
	// In is indexed by Version.Index, and nil where the subject does not exist.
	In []*Class
}

// Class is the numbers that some subjects share, in a run of versions in which
// neither it nor a class that it extends changes.
type Class struct {
	Name   string
	Doc    Text
	Parent *Class // nil if it extends none
	Notes  []Note // of all its versions, oldest first
	Rows   []*Row // by number, with those of its parents

	tabled sync.Once
	table  *Table
}

// Row says what one number means.
type Row struct {
	Naming
	Number int64
	Class  string // the name of the class that declares it
	Type   string // the name of a member of the legend's Types, or ""
	Doc    Text
	// Values name what may come with the number, such as the value at an index
	// of metadata. If Flags is set, each is a mask.
	Values []*Member
	Flags  bool
}

// LegendValue is what follows a legend's name in an [IDRef], as in
// "metadata.value", to mark the value that comes with a number of that legend.
const LegendValue = ".value"

// Legend returns the name that the reference has before [LegendValue], and
// whether it has that ending.
func (ref IDRef) Legend() (name string, isValue bool) {
	return strings.CutSuffix(ref.Registry, LegendValue)
}

// Legends lists a protocol's legends by name. It is a function for the same
// reason as [Registries], and is nil if there are none.
type Legends func() []*Legend

// All returns the legends, by name.
func (list Legends) All() []*Legend {
	if list == nil {
		return nil
	}
	return list()
}

// Find returns the legend with a name, or nil.
func (list Legends) Find(name string) *Legend {
	all := list.All()
	i := slices.IndexFunc(all, func(l *Legend) bool { return l.Name == name })
	if i < 0 {
		return nil
	}
	return all[i]
}

// Subject returns the subject with a key, which may lack its namespace, or nil.
func (l *Legend) Subject(key string) *Subject {
	i, found := slices.BinarySearchFunc(l.Subjects, Qualify(l.Namespace, key), func(s *Subject, key string) int {
		return strings.Compare(s.Key, key)
	})
	if !found {
		return nil
	}
	return l.Subjects[i]
}

// FindSubject returns the subject that a person means in a version: by its name
// or its ID in that version's registry, or else by its key. It may be one that
// the version lacks.
func (l *Legend) FindSubject(text string, v *Version) (*Subject, error) {
	for _, registry := range l.Registries {
		table, err := v.Registries.Table(registry, v)
		if err != nil {
			continue
		}
		entry := table.Named(Qualify(table.Namespace, text))
		if id, err := strconv.ParseInt(text, 10, 64); err == nil {
			entry = table.At(id)
		}
		if entry != nil && l.Subject(entry.Key) != nil {
			return l.Subject(entry.Key), nil
		}
	}
	if s := l.Subject(text); s != nil {
		return s, nil
	}
	names := make([]string, len(l.Subjects))
	for i, s := range l.Subjects {
		names[i] = s.Name()
	}
	message := l.Name + " has nothing for " + text
	if near := Nearest(strings.TrimPrefix(text, l.Namespace+":"), names); near != "" {
		message += "; did you mean " + near + "?"
	}
	return nil, LookupError(message)
}

// Name is the subject's key without the legend's namespace: "zombie".
func (s *Subject) Name() string { return strings.TrimPrefix(s.Key, s.Legend.Namespace+":") }

// Path is the subject's full name: "metadata/zombie".
func (s *Subject) Path() string { return s.Legend.Name + "/" + s.Name() }

// Latest returns the subject's class in the newest version that has it.
func (s *Subject) Latest() *Class { return lastOf(s.In) }

// Notes returns the remarks on the subject's history, oldest first: those of
// its legend and of its classes, at the steps that it lives through.
func (s *Subject) Notes() []Note { return s.NotesBetween(0, len(s.In)-1) }

// NotesBetween returns those on the steps between two versions, given by index in either order.
func (s *Subject) NotesBetween(a, b int) []Note {
	var notes []Note
	for v := min(a, b) + 1; v <= max(a, b); v++ {
		if s.In[v-1] == nil || s.In[v] == nil {
			continue
		}
		notes = appendNotesOf(notes, s.Legend.Notes, v)
		for c := s.In[v]; c != nil; c = c.Parent {
			notes = appendNotesOf(notes, c.Notes, v)
		}
	}
	return notes
}

func appendNotesOf(notes, candidates []Note, version int) []Note {
	for _, note := range candidates {
		if note.Version.Index == version {
			notes = append(notes, note)
		}
	}
	return notes
}

// Row returns the row of a number, or nil.
func (c *Class) Row(number int64) *Row {
	i, found := slices.BinarySearchFunc(c.Rows, number, func(r *Row, number int64) int { return cmp.Compare(r.Number, number) })
	if !found {
		return nil
	}
	return c.Rows[i]
}

// Table returns the rows as the entries of a registry, so that whatever names
// IDs can name these numbers too.
func (c *Class) Table() *Table {
	c.tabled.Do(func() {
		c.table = &Table{Registry: c.Name, Entries: make([]Entry, len(c.Rows))}
		for i, row := range c.Rows {
			c.table.Entries[i] = Entry{Naming: row.Naming, ID: row.Number, Doc: &row.Doc}
		}
	})
	return c.table
}

// ValueName names a value that comes with the row's number, or returns "".
// Flags read "OnFire | Sprinting", and a mask of several bits "Color=14".
func (r *Row) ValueName(value int64) string {
	var names []string
	for _, m := range r.Values {
		lowestBit := m.Value & -m.Value
		switch {
		case !r.Flags && m.Value == value:
			return m.Name
		case !r.Flags:
		case m.Value != lowestBit:
			names = append(names, m.Name+"="+itoa(value&m.Value/lowestBit))
		case value&m.Value != 0:
			names = append(names, m.Name)
		}
	}
	return strings.Join(names, " | ")
}

// Spell writes one of the row's values as the language does: a mask in hex.
func (r *Row) Spell(value *Member) string {
	if r.Flags {
		return Hex(value.Value)
	}
	return itoa(value.Value)
}
