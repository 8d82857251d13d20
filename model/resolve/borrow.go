package resolve

import (
	"maps"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/prose"
	"mcpdoc/model/syntax"
)

// A mod borrows the game's types. The lender is resolved once, and keeps its lines
// with the versions in which each is in force. A borrower copies the lines of the types
// that it names, and of all that those name, and turns the lender's versions into its
// own: a line holds in a version of the mod if it holds in that version's game. From
// there on they are declarations like any other, so every later phase, and every page,
// treats them as the mod's own, and the rest of the lender is left behind.

// Lender is a resolved protocol whose types others may use. It is safe for concurrent use.
type Lender struct {
	protocol *model.Protocol // nil if it cannot lend
	refusal  string          // why not
	types    map[string]*declaration
	files    map[string]bool
}

// NewLender resolves a protocol, for all that use it.
func NewLender(in Input) *Lender {
	if Uses(in) != "" {
		return &Lender{refusal: "it borrows types itself"}
	}
	in.Lender = nil
	r := resolveAll(in)
	if !r.usable() {
		return &Lender{refusal: "it has mistakes"}
	}
	lender := &Lender{protocol: r.protocol, types: r.types, files: map[string]bool{}}
	for _, file := range in.Files {
		lender.files[file.Name] = true
	}
	return lender
}

// loan is what a protocol has borrowed.
type loan struct {
	lenders func(name string) *Lender
	lender  *Lender
	runsOn  [][]*model.Version // by version: the lender's that it runs on
	games   []*model.Version   // by version: the one of those that it is resolved for, or nil

	borrowed           map[string]*declaration // by the lender's names, which are what borrowed lines see
	borrowedRegistries map[string]*model.Registry
	namedTypes         []string // the lender's types that the protocol's own lines name
	namedRegistries    []string // likewise
}

// borrow declares those of the lender's types and registries that the protocol needs.
func (r *resolver) borrow() {
	if r.lender == nil {
		return
	}
	r.borrowed, r.borrowedRegistries = map[string]*declaration{}, map[string]*model.Registry{}
	own := maps.Clone(r.types)
	for _, file := range r.parsed {
		eachName(file.tree.Decls, func(name string) {
			theirs := r.lentAs(name, own)
			if theirs != "" && !slices.Contains(r.namedTypes, theirs) {
				r.namedTypes = append(r.namedTypes, theirs)
				r.borrowType(theirs, own)
			}
		})
		for _, ref := range file.idRefs() {
			name := ref.typ.Of.Registry.Text
			if r.registries[name] == nil && !r.isLegendRef(name) && r.borrowRegistry(name) != nil {
				r.namedRegistries = append(r.namedRegistries, name)
			}
		}
	}
}

// eachName visits every word of some lines that could be the name of a type.
func eachName(nodes []*syntax.Node, visit func(string)) {
	var inExpr func(*syntax.Expr)
	inExpr = func(e *syntax.Expr) {
		if e == nil {
			return
		}
		if e.Kind == syntax.Name {
			head, _, _ := strings.Cut(e.Text, ".")
			visit(head)
		}
		for _, arg := range e.Args {
			inExpr(arg)
		}
	}
	syntax.Walk(nodes, func(n *syntax.Node) {
		if n.Kind == syntax.Splice {
			visit(n.Name.Text)
		}
		inExpr(n.Expr)
		for _, param := range n.Params {
			inExpr(param)
		}
	})
}

// localName returns what a lender's type is called here. The protocol's own names
// win, so where it has a Text, Java Edition's is JavaText.
func (r *resolver) localName(theirs string, own map[string]*declaration) string {
	name := theirs
	for own[name] != nil || builtin.Named(name) != nil || name != theirs && r.lender.types[name] != nil {
		name = r.lender.prefix() + name
	}
	return name
}

func (l *Lender) prefix() string {
	name := strings.ReplaceAll(l.protocol.Name, "-", "")
	return strings.ToUpper(name[:1]) + name[1:]
}

// lentAs is the reverse of localName, and is empty for a name that the lender does not give.
func (r *resolver) lentAs(name string, own map[string]*declaration) string {
	for _, theirs := range []string{name, strings.TrimPrefix(name, r.lender.prefix())} {
		if d := r.lender.types[theirs]; d != nil && !d.typ.Prelude && r.localName(theirs, own) == name {
			return theirs
		}
	}
	return ""
}

func (r *resolver) borrowType(name string, own map[string]*declaration) {
	theirs := r.lender.types[name]
	if theirs == nil || r.borrowed[name] != nil {
		return
	}
	if r.isCommon(name, own) {
		r.borrowed[name] = own[name]
		return
	}
	local := r.localName(name, own)
	d := &declaration{name: local, source: theirs.source, typ: &model.TypeHistory{Name: local, Slug: model.Slug(local), Borrowed: true}}
	r.borrowed[name], r.types[local], r.decls = d, d, append(r.decls, d)
	for _, run := range r.runsWith(theirs) {
		for _, l := range run.copyLines(theirs.lines) {
			header := *l.Node
			header.Name.Text = local
			l.Node, l.slot = &header, &d.slot
			d.lines = append(d.lines, l)
		}
	}
	for _, l := range theirs.lines {
		eachName([]*syntax.Node{l.Node}, func(used string) { r.borrowType(used, own) })
	}
}

