package lsp

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/uri"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// view is a project at one moment. What only some questions need is worked out
// when the first of them is asked.
type view struct {
	project   Project
	snapshot  Snapshot
	files     map[string]*source.File // by name
	realPaths map[*source.File]string
	indexes   map[*resolve.Input]func() *index
	check     func() []source.Diagnostic
	markdown  func() Markdown
}

// index is what the names of one protocol mean.
type index struct {
	*resolve.Analysis
	inValues func() []mention
	layouts  func() map[model.Origin]layout
}

// mention is a place that names a symbol.
type mention struct {
	resolve.Location
	symbol *resolve.Symbol
}

// load returns a project as the editor has it now.
func (s *server) load(project Project, open map[uri.URI]document) *view {
	s.loading.Lock()
	defer s.loading.Unlock()
	v := s.loadAfter(s.views[project.ID()], project, unsavedTexts(open))
	s.views[project.ID()] = v
	return v
}

// loadAfter takes over what an earlier view, which may be nil, made of the unchanged files.
func (s *server) loadAfter(earlier *view, project Project, unsaved map[string]string) *view {
	earlier = cmp.Or(earlier, &view{})
	snapshot := project.Load(unsaved, earlier.snapshot, s.watch)
	if snapshot == earlier.snapshot {
		return earlier
	}
	v := &view{
		project: project, snapshot: snapshot, check: sync.OnceValue(snapshot.Check),
		files: map[string]*source.File{}, realPaths: map[*source.File]string{}, indexes: map[*resolve.Input]func() *index{},
	}
	for _, file := range snapshot.Texts() {
		v.files[file.Name], v.realPaths[file] = file, earlier.realPaths[file]
		if v.realPaths[file] == "" {
			v.realPaths[file] = s.host.RealPath(project.Path(file.Name))
		}
	}
	for _, in := range snapshot.Definitions() {
		v.indexes[in] = earlier.indexes[in]
		if v.indexes[in] == nil {
			v.indexes[in] = sync.OnceValue(func() *index { return newIndex(*in) })
		}
	}
	v.markdown = sync.OnceValue(func() Markdown {
		var protocols []*model.Protocol
		for _, x := range v.allIndexes() {
			protocols = append(protocols, x.Protocol)
		}
		return snapshot.Markdown(protocols)
	})
	return v
}

func newIndex(in resolve.Input) *index {
	x := &index{Analysis: resolve.Analyze(in)}
	x.inValues = sync.OnceValue(x.findNamesInValues)
	x.layouts = sync.OnceValue(x.findLayouts)
	return x
}

func (v *view) allIndexes() (all []*index) {
	for _, in := range v.snapshot.Definitions() {
		all = append(all, v.indexes[in]())
	}
	return all
}

// inputOf returns the protocol that a file belongs to, or nil.
func (v *view) inputOf(file *source.File) *resolve.Input {
	for in := range v.indexes {
		if in.Manifest == file || slices.Contains(in.Files, file) {
			return in
		}
	}
	return nil
}

// indexOf returns that of the protocol that a file belongs to, or nil.
func (v *view) indexOf(file *source.File) *index {
	if in := v.inputOf(file); in != nil {
		return v.indexes[in]()
	}
	return nil
}

// symbolsAt returns what the name at an offset stands for, and where that name is.
func (v *view) symbolsAt(file *source.File, offset int) (symbols []*resolve.Symbol, name source.Span) {
	var others []mention
	if x := v.indexOf(file); x != nil {
		symbols, name = x.At(file.Name, offset)
		if len(symbols) > 0 {
			return v.originals(symbols), name
		}
		others = x.inValues()
	}
	for _, m := range slices.Concat(others, v.linksIn(file)) {
		if m.File == file && holds(m.Span, offset) && !slices.Contains(symbols, m.symbol) {
			symbols, name = append(symbols, m.symbol), m.Span
		}
	}
	return v.originals(symbols), name
}

