package resolve

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// symbolTable gathers the symbols of an [Analysis]. It goes by the syntax trees
// and not by the model, so that lines with mistakes take part.
type symbolTable struct {
	*resolver
	root     Symbol
	declared map[place]*Symbol // by where their names stand
	packets  map[*model.PacketHistory][]*Symbol
	seen     map[place]bool // the uses so far
}

type childKey struct {
	kind SymbolKind
	name string
}

func (r *resolver) findSymbols(a *Analysis) {
	t := &symbolTable{resolver: r, declared: map[place]*Symbol{}, packets: map[*model.PacketHistory][]*Symbol{}, seen: map[place]bool{}}
	t.declareListed()
	for _, d := range r.decls {
		t.declareAll(d)
	}
	for _, file := range r.files {
		for _, n := range file.Decls {
			if n.Kind == syntax.Registry || n.Kind == syntax.Legend {
				t.declareRegistry(n, file)
			}
		}
	}
	a.Passages, a.files = map[*source.File][]*Passage{}, map[string]*source.File{}
	for _, file := range r.files {
		t.usesInFile(file)
		a.Passages[file.Source], a.files[file.Source.Name] = t.passagesIn(file), file.Source
	}
	a.Lendable = t.lendable()
	a.root, a.Symbols, a.packets = &t.root, t.root.Children, t.packets
	for _, s := range a.Symbols {
		s.Parent = nil
		a.addMentions(s)
	}
	for mentions := range maps.Values(a.mentions) {
		slices.SortStableFunc(mentions, func(a, b mention) int { return a.span.Start - b.span.Start })
	}
}

// lendable lists the types and registries of the game that a mod runs on.
func (t *symbolTable) lendable() (symbols []*Symbol) {
	if t.lender == nil {
		return nil
	}
	for _, h := range t.lender.protocol.Types {
		if def := h.Latest(); def != nil {
			symbols = append(symbols, &Symbol{Kind: TypeSymbol, Name: h.Name, Doc: def.Doc.Value})
		}
	}
	for _, registry := range t.lender.protocol.Registries.All() {
		symbols = append(symbols, &Symbol{Kind: RegistrySymbol, Name: registry.Name, Doc: registry.Doc.Value})
	}
	return symbols
}

// addMentions enters the mentions of a symbol, and of all that it holds.
func (a *Analysis) addMentions(s *Symbol) {
	slices.SortFunc(s.Uses, func(a, b Location) int {
		return cmp.Or(cmp.Compare(a.File.Name, b.File.Name), a.Span.Start-b.Span.Start)
	})
	for _, d := range s.Declarations {
		a.mentions[d.File.Name] = append(a.mentions[d.File.Name], mention{d.Span, s})
	}
	for _, use := range s.Uses {
		a.mentions[use.File.Name] = append(a.mentions[use.File.Name], mention{use.Span, s})
	}
	for _, child := range s.Children {
		a.addMentions(child)
	}
}

func (s *Symbol) find(kind SymbolKind, name string) *Symbol { return s.children[childKey{kind, name}] }

// child returns the symbol of a kind and name that s holds, which it adds if need be.
func (s *Symbol) child(kind SymbolKind, name string) *Symbol {
	if known := s.find(kind, name); known != nil {
		return known
	}
	if s.children == nil {
		s.children = map[childKey]*Symbol{}
	}
	added := &Symbol{Kind: kind, Name: name, Parent: s}
	s.children[childKey{kind, name}], s.Children = added, append(s.Children, added)
	return added
}

// listedName finds a version's number or a state's name in protocol.toml, whose
// decoded values have no positions. It passes over comments and other strings.
var listedName = regexp.MustCompile(`\bnumber\s*=\s*(\d+)|\bname\s*=\s*["']([\w-]+)["']|#.*|"(?:\\.|[^"\n])*"|'[^'\n]*'`)

func (t *symbolTable) declareListed() {
	for _, state := range t.stateNames() {
		if state != "" {
			t.root.child(StateSymbol, state).Doc = t.stateNamed(state).Description
		}
	}
	for _, v := range t.versions {
		t.root.child(VersionSymbol, strconv.Itoa(v.Number)).Doc = strings.Join(v.Names, ", ")
	}
	file := t.manifest.file
	if file == nil {
		return
	}
	for _, match := range listedName.FindAllStringSubmatchIndex(file.Text, -1) {
		for group, kind := range []SymbolKind{VersionSymbol, StateSymbol} {
			name := source.Span{Start: match[2+2*group], End: match[3+2*group]}
			if name.Start >= 0 {
				s := t.root.child(kind, file.Slice(name))
				whole := source.Span{Start: match[0], End: match[1]}
				s.Declarations = append(s.Declarations, Declaration{Location{file, name}, whole, whole})
			}
		}
	}
}

func (t *symbolTable) declareAll(d *declaration) {
	s := &Symbol{Kind: PacketSymbol, Name: d.name, Packets: d.packets} // packets of several states and directions may share a name
	if d.isPacket() {
		t.root.Children = append(t.root.Children, s)
		for _, h := range d.packets {
			t.packets[h] = append(t.packets[h], s)
		}
	} else {
		s = t.root.child(TypeSymbol, d.name)
	}
	for _, l := range d.lines {
		t.declare(s, l.Node, l.file)
		for _, param := range l.Parameters() {
			kind := TypeParamSymbol
			if param.Kind == syntax.Param {
				kind = ValueParamSymbol
			}
			name := syntax.Word{Text: param.Text, Span: headOf(param, l.file).span}
			if syntax.IsName(name.Text) && param.Kind != syntax.String {
				t.declare(s.child(kind, name.Text), &syntax.Node{Name: name, Span: name.Span.To(param.Span)}, l.file)
			}
		}
		t.declareBlock(s, l.Body, l.file)
	}
}

func (t *symbolTable) declareBlock(holder *Symbol, nodes []*syntax.Node, file *syntax.File) {
	for _, n := range nodes {
		inner := holder
		switch {
		case n.Name.Text == "":
		case n.Kind == syntax.Field:
			t.declare(holder.child(FieldSymbol, n.Name.Text), n, file)
		case n.Kind == syntax.Entry:
			t.declare(holder.child(EntrySymbol, n.Name.Text), n, file)
		case n.Kind == syntax.Class:
			inner = holder.child(ClassSymbol, n.Name.Text)
			t.declare(inner, n, file)
		case n.Kind == syntax.Member:
			inner = holder.child(MemberSymbol, n.Name.Text)
			t.declare(inner, n, file)
		}
		t.declareBlock(inner, n.Body, file)
	}
}

func (t *symbolTable) declare(s *Symbol, n *syntax.Node, file *syntax.File) {
	t.declared[place{file.Source, n.Name.Span}] = s
	s.Doc = cmp.Or(docOf(n, file).Value, s.Doc)
	line := source.Span{Start: n.Span.Start, End: max(n.Span.End, n.Name.Span.End)}
	extent := source.Span{Start: line.Start, End: max(n.End, line.End)}
	d := Declaration{Location{file.Source, n.Name.Span}, line, extent}
	if file != prelude() && (t.lender == nil || !t.lender.files[file.Source.Name]) {
		s.Declarations = append(s.Declarations, d)
	} else if !slices.Contains(s.Outside, d) { // a borrowed line may be copied for several runs of versions
		s.Outside = append(s.Outside, d)
	}
}
