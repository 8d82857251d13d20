package plan

import (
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
	outer    *Scope // whose names are in use here too; may be nil
	taken    map[string]bool
	reserved func(string) bool
	// Types may become files, whose names must differ in more than their case.
	ignoresCase bool
}

// NewScope returns a scope in which no name is in use.
func NewScope(style Style) *Scope { return &Scope{reserved: style.Reserved} }

func newTypeScope(style Style) *Scope { return &Scope{reserved: style.Reserved, ignoresCase: true} }

// Inner returns a scope that starts with the same names.
func (s *Scope) Inner() *Scope {
	return &Scope{outer: s, reserved: s.reserved, ignoresCase: s.ignoresCase}
}

// Take returns the name that is wanted, or failing that a free one like it.
func (s *Scope) Take(wanted string) string {
	if s.reserved(wanted) {
		wanted += "_"
	}
	name := wanted
	for i := 2; s.has(s.key(name)); i++ {
		name = wanted + strconv.Itoa(i)
	}
	if s.taken == nil {
		s.taken = map[string]bool{}
	}
	s.taken[s.key(name)] = true
	return name
}

// Release frees a name that this scope took.
func (s *Scope) Release(name string) { delete(s.taken, s.key(name)) }

func (s *Scope) isFree(name string) bool { return !s.reserved(name) && !s.has(s.key(name)) }

func (s *Scope) has(key string) bool { return s != nil && (s.taken[key] || s.outer.has(key)) }

func (s *Scope) key(name string) string {
	if s.ignoresCase {
		return strings.ToLower(name)
	}
	return name
}
