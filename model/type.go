package model

import (
	"strconv"
	"strings"
)

// Kind says which fields of a [Type] apply.
type Kind uint8

// The kinds of type.
const (
	KindScalar    Kind = iota // Scalar
	KindString                // a VInt count of UTF-8 bytes, then those; at most Max UTF-16 units
	KindConstrain             // the integer Elem, from 0 to Max
	KindBitField              // Width bits, Signed or not; only inside Bits, where Bool takes one bit
	KindBytes                 // Count bytes
	KindArray                 // Count of Elem
	KindSized                 // one Elem that fills Count bytes
	KindOptional              // a Bool, then Elem if it is true
	KindUntil                 // Elems until the byte End stands where one would start
	KindChained               // one or more Elems; the top bit of each one's first byte is not its own, and says that another follows
	KindNamed                 // the declared type Def, with Args for its Params
	KindTag                   // only the tag of the enum Def, written as its TagType
	KindBody                  // only the body of the enum Def's member whose tag is Args[0]
	KindPacket                // the ID and body of any packet of State and To, in the same version
	KindTypeParam             // the type parameter Param; only in a generic template
)

// DefaultStringMax is the limit of a String that states none.
const DefaultStringMax = 32767

// Type is a use of a type, such as Array[count, Entry[actions]].
type Type struct {
	Kind   Kind
	Signed bool
	End    byte
	To     Direction
	Width  int
	Max    int64
	Scalar *Scalar
	Elem   *Type
	Count  *Count
	Def    *Def
	Args   []*Expr
	State  *State
	Param  string
}

// Count says how many elements or bytes there are. With neither a Prefix nor
// a Field it is the constant N; with Rest, all that is left.
type Count struct {
	Prefix *Type    // an integer that is read first
	Field  []string // the path of an earlier integer, to which N is added
	N      int64
	Rest   bool
}

func (c *Count) String() string {
	switch {
	case c.Rest:
		return ""
	case c.Prefix != nil:
		return c.Prefix.String()
	case c.Field == nil:
		return itoa(c.N)
	case c.N > 0:
		return strings.Join(c.Field, ".") + " + " + itoa(c.N)
	case c.N < 0:
		return strings.Join(c.Field, ".") + " - " + itoa(-c.N)
	}
	return strings.Join(c.Field, ".")
}

// Underlying follows aliases to the type that they stand for.
func (t *Type) Underlying() *Type {
	for t.Kind == KindNamed && t.Def.Form == Alias {
		t = t.Def.Base
	}
	return t
}

// IsString reports whether the type, or what it is an alias for, is text.
func (t *Type) IsString() bool {
	t = t.Underlying()
	return t.Kind == KindString || t.Kind == KindScalar && t.Scalar.Class == ClassJavaUTF
}

// TagType is what a Tag, an enum or flags are read as: the Def's Base, unless
// a Tag names another integer type in Elem.
func (t *Type) TagType() *Type {
	if t.Elem != nil {
		return t.Elem
	}
	return t.Def.Base
}

// Name is the type's name without its arguments: "Array", "VInt", "Slot".
func (t *Type) Name() string {
	switch t.Kind {
	case KindScalar:
		return t.Scalar.Name
	case KindNamed:
		return t.Def.Name
	case KindTypeParam:
		return t.Param
	case KindBitField:
		if t.Signed {
			return "SInt"
		}
		return "UInt"
	}
	return kindNames[t.Kind]
}

var kindNames = [...]string{
	KindString: "String", KindConstrain: "ConstrainU", KindBytes: "Bytes", KindArray: "Array",
	KindSized: "Sized", KindOptional: "Optional", KindUntil: "Until", KindChained: "Chained",
	KindTag: "Tag", KindBody: "Body", KindPacket: "Packet",
}

// Argument is what stands between a type's brackets: a type, or else text.
type Argument struct {
	Type *Type
	Text string
}

// Arguments lists the type's arguments in the order of the language. A
// struct's type arguments come before its value arguments.
func (t *Type) Arguments() []Argument {
	var args []Argument
	if t.Count != nil && t.Count.Prefix != nil {
		args = append(args, Argument{Type: t.Count.Prefix})
	} else if t.Count != nil && !t.Count.Rest {
		args = append(args, Argument{Text: t.Count.String()})
	}
	switch t.Kind {
	case KindString:
		if t.Max != DefaultStringMax {
			args = append(args, Argument{Text: itoa(t.Max)})
		}
	case KindConstrain:
		args = append(args, Argument{Type: t.Elem}, Argument{Text: itoa(t.Max)})
	case KindBitField:
		args = append(args, Argument{Text: strconv.Itoa(t.Width)})
	case KindUntil:
		args = append(args, Argument{Text: Hex(int64(t.End))}, Argument{Type: t.Elem})
	case KindArray, KindSized, KindOptional, KindChained:
		args = append(args, Argument{Type: t.Elem})
	case KindNamed:
		for _, arg := range t.Def.TypeArgs {
			args = append(args, Argument{Type: arg})
		}
	case KindTag, KindBody:
		args = append(args, Argument{Type: &Type{Kind: KindNamed, Def: t.Def}})
		if t.Elem != nil {
			args = append(args, Argument{Type: t.Elem})
		}
	case KindPacket:
		if t.State.Name != "" {
			args = append(args, Argument{Text: t.State.Name})
		}
		args = append(args, Argument{Text: [...]string{"Client", "Server"}[t.To]})
	}
	for _, arg := range t.Args {
		args = append(args, Argument{Text: arg.String()})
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
		parts[i] = arg.Text
		if arg.Type != nil {
			parts[i] = arg.Type.String()
		}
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
