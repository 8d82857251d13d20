package resolve

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// scope resolves the fields of one struct or member body in one version.
type scope struct {
	*resolver
	owner   *defInfo
	file    *syntax.File
	within  *declaration               // the one whose lines are being read: the owner, or a struct that it splices
	types   map[string]*declaration    // what those lines mean by a name
	fields  map[string][]*visibleField // by Key, and by Name where that differs; made on first use
	order   []*visibleField
	guards  *fact // what is known to hold at the current line
	elseIfs int   // how many "else if" lines lead to it

	splices  []*line // the splices that the current line came through
	packed   bool    // parts of an integer are allowed
	detached bool    // inside a type argument, where no field can be seen
	unsure   bool    // a broken line may have declared anything

	reading      *model.Reading // the one that is being resolved
	wrapsReading bool           // the next type stands directly after "as"
	waiting      []func()       // resolves what may refer to later fields
}

// visibleField is a field that later lines can refer to.
type visibleField struct {
	*model.Field
	at     place
	guards *fact
}

func (r *resolver) newScope(owner *defInfo) *scope {
	s := &scope{resolver: r, owner: owner, file: owner.line.file, unsure: owner.line.Broken}
	s.enter(owner.decl)
	owner.scopes = append(owner.scopes, s)
	return s
}

func (s *scope) at(e *syntax.Expr) place { return place{s.file.Source, e.Span} }
func (s *scope) versionKey() string      { return s.key(s.owner.version) }

func (s *scope) items(lines []*line) (items []model.Item) {
	var open *chain // the one that an else would go on with
	var empty *line
	s.inForce(lines, s.owner.version, func(l *line) {
		above := open
		open, s.unsure = nil, s.unsure || l.Broken
		switch {
		case l.Kind == syntax.Field:
			items = append(items, model.Item{Field: s.field(l)})
		case l.ElseIf:
			open = s.chainAbove(above, l)
			s.elseIf(open, l)
		case l.Kind == syntax.If:
			open = &chain{guards: s.guards}
			items = append(items, model.Item{Branch: s.branch(open, l)})
		case l.Kind == syntax.Else:
			s.otherwise(s.chainAbove(above, l), l)
		case l.Kind == syntax.Splice:
			items = append(items, s.splice(l)...)
		case l.Kind == syntax.Empty:
			empty = l
		}
	})
	if empty != nil && len(items) > 0 && !empty.invalid && !s.unsure {
		s.errorf(empty.place(), "None stands beside fields in version %s", s.versionKey()).
			suggest("remove it, or give it a marker")
	}
	return withoutEmptyBranches(items)
}

func (s *scope) field(l *line) *model.Field {
	v := s.owner.version
	f := &model.Field{Naming: l.slot.naming(v), Doc: l.doc, Declared: l.origin, Default: l.attr("default", v), Type: invalidType}
	if f.Default.Value != "" {
		s.owner.HasDefaults = true
	}
	if !l.Broken {
		f.Type = s.fieldType(l.Expr)
	}
	s.bindings.declareField(f, l.namePlace())
	s.addField(f, l)
	return f
}

func (s *scope) addField(f *model.Field, l *line) {
	field := &visibleField{Field: f, at: l.namePlace(), guards: s.guards}
	if len(s.splices) > 0 {
		field.at = s.splices[0].namePlace()
	}
	if l.invalid {
		f.Type = invalidType
	}
	for _, name := range slices.Compact([]string{f.Key, f.Name}) {
		if !s.spend(field.at, len(s.fields[name])) {
			return
		}
		for _, other := range s.fields[name] {
			if !s.exclusive(other.guards, field.guards) && !l.invalid && other.Type != invalidType {
				s.errorf(field.at, "field %s is in force twice in version %s; the other is at %v", name, s.versionKey(), other.at).
					suggest("rename one, or end the first with a range such as (..<N)")
				break
			}
		}
		s.index(name, field)
	}
	s.order = append(s.order, field)
}

func (s *scope) index(name string, field *visibleField) {
	if s.fields == nil {
		s.fields = map[string][]*visibleField{}
	}
	s.fields[name] = append(s.fields[name], field)
}

func (s *scope) splice(l *line) []model.Item {
	var spliced *defInfo
	if !l.Broken {
		spliced = s.declared(l.Name.Text, l.namePlace(), nil)
	}
	switch {
	case spliced == nil:
	case spliced.Form != model.Struct || len(spliced.line.Parameters()) > 0:
		s.errorf(l.namePlace(), "only a struct without parameters can be spliced").suggest("make it a field: name: " + l.Name.Text)
	case slices.Contains(s.splices, l):
		s.errorf(l.namePlace(), "type %s always contains itself", l.Name.Text)
	case len(s.splices) == syntax.MaxDepth:
		s.errorf(s.splices[0].namePlace(), "splices nest deeper than the limit of %d", syntax.MaxDepth)
	default:
		file := s.file
		s.file, s.splices = spliced.line.file, append(s.splices, l)
		defer func() { s.file, s.splices = file, s.splices[:len(s.splices)-1] }()
		defer s.enter(s.within)
		s.enter(spliced.decl)
		return s.items(spliced.line.body)
	}
	s.unsure = true
	return nil
}

// checkBits makes sure that the fields of a Bits are parts of an integer, and fill it.
func (s *scope) checkBits() {
	total, sure := 0, !s.unsure && !s.owner.decl.damaged
	for _, f := range s.order {
		width := packedWidth(f.Type)
		if width == 0 && classOf(f.Type) != anyClass {
			s.errorf(f.at, "%v cannot be packed into bits", f.Type).suggest("use SInt[n], UInt[n] or Bool, or an enum over one of the first two")
		}
		total, sure = total+width, sure && width > 0
	}
	if width, _ := integerWidth(s.owner.Base); sure && total != width {
		s.errorf(s.owner.line.namePlace(), "the fields of %s take %d bits in version %s, but %v has %d",
			s.owner.Key, total, s.versionKey(), s.owner.Base, width).suggest("give spare bits a field of their own")
	}
}
