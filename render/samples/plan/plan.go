// Package plan works out all of a code sample that does not depend on its language.
//
// The model says what is on the wire. Code needs more: a name for everything, a
// variable for fields that share a name, no variable for a constant, a tag passed
// where an enum is meant, and conditions in which numbers, Bools and absent fields
// are told apart. A [Plan] has settled those, and has no aliases, generics or
// built-in names left. A printer walks it and spells each part; package javasample
// is one.
package plan

import "mcpdoc/model"

// Beyond these, code would be of no use to a reader, and slow to make.
const (
	maxFields  = 500 // in one record
	maxNesting = 32  // of lists and the like, through aliases
)

// Plan is some packets, and the types that they need.
type Plan struct {
	Packets      []*Packet
	Declarations []Declaration // in the order of their first use
}

// Packet is a record that an ID may stand before.
type Packet struct {
	*Record
	Source *model.Packet
	IDType *Type // nil if its state has no IDs
}

// Declaration is a *[Record], a *[Union] or a *[Constants].
type Declaration interface{ isDeclaration() }

func (*Record) isDeclaration()    {}
func (*Union) isDeclaration()     {}
func (*Constants) isDeclaration() {}

// Record is a packet, a struct, bits, or the body of an enum's member.
type Record struct {
	Name      string
	Params    []*Variable // passed in for reading and for writing, and not kept
	Variables []*Variable // what it holds
	Steps     []Step
	Packed    *Type  // for bits: the integer that all its fields are parts of
	Names     *Scope // in use for its variables
}

// Variable holds a parameter, a field, or fields of one name in exclusive branches.
type Variable struct {
	Name string
	Type *Type // that of its first field; the others are held in the same way
	// A Conditional variable is 0, false or null where it is not on the wire.
	Conditional bool

	fieldName string
}

// Step is one thing to read or write. One of its fields is set.
type Step struct {
	Field    *Field
	Branch   *Branch
	Measured *Measured
}

// Field is a value on the wire.
type Field struct {
	Name     string    // as in the definition
	Variable *Variable // nil for a constant, which is not kept
	Type     *Type
	// In bits, the field is Width bits that have Shift others below them.
	Width, Shift int
}

// Branch is an if, and its else.
type Branch struct {
	If         *Expr
	Then, Else []Step
	// Declares is set for a branch that is in no other. It lists the variables
	// that first appear within it, which a reader needs to have beforehand.
	Declares []*Variable
}

// Measured is the rest of a record, after the number of its bytes.
type Measured struct {
	Length *Type
	Steps  []Step
}

// Union is an enum with bodies, or the packets that a nested packet can be.
type Union struct {
	Name     string
	Tag      *Type // how a tag is held
	Variants []*Variant
	CatchAll *Variant // takes any other tag, which is its first variable; may be nil
}

// Variant is one choice of a union.
type Variant struct {
	*Record
	Tag *Expr // a literal; nil for a catch-all
}

// Constants names the values of an enum without bodies, or of flags. A field
// holds the plain value, as one without a name is valid too.
type Constants struct {
	Name    string
	Flags   bool
	Type    *Type // how each is held: for a bit set, as its position
	Members []*Constant
}

// Constant is one member of its Owner.
type Constant struct {
	Name  string
	Owner *Constants
	Value *Expr // a literal
}

// Alone plans a packet whose types are declared inside it, or says why it cannot.
func Alone(packet *model.Packet, style Style) (*Plan, error) {
	p := newPlanner([]*model.Packet{packet}, style)
	p.packet(packet, p.typeNames)
	return p.finish()
}

// Together plans packets of one version that share their types. A packet's name
// is unique only within its state and direction.
func Together(packets []*model.Packet, style Style) (*Plan, error) {
	type place struct {
		state string
		to    model.Direction
	}
	p, names := newPlanner(packets, style), map[place]*Scope{}
	for _, packet := range packets {
		at := place{packet.State.Name, packet.To}
		if _, known := names[at]; !known {
			names[at] = newTypeScope(style)
		}
		p.packet(packet, names[at])
	}
	return p.finish()
}

// planner works in two rounds, as types may contain each other. The first
// declares every type and variable. The second does what needs them all: it
// translates expressions, which look inside other records, and names variants.
type planner struct {
	Plan
	style     Style
	roots     []*model.Packet
	typeNames *Scope
	records   map[layout]*Record
	unions    map[layout]*Union
	constants map[layout]*Constants
	followed  map[layout]bool     // see isFollowed
	wrappers  map[*model.Def]bool // see wrapsItself
	refusal   error               // once it is set, the plan has gaps

	firstRound, secondRound []func()
}

// layout tells declarations apart. The instances of a generic type share a name.
type layout struct {
	name        string
	fingerprint uint64
}

func layoutOf(def *model.Def) layout {
	return layout{(&model.Type{Kind: model.KindNamed, Def: def}).String(), def.Fingerprint}
}

func newPlanner(roots []*model.Packet, style Style) *planner {
	return &planner{
		style: style, roots: roots, typeNames: newTypeScope(style),
		records: map[layout]*Record{}, unions: map[layout]*Union{}, constants: map[layout]*Constants{},
		wrappers: map[*model.Def]bool{},
	}
}

func (p *planner) packet(source *model.Packet, names *Scope) {
	packet := &Packet{Record: p.newRecord(names.Take(p.style.Type(source.Name))), Source: source}
	b := p.builder(packet.Record, nil)
	if source.State.IDType != nil {
		packet.IDType = b.typ(source.State.IDType)
	}
	b.build(source.Items)
	p.Packets = append(p.Packets, packet)
}

func (p *planner) finish() (*Plan, error) {
	// A step of the first round may add others.
	for len(p.firstRound) > 0 {
		step := p.firstRound[0]
		p.firstRound = p.firstRound[1:]
		step()
	}
	if p.refusal != nil {
		return nil, p.refusal
	}
	for _, step := range p.secondRound {
		step()
	}
	return &Plan{p.Packets, p.Declarations}, nil
}
