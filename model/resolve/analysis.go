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
	Uses         []Location // by file and offset
	Doc          string     // Markdown, from the last declaration that has any

	children map[childKey]*Symbol
}

// Location is where a name is written.
type Location struct {
	File *source.File
	Span source.Span
}

// Declaration is a line that declares a symbol, or changes or removes it.
type Declaration struct {
	Location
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
	a := &Analysis{Protocol: r.protocol, Files: r.files, mentions: map[string][]mention{}}
	a.Mistakes = slices.Clone(r.run(in.Dir, (*resolver).publishAll))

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

// resolveEveryLine resolves each declaration in each of its eras, needed or not.
func (r *resolver) resolveEveryLine() {
	for _, d := range r.decls {
		for v := len(r.versions) - 1; v >= 0 && !r.gaveUp; v = d.breaks.floor(v) - 1 {
			r.def(d, v, nil, 0)
			r.fillAll()
		}
	}
}
