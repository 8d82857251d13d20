package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Kind is one of the primitives that every type is made of. It says which
// parameters of a [Type] apply.
type Kind uint8

// The kinds of type, each with its parameters.
const (
	KindInteger   Kind = iota // Number, and Max if it is Limited
	KindFloat                 // Number, whose bits are those of IEEE 754
	KindBool                  // one byte, true unless it is 0; inside Bits, one bit
	KindUUID                  // two halves, each written as Number
	KindBitSet                // a varint of any width; only as the base of flags, whose members are then positions
	KindText                  // Count code units of Encoding, which spell at most Max UTF-16 units; with a Separator, a list of texts
	KindBytes                 // Count bytes
	KindList                  // Count of Elem
	KindSized                 // one Elem that fills Count bytes
	KindOptional              // a Bool, then Elem if it is true; or, if Trailing, Elem if any bytes remain
	KindNBT                   // a tree of tags, in the format NBT
	KindVector                // the packed velocity of Java Edition 1.21.9
	KindNamed                 // the declared type Def, with Args for its Params
	KindTag                   // only the tag of the enum Def, written as its TagType
	KindBody                  // only the body of the enum Def's member whose tag is Args[0]
	KindPacket                // the ID and body of any packet of State and To, in the same version
	KindTypeParam             // the type parameter Param; only in a generic template
)

// Unhandled is what to panic with after a switch that should have had a case
// for a value.
func Unhandled(value any) string { return fmt.Sprintf("no case for the %T %[1]v", value) }

// Type is a use of a type, such as Array[count, Entry[actions]].
//
// Builtin and Written say how it is spelt. All else says what it is on the
// wire, so code that reads, writes or measures a value never looks at a name.
type Type struct {
	Builtin string     // "VInt" or "Array"; empty for a declared type or a type parameter
	Written []Argument // what stands in the brackets of a built-in, apart from Args

	Kind     Kind
	Number   Number
	Limited  bool
	Encoding Encoding
	NBT      NBTFormat
	To       Direction
	Max      int64
	Count    *Count
	Elem     *Type
	Def      *Def
	TagAs    *Type // the integer that a Tag is written as, if that is not its enum's own
	Args     []*Expr
	State    *State
	Param    string

	Separator string
	Trailing  bool
	// An integer, a Bool, a text or bytes with a Constant has only that value.
	// That of bytes is their hex.
	Constant *Expr
	// An integer that MeasuresRest is the number of bytes after it, up to the
	// end of the packet or of the Sized around it.
	MeasuresRest bool

	Of      IDRef    // whose IDs it holds; no part of its layout or its spelling
	Reading *Reading // what is inside bytes; likewise
	Stack   *Stack   // where the elements of a list lie
	Tally   *Tally   // what an integer counts
}

// Argument is what stands between a type's brackets. One of its fields is set.
type Argument struct {
	Type *Type
	Expr *Expr  // a value that may rest on earlier fields
	Text string // a constant or a word
}

func (a Argument) String() string {
	switch {
	case a.Type != nil:
		return a.Type.String()
	case a.Expr != nil:
		return a.Expr.String()
	}
	return a.Text
}

// Underlying follows aliases to the type that they stand for.
func (t *Type) Underlying() *Type {
	for t.Kind == KindNamed && t.Def.Form == Alias {
		t = t.Def.Base
	}
	return t
}

// IsString reports whether the type, or what it is an alias for, is text.
func (t *Type) IsString() bool { return t.Underlying().Kind == KindText }

// IsDerived reports whether the value follows from the layout, so that it is
// checked when it is read, and need not be given when it is written.
func (t *Type) IsDerived() bool {
	t = t.Underlying()
	return t.Constant != nil || t.MeasuresRest
}

// IsScalar reports whether the type is a built-in that says all of itself in
// its name, such as VInt or NBT.
func (t *Type) IsScalar() bool {
	return t.Builtin != "" && len(t.Written) == 0 && t.Kind != KindText && t.Kind != KindBytes
}

// TagType is what a Tag, an enum, flags or bits are read as.
func (t *Type) TagType() *Type {
	if t.TagAs != nil {
		return t.TagAs
	}
	return t.Def.Base
}

// Name is the type's name without its arguments: "Array", "VInt", "Slot".
func (t *Type) Name() string {
	switch {
	case t.Builtin != "":
		return t.Builtin
	case t.Def != nil:
		return t.Def.Name
	}
	return t.Param
}

// Arguments lists the type's arguments in the order of the language. A
// declared type's type arguments come before its value arguments.
func (t *Type) Arguments() []Argument {
	args := slices.Clip(t.Written)
	if t.Kind == KindNamed {
		for _, arg := range t.Def.TypeArgs {
			args = append(args, Argument{Type: arg})
		}
	}
	for _, arg := range t.Args {
		args = append(args, Argument{Expr: arg})
	}
	return args
}

// String spells the type as the language does.
func (t *Type) String() string {
	args := t.Arguments()
	if len(args) == 0 {
		return t.Name()
	}
	parts := make([]string, len(args))
	for i, arg := range args {
		parts[i] = arg.String()
	}
	return t.Name() + "[" + strings.Join(parts, ", ") + "]"
}

// Hex spells an ID or a mask: "0x0C".
func Hex(n int64) string {
	digits := strings.ToUpper(strconv.FormatUint(uint64(n), 16))
	if len(digits)%2 == 1 {
		digits = "0" + digits
	}
	return "0x" + digits
}

func itoa(n int64) string { return strconv.FormatInt(n, 10) }