// isCommon reports whether a name is the same type of the prelude to both protocols.
func (r *resolver) isCommon(name string, own map[string]*declaration) bool {
	ours, theirs := own[name], r.lender.types[name]
	common := ours != nil && ours.typ.Prelude && theirs != nil && theirs.typ.Prelude
	if common {
		eachName([]*syntax.Node{ours.lines[0].Node}, func(used string) {
			declared := own[used] != nil || r.lender.types[used] != nil
			common = common && (!declared || r.isCommon(used, own))
		})
	}
	return common
}

// gameRun is versions whose games never go back, so that a period of the
// lender's is a period among them.
type gameRun struct {
	period
	games []*model.Version
	slots map[*slot]*slot // the copy of each of the lender's
}

// runsWith splits the versions whose game has a type into runs. There is one at least, though it be empty.
func (r *resolver) runsWith(theirs *declaration) (runs []gameRun) {
	for v, game := range r.games {
		switch last := len(runs) - 1; {
		case game == nil || theirs.typ.In == nil || theirs.typ.In[game.Index] == nil:
		case last >= 0 && runs[last].hi == v && r.games[v-1].Index <= game.Index:
			runs[last].hi++
		default:
			runs = append(runs, gameRun{period{v, v + 1}, r.games, map[*slot]*slot{}})
		}
	}
	if runs == nil {
		return []gameRun{{slots: map[*slot]*slot{}}}
	}
	return runs
}

// first returns the first version whose game is not before one of the lender's, or the run's end.
func (run gameRun) first(game int) int {
	offset, _ := slices.BinarySearchFunc(run.games[run.lo:run.hi], game, func(v *model.Version, game int) int { return v.Index - game })
	return run.lo + offset
}

func (run gameRun) copyLines(lines []*line) (copies []*line) {
	for _, theirs := range lines {
		if theirs.Kind == syntax.Directive && theirs.Name.Text == "note" {
			continue // it tells of a version of the game
		}
		l := *theirs
		l.period, l.doc, l.checked = period{run.first(l.lo), run.first(l.hi)}, unlinked(l.doc), true
		l.body, l.attrs = run.copyLines(l.body), run.copyLines(l.attrs)
		if run.slots[theirs.slot] == nil {
			run.slots[theirs.slot] = &slot{renames: run.copyLines(theirs.slot.renames)}
		}
		l.slot = run.slots[theirs.slot]
		l.slot.lines, copies = append(l.slot.lines, &l), append(copies, &l)
	}
	return copies
}

// unlinked returns a lender's description without the links into the lender's site.
func unlinked(text model.Text) model.Text {
	if !strings.Contains(text.Value, "[") {
		return text
	}
	return model.Text{Value: prose.Unlinked(text.Value), At: text.At}
}

// typesSeenBy returns what the names in a declaration's lines mean.
func (r *resolver) typesSeenBy(d *declaration) map[string]*declaration {
	if d.isBorrowed() {
		return r.borrowed
	}
	return r.types
}

func (d *declaration) isBorrowed() bool { return d.typ != nil && d.typ.Borrowed }

// enter makes the scope read names as the lines of a declaration mean them.
func (s *scope) enter(d *declaration) { s.within, s.types = d, s.typesSeenBy(d) }

// absentType reports a type that is declared, but not in the scope's version.
func (s *scope) absentType(d *declaration, at place) {
	v := s.owner.version
	switch {
	case !d.isBorrowed():
		s.errorf(at, "type %s does not exist in version %s", d.name, s.key(v)).
			suggest("give this line a marker, or widen the one at " + d.lines[0].place().String())
	case s.games[v] == nil:
		s.errorf(at, "%s is a type of %s, but version %s does not say which versions of that it runs on", d.name, s.lender.protocol.Title, s.key(v)).
			suggest(s.lender.runsOnAdvice())
	default:
		s.errorf(at, "%s has no type %s in %s, on which version %s runs", s.lender.protocol.Title, d.name, s.games[v].Label(), s.key(v)).
			suggest("narrow runs_on in protocol.toml, give this line a marker, or declare the type yourself")
	}
}

// gameNotUsed returns the game, if the protocol could borrow from it but has not said so.
func (r *resolver) gameNotUsed() *Lender {
	if r.lender != nil || r.lenders == nil || r.protocol.Name == UsualLender {
		return nil
	}
	if game := r.lenders(UsualLender); game != nil && game.protocol != nil {
		return game
	}
	return nil
}

// typeCalled returns the name of the type that has a name or an alias, or "". The lender may be nil.
func (l *Lender) typeCalled(name string) string {
	if l == nil {
		return ""
	}
	for _, h := range l.protocol.Types {
		if !h.Prelude && (h.Name == name || slices.Contains(h.Latest().Aliases, name)) {
			return h.Name
		}
	}
	return ""
}

// howToBorrow is the advice for the name of one of the lender's types or registries.
func (l *Lender) howToBorrow(name, kind string) string {
	return name + " is a " + kind + " of " + l.protocol.Title + "; to use that, " + l.runsOnAdvice()
}

func (l *Lender) runsOnAdvice() string {
	return `say in protocol.toml which of its versions this protocol runs on, as in runs_on = "` + releaseOf(l.protocol.Latest()) + `"`
}
