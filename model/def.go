package model

import (
	"iter"
	"strconv"
)

// Form is what a declaration declares.
type Form uint8

// The forms of declaration.
const (
	Struct Form = iota // Items, one after another; packets are structs too
	Enum               // a tag of type Base, then the body of the member that it names
	Flags              // an integer of type Base whose Members are bit masks
	Bits               // Items packed into an integer of type Base, most significant first
	Alias              // another name for Base
)

func (f Form) String() string {
	return [...]string{"struct", "enum", "flags", "bits", "alias"}[f]
}

// Naming is how a packet, type, field or member is called.
type Naming struct {
	// Key is the declared name. It is the same in every version, so it says
	// which things are the same thing.
	Key string
	// Name is the name in this version, for pages and JSON. It differs from
	// Key only before a rename.
	Name string
}

// Def is the layout of a packet or a declared type in a run of versions.
// Types can be recursive; [Walk] goes through them safely.
type Def struct {
	Naming
	Form     Form
	Title    string // for headings: "Spawn Entity"
	Doc      Text   // Markdown
	Aliases  []string
	Example  Text   // a packet's fields as JSON
	Source   Text   // the whole declaration as written, with every version's lines
	Declared Origin // where the line of Source that holds in this run starts
	Base     *Type  // for all forms but Struct
	Items    []Item // for Struct and Bits
	Members  []*Member
	// Unknown is the members of an enum whose fields are not established. They keep
	// their tags from the members after them, but cannot be read or written.
	Unknown []*Member
	Effects []Effect // what a packet does to its connection
	// HasDefaults says that a field in Items, or in a member's body, has a default.
	HasDefaults bool

	// Params are a struct's value parameters, which a Named type fills with
	// its Args. Conditions and counts see them as they see earlier fields.
	Params []*Field
	// TypeParams names a generic struct's type parameters. In an instance,
	// TypeArgs stand for them throughout; in the template, TypeArgs is nil
	// and types of kind TypeParam remain.
	TypeParams []string
	TypeArgs   []*Type

	History *TypeHistory // nil for a packet
	Uses    []*Def       // the declared types that it names or splices, each once

	Size     Size
	BodySize Size // of an enum without its tag

	// Fingerprint is equal for two layouts with the same names, order, types,
	// conditions and members, through all the types that they use. It ignores
	// descriptions, defaults and splices, and stops at a nested packet.
	Fingerprint uint64
}

// HasBodies reports whether any member of an enum has fields, of which the tag
// of a catch-all is one. Only without bodies is an unknown tag a plain value.
func (d *Def) HasBodies() bool {
	for _, m := range d.Members {
		if len(m.Body) > 0 || m.CatchAll {
			return true
		}
	}
	return false
}

// HasStringTags reports whether an enum's tags are strings in this version.
func (d *Def) HasStringTags() bool { return d.Base.IsString() }

// Tag spells a member's value as the language does.
func (d *Def) Tag(m *Member) string {
	switch {
	case m.CatchAll:
		return "else"
	case d.HasStringTags():
		return strconv.Quote(m.String)
	case d.Base.Underlying().Kind == KindBitSet:
		return "bit " + itoa(m.Value)
	case d.Form == Flags:
		return Hex(m.Value)
	}
	return itoa(m.Value)
}

// Item is one line of a layout: a field or a branch, never both.
type Item struct {
	Field  *Field
	Branch *Branch
}

// Branch holds items that are on the wire only under a condition. Its fields
// belong to the enclosing struct. Several fields there share a name only when
// no two of them can be present at once.
type Branch struct {
	If         *Expr
	Doc        Text
	Then, Else []Item
	Declared   Origin
}

// Field is a named value.
type Field struct {
	Naming
	Type    *Type
	Doc     Text
	Default Text // JSON: the value that applies until a packet sets it
	// Since is the version from which the field has been there without a
	// break, or nil if it is as old as the packet or type that holds it.
	Since    *Milestone
	Declared Origin // where its name stands
}

// Member is one value of an enum, or one mask of a set of flags.
type Member struct {
	Naming
	Value    int64  // the tag or mask, when Base is an integer; the position, when it is a bit set
	String   string // the tag, when Base is a string
	CatchAll bool   // it has no tag of its own, and takes every tag that no other member has
	Doc      Text
	Body     []Item // sees no field outside itself
	Since    *Milestone
	Declared Origin // where its name stands
}

// Fields yields the fields among items in wire order, through branches.
func Fields(items []Item) iter.Seq[*Field] {
	return func(yield func(*Field) bool) { yieldFields(items, yield) }
}

func yieldFields(items []Item, yield func(*Field) bool) bool {
	for _, item := range items {
		if item.Field != nil {
			if !yield(item.Field) {
				return false
			}
		} else if !yieldFields(item.Branch.Then, yield) || !yieldFields(item.Branch.Else, yield) {
			return false
		}
	}
	return true
}
