package model

import (
	"slices"
	"strings"
)

// Reading says what is inside some bytes. It is meaning, not layout: the bytes
// are cut out of a packet without it, and stay bytes where it fails.
type Reading struct {
	// As spells the reading, and is nil where the type of the bytes says it all.
	As *Type

	Content *Type    // the value that fills the bytes; with a Channel, a Body of the channels that are known here, or nil
	Zlib    bool     // the bytes are inflated first
	Channel *Expr    // the name of the plugin channel whose packet they are
	Packing *Packing // in place of a Content: numbers of a few bits each

	// Given lists what the reading rests on and the packet does not say.
	// Expressions find each under its [GivenPath].
	Given []*Field
}

// GivenPath is the path by which an expression reads a value that is given from
// outside the packet. No field can have it.
func GivenPath(name string) []string { return []string{"$" + name} }

// MaxPackedBits is the widest that a packed value can be.
const MaxPackedBits = 32

// Packing says how numbers of one width fill a run of words, each from its
// lowest bit up.
type Packing struct {
	// Shape multiplies to the number of values. Two or three factors make a grid,
	// in which x varies fastest, then z, then y.
	Shape    []int64
	Bits     *Expr
	Word     Number
	Spanning bool   // a value may start in one word and end in the next
	Palette  *Expr  // the list that the values are places in, or nil
	Registry string // whose IDs the values are, if no palette is on the wire
}

// Len counts the values.
func (p *Packing) Len() int {
	count := int64(1)
	for _, side := range p.Shape {
		count *= side
	}
	return int(count)
}

// Stack says that the elements of a list are cubes which lie one above the
// other. If the list has an element for each set bit of a mask, the bit's
// position is the cube's; otherwise they leave no gaps.
type Stack struct {
	Side   int64
	Bottom *Expr // the y at which the lowest cube starts; nil for 0
}

// Tally says that an integer counts some of the packed values in a later field,
// so that it can follow when those are changed.
type Tally struct {
	Field  string
	Except bool // it counts the values that match no pattern
	// Patterns are names of entries, or states of any entry: "waterlogged=true".
	Patterns []string
}

// Counts reports whether the tally counts the entry of a table that has an ID.
func (t *Tally) Counts(table *Table, id int64) bool {
	entry := table.At(id)
	if entry == nil {
		return t.Except
	}
	_, states, _ := strings.Cut(strings.TrimSuffix(entry.StateName(id), "]"), "[")
	matches := slices.ContainsFunc(t.Patterns, func(pattern string) bool {
		return Qualify(table.Namespace, pattern) == entry.Key || slices.Contains(strings.Split(states, ","), pattern)
	})
	return matches != t.Except
}

// WrittenReading returns the type after "as" in a use of a type, or nil. It looks
// into lists and optionals, but not into declared types.
func (t *Type) WrittenReading() *Type {
	for ; t != nil; t = t.Elem {
		if t.Reading != nil {
			return t.Reading.As
		}
	}
	return nil
}