// originals replaces what a mod has borrowed by what it stands for, if the lender is in the project.
func (v *view) originals(symbols []*resolve.Symbol) (found []*resolve.Symbol) {
	for _, s := range symbols {
		if len(s.Outside) == 0 || v.inputOf(s.Outside[0].File) == nil {
			found = append(found, s)
			continue
		}
		declared := s.Outside[0]
		theirs, _ := v.indexOf(declared.File).At(declared.File.Name, declared.Span.Start)
		found = append(found, theirs...)
	}
	return found
}

// borrowedAs finds, in and under some symbols, the copies that mods have of others.
func borrowedAs(among, originals []*resolve.Symbol) (copies []*resolve.Symbol) {
	for _, s := range among {
		if len(s.Outside) == 0 {
			continue
		}
		if slices.Contains(declarationsOf(originals), s.Outside[0].Location) {
			copies = append(copies, s)
		}
		copies = append(copies, borrowedAs(s.Children, originals)...)
	}
	return copies
}

// usesOf returns the places that name some symbols, apart from their declarations.
func (v *view) usesOf(symbols []*resolve.Symbol) (uses []resolve.Location) {
	var others []mention
	for _, x := range v.allIndexes() {
		others = append(others, x.inValues()...)
		symbols = slices.Concat(symbols, borrowedAs(x.Symbols, symbols))
	}
	if slices.ContainsFunc(symbols, canBeLinked) {
		for _, file := range v.files {
			others = append(others, v.linksIn(file)...)
		}
	}
	for _, m := range others {
		if slices.Contains(symbols, m.symbol) {
			uses = append(uses, m.Location)
		}
	}
	for _, s := range symbols {
		uses = append(uses, s.Uses...)
	}
	return inOrder(uses)
}

func canBeLinked(s *resolve.Symbol) bool {
	return s.Kind == resolve.PacketSymbol || s.Kind == resolve.TypeSymbol || s.Kind == resolve.RegistrySymbol
}

func declarationsOf(symbols []*resolve.Symbol) (declarations []resolve.Location) {
	for _, s := range symbols {
		for _, d := range s.Declarations {
			declarations = append(declarations, d.Location)
		}
	}
	return inOrder(declarations)
}

// inOrder sorts places, and drops repeats.
func inOrder(places []resolve.Location) []resolve.Location {
	slices.SortFunc(places, func(a, b resolve.Location) int {
		return cmp.Or(cmp.Compare(a.File.Name, b.File.Name), a.Span.Start-b.Span.Start)
	})
	return slices.Compact(places)
}

// linksIn finds what the Markdown of a file names.
func (v *view) linksIn(file *source.File) (found []mention) {
	add := func(link Link, span source.Span) {
		for _, s := range v.symbolsOfLink(link) {
			found = append(found, mention{resolve.Location{File: file, Span: lastName(file, span)}, s})
		}
	}
	x := v.indexOf(file)
	if x == nil {
		for _, link := range v.markdown().Page(file) {
			add(link, link.Span)
		}
		return found
	}
	for _, passage := range x.Passages[file] {
		if text := passage.Text(); !passage.IsJSON && strings.Contains(text, "[") {
			for _, link := range v.markdown().Description(x.Protocol, passage.Packet, file, text) {
				add(link, passage.InFile(link.Span))
			}
		}
	}
	return found
}

func (v *view) symbolsOfLink(link Link) []*resolve.Symbol {
	indexes := v.allIndexes()
	x := indexes[slices.IndexFunc(indexes, func(x *index) bool { return x.Protocol == link.Protocol })]
	var found *resolve.Symbol
	switch {
	case link.Packet != nil:
		return x.OfPacket(link.Packet)
	case link.Type != nil:
		found = x.Find(resolve.TypeSymbol, link.Type.Name)
	default:
		found = x.Find(resolve.RegistrySymbol, link.Registry.Name)
	}
	if found == nil {
		return nil
	}
	return []*resolve.Symbol{found}
}

// lastName narrows a path such as `play/clientbound/keep-alive` to its last name.
func lastName(file *source.File, path source.Span) source.Span {
	written := strings.TrimRight(file.Slice(path), "` ")
	name := strings.TrimLeft(written[strings.LastIndexByte(written, '/')+1:], "` ")
	end := path.Start + len(written)
	return source.Span{Start: end - len(name), End: end}
}
