package plan

import (
	"maps"
	"strconv"
	"strings"
)

// Style is how a language spells the names of a definition.
type Style struct {
	Type, Variable, Constant func(name string) string
	// Reserved reports whether the language or its printer needs a name.
	Reserved func(name string) bool
}

// Scope is the names that are in use in one place.
type Scope struct {
	taken    map[string]bool
	reserved func(string) bool
	// Types may become files, whose names must differ in more than their case.
	ignoresCase bool
}

// NewScope returns a scope in which no name is in use.
func NewScope(style Style) Scope { return Scope{taken: map[string]bool{}, reserved: style.Reserved} }

func newTypeScope(style Style) Scope {
	s := NewScope(style)
	s.ignoresCase = true
	return s
}

// Take returns the name that is wanted, or failing that a free one like it.
func (s Scope) Take(wanted string) string {
	if s.reserved(wanted) {
		wanted += "_"
	}
	name := wanted
	for i := 2; s.taken[s.key(name)]; i++ {
		name = wanted + strconv.Itoa(i)
	}
	s.taken[s.key(name)] = true
	return name
}

// Release frees a name again.
func (s Scope) Release(name string) { delete(s.taken, s.key(name)) }

// Inner returns a scope that starts with the same names.
func (s Scope) Inner() Scope {
	s.taken = maps.Clone(s.taken)
	return s
}

func (s Scope) isFree(name string) bool { return !s.reserved(name) && !s.taken[s.key(name)] }

func (s Scope) key(name string) string {
	if s.ignoresCase {
		return strings.ToLower(name)
	}
	return name
}
