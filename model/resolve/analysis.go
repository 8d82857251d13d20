package resolve

import (
	"cmp"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// Analysis is what an editor needs to know of a protocol, whatever its mistakes.
type Analysis struct {
	// Protocol holds all that could be resolved. Unless the mistakes leave it
	// [source.Usable], it can only be looked at: some packets and types are
	// missing, and a type or a condition that had a mistake is spelt "?".
	Protocol *model.Protocol
	Mistakes []source.Diagnostic
	Files    []*syntax.File // in the order of the input
	Symbols  []*Symbol      // those that have no parent
	Lendable []*Symbol      // what a mod could use of its game; only their kinds, names and descriptions
	Passages map[*source.File][]*Passage

	root     *Symbol
	packets  map[*model.PacketHistory][]*Symbol
	files    map[string]*source.File
	mentions map[string][]mention // by the name of their file, in its order
}

// SymbolKind says what a symbol is.
type SymbolKind uint8

// The kinds of symbol.
const (
	PacketSymbol SymbolKind = iota
	TypeSymbol
	BuiltInSymbol // a type of the language; package builtin describes it
	FieldSymbol
	MemberSymbol
	TypeParamSymbol
	ValueParamSymbol
	StateSymbol
	VersionSymbol  // its name is its number
	RegistrySymbol // a registry or a legend: what follows "of"
	EntrySymbol    // of a registry
	ClassSymbol    // of a legend; its rows, and their values, are members
)

// Symbol is something with a name, through all versions: the lines that give
// one field of a struct its types over the years declare one symbol.
type Symbol struct {
	Kind     SymbolKind
	Name     string
	Parent   *Symbol   // the packet, type or member that holds it
	Children []*Symbol // in the order of the source
	// Declarations is empty for what no file of the project declares: a
	// built-in, a type of the prelude, or a state or version that is not listed.
	Declarations []Declaration
	Outside      []Declaration // in their place, its lines in the prelude or in the protocol that lends it
	Uses         []Location    // by file and offset
	Doc          string        // Markdown, from the last declaration that has any

	// PossibleUses are the names of an entry that do not say which registry they mean.
	PossibleUses []Location

	// Type is the declared type that a field or an alias is, or is a list of. For a
	// legend, it is the enum of its rows' types.
	Type    *Symbol
	Splices []*Symbol              // the structs whose fields it takes in
	About   []*Symbol              // the registries whose entries states or a legend are for
	Packets []*model.PacketHistory // of a packet, one for each direction

	namespace string // of a registry
	children  map[childKey]*Symbol
}

// Underlying follows [Symbol.Type] as far as it leads.
func (s *Symbol) Underlying() *Symbol {
	for range syntax.MaxDepth { // a faulty alias may lead back to itself
		s = cmp.Or(s.Type, s)
	}
	return s
}

// Fields lists those of a packet, a struct or a member in any version, with the spliced ones.
func (s *Symbol) Fields() (fields []*Symbol) {
	holders := []*Symbol{s}
	for i := 0; i < len(holders); i++ {
		for _, child := range holders[i].Children {
			if child.Kind == FieldSymbol {
				fields = append(fields, child)
			}
		}
		for _, spliced := range holders[i].Splices {
			if !slices.Contains(holders, spliced) {
				holders = append(holders, spliced)
			}
		}
	}
	return fields
}

// Location is where a name is written.
type Location struct {
	File *source.File
	Span source.Span
}

// Declaration is a line that declares a symbol, or changes or removes it.
type Declaration struct {
	Location
	Line   source.Span // without a comment or its block
	Extent source.Span // the line with its block
}

type mention struct {
	span   source.Span
	symbol *Symbol
}

// Analyze is [Protocol] for an editor. It takes longer, because it also
// resolves the lines that no packet needs, and records what each name means.
func Analyze(in Input) *Analysis {
	r := parse(in, syntax.Parse)
	r.bindings = &bindings{origins: map[*model.Field]place{}, fields: map[place][]place{}, members: map[place][]*declaration{}}
	a := &Analysis{Protocol: r.protocol, Files: r.files, root: &Symbol{}, mentions: map[string][]mention{}}
	r.run(in.Dir, (*resolver).publishAll)
	a.Mistakes = slices.Clone(r.resolveVariants(in))

	// From here on, what seems a mistake is not reported.
	if r.timeline == nil { // protocol.toml is broken, but names do not depend on it
		r.manifest.Versions = nil
		r.findVersions()
		r.run(in.Dir, func(*resolver) {})
	}
	if r.timeline != nil {
		r.resolveEveryLine()
		r.findSymbols(a)
	}
	return a
}

// At returns the symbols that the name at an offset declares or uses. There are
// several only where it means different things in different versions or instances.
func (a *Analysis) At(file string, offset int) (symbols []*Symbol, name source.Span) {
	mentions := a.mentions[file]
	first, _ := slices.BinarySearchFunc(mentions, offset, func(m mention, offset int) int { return cmp.Compare(m.span.End, offset) })
	for _, m := range mentions[first:] {
		if m.span.Start > offset {
			break
		}
		symbols, name = append(symbols, m.symbol), m.span
	}
	return symbols, name
}

// Find returns the symbol of a kind and name that has no parent, or nil. It does not find packets.
func (a *Analysis) Find(kind SymbolKind, name string) *Symbol { return a.root.find(kind, name) }

// OfPacket returns the symbols that declare a packet. There are two if it goes
// both ways only in some versions.
func (a *Analysis) OfPacket(h *model.PacketHistory) []*Symbol { return a.packets[h] }

// DeclaredAt returns the symbol whose name the model says is at an origin, or nil.
func (a *Analysis) DeclaredAt(at model.Origin) *Symbol {
	if file := a.files[at.File]; file != nil {
		if symbols, _ := a.At(at.File, file.Offset(at.Line, at.Column)); len(symbols) > 0 {
			return symbols[0]
		}
	}
	return nil
}

// DirectivesUnder lists the names of the "!" lines that can stand under a kind of line.
func DirectivesUnder(kind syntax.Kind) (names []string) {
	if kind == syntax.Registry {
		return registryDirectives
	}
	if kind == syntax.Entry {
		return []string{"was"}
	}
	for name, d := range directives {
		if slices.Contains(d.under, kind) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// resolveEveryLine resolves each declaration in each of its eras, needed or not.
func (r *resolver) resolveEveryLine() {
	for _, d := range r.decls {
		for v := len(r.versions) - 1; v >= 0 && !r.gaveUp; v = d.breaks.floor(v) - 1 {
			r.def(d, v, nil, 0)
			r.fillAll()
		}
	}
}
