// Package nbt reads and writes NBT, the game's format for trees of typed values
// ("tags"), and SNBT, which is its text form.
//
//	bytes --Scan-------> each tag, with the span of its bytes
//	bytes --AppendText-> SNBT
//	bytes <-AppendBytes- SNBT
//
// NBT has no length in front, so the only way to find its end is to read all of
// it. The editions agree on the tags, but not on how numbers and text are
// written (the [Dialect]), nor on how the outermost tag begins (the [Root]).
//
// The game's SNBT loses two things, so there are two additions: a root's name
// is written `"name":{}`, and the element type of an empty list `[compound;]`.
package nbt

import "fmt"

// The limits, which the game's own do not exceed.
const (
	// MaxDepth is how deep lists and compounds may nest.
	MaxDepth = 1024
	// MaxSize is the most bytes that SNBT may stand for.
	MaxSize = 8 << 20
)

var tooDeep = fmt.Sprintf("values nest deeper than the limit of %d", MaxDepth)

// Format is one of the ways in which NBT travels.
type Format struct {
	Dialect Dialect
	Root    Root
}

// Root says how the outermost tag begins.
type Root uint8

// The roots. With the first two, a lone end tag stands for no value.
const (
	Unnamed Root = iota // a type, then the payload
	Named               // a type, a name, then the payload
	Body                // the payload of a compound: its entries and an end tag
)

// Type is the type of a tag, with the number that it has on the wire.
type Type uint8

// The types.
const (
	End Type = iota
	Byte
	Short
	Int
	Long
	Float
	Double
	ByteArray
	String
	List
	Compound
	IntArray
	LongArray
)

var types = [...]struct {
	name    string
	bits    int    // of a number
	suffix  string // of a number in SNBT
	element Type   // of an array
	letter  string // that opens an array in SNBT
}{
	End:       {name: "end"},
	Byte:      {name: "byte", bits: 8, suffix: "b"},
	Short:     {name: "short", bits: 16, suffix: "s"},
	Int:       {name: "int", bits: 32},
	Long:      {name: "long", bits: 64, suffix: "L"},
	Float:     {name: "float", bits: 32, suffix: "f"},
	Double:    {name: "double", bits: 64, suffix: "d"},
	ByteArray: {name: "byte_array", element: Byte, letter: "B"},
	String:    {name: "string"},
	List:      {name: "list"},
	Compound:  {name: "compound"},
	IntArray:  {name: "int_array", element: Int, letter: "I"},
	LongArray: {name: "long_array", element: Long, letter: "L"},
}

// String returns a name such as "byte_array".
func (t Type) String() string { return types[t].name }

// Error says why bytes are not NBT.
type Error struct {
	// Offset counts from the start of the NBT.
	Offset int
	// Path leads from the root to the tag at fault: "Items[0].id".
	Path   string
	Reason string
}

func (e *Error) Error() string {
	if e.Path == "" {
		return fmt.Sprintf("at offset %d: %s", e.Offset, e.Reason)
	}
	return fmt.Sprintf("%s at offset %d: %s", e.Path, e.Offset, e.Reason)
}

// SyntaxError says why text is not SNBT.
type SyntaxError struct {
	// Character counts from 1.
	Character int
	Reason    string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("at character %d of the SNBT: %s", e.Character, e.Reason)
}

// catch runs a walk that reports a fault by panicking with an E, which spares
// it a check after every number.
func catch[E error](walk func()) (fault E) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case E:
			fault = r
		default:
			panic(r)
		}
	}()
	walk()
	return fault
}
