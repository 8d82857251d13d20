package model

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Table is the entries of a registry in one version. A block is one entry
// however many states it has: their names and numbers are worked out on demand.
type Table struct {
	Registry  string
	Namespace string  // that of a name which is given without one; may be empty
	Entries   []Entry // by ID

	indexed       sync.Once
	byName, byKey map[string]*Entry
}

// Entry is one thing in a registry.
type Entry struct {
	// Naming has the namespace in front: "minecraft:stone". The Key follows
	// the entry through renames.
	Naming
	ID  int64 // of its first state
	Doc *Text // nil for most; a site holds hundreds of tables, and this halves them
	// Properties are sorted by name. The entry has a state, with the next ID,
	// for each choice of their values, and the last of them varies fastest.
	Properties []*Property
}

// Property is one way in which the states of an entry differ.
type Property struct {
	Name    string
	Values  []string
	Default string // the value that a name may leave out; empty if there is none
}

// States counts the IDs that the entry takes.
func (e *Entry) States() int64 {
	count := int64(1)
	for _, p := range e.Properties {
		count *= int64(len(p.Values))
	}
	return count
}

// LastID returns the ID of the entry's last state.
func (e *Entry) LastID() int64 { return e.ID + e.States() - 1 }

// StateName spells the state with one of the entry's IDs: "minecraft:oak_log[axis=y]".
func (e *Entry) StateName(id int64) string {
	if len(e.Properties) == 0 {
		return e.Name
	}
	pairs, rest := make([]string, len(e.Properties)), id-e.ID
	for i, p := range slices.Backward(e.Properties) {
		count := int64(len(p.Values))
		pairs[i] = p.Name + "=" + p.Values[rest%count]
		rest /= count
	}
	return e.Name + "[" + strings.Join(pairs, ",") + "]"
}

// Len counts the IDs that have a name.
func (t *Table) Len() (count int64) {
	for i := range t.Entries {
		count += t.Entries[i].States()
	}
	return count
}

// All yields each ID with its name, in order.
func (t *Table) All() iter.Seq2[int64, string] {
	return func(yield func(int64, string) bool) {
		for i := range t.Entries {
			e := &t.Entries[i]
			for state := range e.States() {
				if !yield(e.ID+state, e.StateName(e.ID+state)) {
					return
				}
			}
		}
	}
}

// At returns the entry that an ID belongs to, or nil.
func (t *Table) At(id int64) *Entry {
	i, found := slices.BinarySearchFunc(t.Entries, id, func(e Entry, id int64) int { return cmp.Compare(e.ID, id) })
	if !found {
		i--
	}
	if i < 0 || id-t.Entries[i].ID >= t.Entries[i].States() {
		return nil
	}
	return &t.Entries[i]
}

// Name returns the name of an ID, or "" if it has none.
func (t *Table) Name(id int64) string {
	e := t.At(id)
	if e == nil {
		return ""
	}
	return e.StateName(id)
}

// Short takes the table's namespace off a name, unless the rest could be read as a number.
func (t *Table) Short(name string) string {
	short := strings.TrimPrefix(name, t.Namespace+":")
	if strings.Trim(short, "-0123456789") == "" || strings.HasPrefix(short, "0x") {
		return name
	}
	return short
}

// WithKey returns the entry that has a Key, or nil.
func (t *Table) WithKey(key string) *Entry {
	t.indexed.Do(t.index)
	return t.byKey[key]
}

// Named returns the entry that has a name in this version or else, so that one
// example can serve every version, as its newest name. It is nil if none has.
func (t *Table) Named(name string) *Entry {
	t.indexed.Do(t.index)
	name = Qualify(t.Namespace, name)
	return cmp.Or(t.byName[name], t.byKey[name])
}

func (t *Table) index() {
	t.byName = make(map[string]*Entry, len(t.Entries))
	t.byKey = make(map[string]*Entry, len(t.Entries))
	for i := range t.Entries {
		e := &t.Entries[i]
		t.byName[e.Name], t.byKey[e.Key] = e, e
	}
}

// ID returns the ID that a name stands for. A state's properties may come in
// any order, and those with a default may be left out.
func (t *Table) ID(text string) (int64, error) {
	name, properties, bracketed := strings.Cut(strings.TrimSpace(text), "[")
	name = strings.TrimSpace(name)
	e := t.Named(name)
	if e == nil {
		return 0, LookupError(t.Registry + " has no entry " + strconv.Quote(name) + t.suggest(name))
	}
	properties, closed := strings.CutSuffix(properties, "]")
	if bracketed && !closed {
		return 0, LookupError("expected ] at the end of " + strconv.Quote(text))
	}
	chosen, err := e.chosenValues(properties)
	if err != nil {
		return 0, err
	}
	return e.stateID(chosen)
}

// suggest compares names without their namespaces, which would make all seem alike.
func (t *Table) suggest(name string) string {
	paths := make([]string, len(t.Entries))
	for i := range t.Entries {
		paths[i] = withoutNamespace(t.Entries[i].Name)
	}
	path := withoutNamespace(name)
	i := slices.Index(paths, path)
	if i < 0 {
		i = slices.Index(paths, Nearest(path, paths))
	}
	if i < 0 {
		return ""
	}
	return "; did you mean " + t.Entries[i].Name + "?"
}

// chosenValues reads "axis=y,waterlogged=true", and returns a value or "" for each property.
func (e *Entry) chosenValues(text string) ([]string, error) {
	chosen := make([]string, len(e.Properties))
	for pair := range strings.SplitSeq(text, ",") {
		name, value, _ := strings.Cut(pair, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		i := slices.IndexFunc(e.Properties, func(p *Property) bool { return p.Name == name })
		switch {
		case strings.TrimSpace(pair) == "":
		case i < 0:
			return nil, LookupError(e.Name + " has no property " + strconv.Quote(name) + "; it has " + e.propertyNames())
		case chosen[i] != "":
			return nil, LookupError("the property " + name + " is given twice")
		case !slices.Contains(e.Properties[i].Values, value):
			return nil, LookupError(name + " of " + e.Name + " cannot be " + strconv.Quote(value) + e.Properties[i].choices())
		default:
			chosen[i] = value
		}
	}
	return chosen, nil
}

func (e *Entry) stateID(chosen []string) (int64, error) {
	var state int64
	for i, p := range e.Properties {
		value := cmp.Or(chosen[i], p.Default)
		if value == "" {
			return 0, LookupError(e.Name + " needs a value for " + p.Name + p.choices())
		}
		state = state*int64(len(p.Values)) + int64(slices.Index(p.Values, value))
	}
	return e.ID + state, nil
}

func (e *Entry) propertyNames() string {
	names := make([]string, len(e.Properties))
	for i, p := range e.Properties {
		names[i] = p.Name
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

func (p *Property) choices() string { return "; use one of " + strings.Join(p.Values, ", ") }

// Qualify puts a namespace, if there is one, in front of a name that has none.
func Qualify(namespace, name string) string {
	if namespace == "" || strings.Contains(name, ":") {
		return name
	}
	return namespace + ":" + name
}

func withoutNamespace(name string) string { return name[strings.IndexByte(name, ':')+1:] }
