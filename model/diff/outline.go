package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unique"

	"mcpdoc/model"
)

// Line is one side of a [Row]: a declaration's head, a parameter, a field or
// a member, spelt as in one version.
type Line struct {
	model.Naming
	Type      string      // of a field or parameter; for a head, its form: "Enum[VInt]"
	Ref       *model.Type // what Type spells, or the part of a head's between the brackets
	Condition string      // all that must hold for a field to be on the wire
	Tag       string      // a member's number, mask or quoted string

	// The keys are equal where only a name that the line refers to differs.
	typeKey, conditionKey string
	conditionValues       string // as conditionKey, but with members as their numbers
	value                 int64
	lookOnce              sync.Once
	look                  Look
	numbered              bool
	uses                  []use
	body                  []*Line
	bodyKey               string // equal where nothing in a member's body can differ
}

// TagValue returns a member's tag as an int64 or a string, and nil for any other line.
func (l *Line) TagValue() any {
	if l.numbered {
		return l.value
	}
	if text, err := strconv.Unquote(l.Tag); err == nil {
		return text
	}
	return nil
}

// Look is equal for lines that read the same, whatever their versions. It is cheap to compare.
type Look unique.Handle[[6]string]

// Look returns the zero Look for no line.
func (l *Line) Look() Look {
	if l == nil {
		return Look{}
	}
	l.lookOnce.Do(func() { l.look = Look(unique.Make([6]string{l.Key, l.Name, l.Type, l.typeKey, l.Condition, l.Tag})) })
	return l.look
}

// use is a declared type that a line names. It is outlined on demand, as types
// can be recursive.
type use struct {
	def     *model.Def
	version *model.Version // one that has it
}

// outline is a Def as flat lists, made once however often it is compared.
type outline struct {
	def                     *model.Def
	head                    *Line
	params, fields, members []*Line

	mutex    sync.Mutex
	compared map[*outline]*Layout // by the second of the two
}

// outline flattens def. Any version that has def gives the same result.
func (d *Differ) outline(def *model.Def, v *model.Version) *outline {
	if known, ok := d.outlines.Load(def); ok {
		return known.(*outline)
	}
	s := speller{version: v}.inside(def.Params, def.Items)
	o := &outline{def: def, head: s.head(def), fields: s.lines(nil, def.Items, nil)}
	if inside := s.readingLine(model.Naming{Key: "value", Name: "value"}, def.Base); inside != nil {
		o.fields = append(o.fields, inside)
	}
	for _, param := range def.Params {
		o.params = append(o.params, s.line(param.Naming, param.Type))
	}
	o.members = make([]*Line, 0, len(def.Members))
	for _, m := range def.Members {
		o.members = append(o.members, s.member(def, m))
	}
	slices.SortStableFunc(o.members, func(a, b *Line) int { return cmp.Compare(a.value, b.value) })
	known, _ := d.outlines.LoadOrStore(def, o)
	return known.(*outline)
}

func (s speller) head(def *model.Def) *Line {
	if def.Form == model.Struct {
		form := "Struct"
		if len(def.TypeParams) > 0 {
			form += "[" + strings.Join(def.TypeParams, ", ") + "]"
		}
		return &Line{Naming: def.Naming, Type: form, typeKey: form}
	}
	head := s.line(def.Naming, def.Base)
	if def.Form != model.Alias {
		form := [...]string{model.Enum: "Enum", model.Flags: "Flags", model.Bits: "Bits"}[def.Form]
		head.Type, head.typeKey = form+"["+head.Type+"]", form+" "+head.typeKey
	}
	if len(def.TypeParams) > 0 {
		params := "[" + strings.Join(def.TypeParams, ", ") + "] -> "
		head.Type, head.typeKey = params+head.Type, params+head.typeKey
	}
	return head
}

func (s speller) member(def *model.Def, m *model.Member) *Line {
	line := &Line{Naming: m.Naming}
	if len(m.Body) > 0 {
		line.body = s.inside(nil, m.Body).lines(nil, m.Body, nil)
	}
	var key []byte
	for _, field := range line.body {
		key = append(key, field.Key+" "+field.Name+" "+field.typeKey+" "+field.conditionKey+"\n"...)
		for _, used := range field.uses {
			key = append(strconv.AppendUint(key, used.def.Fingerprint, 16), used.def.Name...)
		}
	}
	line.bodyKey = string(key)
	line.Tag = def.Tag(m)
	if !def.HasStringTags() && !m.CatchAll {
		line.value, line.numbered = m.Value, true
	}
	return line
}

// lines appends the fields among items, which are on the wire when guard holds.
func (s speller) lines(lines []*Line, items []model.Item, guard *model.Expr) []*Line {
	var condition, key, values string
	if guard != nil {
		condition, key, values = guard.String(), s.exprKey(guard, s.typeOf(guard)), s.exprKey(guard, nil)
	}
	for _, item := range items {
		if branch := item.Branch; branch != nil {
			lines = s.lines(lines, branch.Then, and(guard, branch.If))
			lines = s.lines(lines, branch.Else, and(guard, not(branch.If)))
			continue
		}
		line := s.line(item.Field.Naming, item.Field.Type)
		line.Condition, line.conditionKey, line.conditionValues = condition, key, values
		lines = append(lines, line)
		if inside := s.readingLine(item.Field.Naming, item.Field.Type); inside != nil {
			inside.Condition, inside.conditionKey, inside.conditionValues = condition, key, values
			lines = append(lines, inside)
		}
	}
	return lines
}

// readingLine returns a line for what is inside a field's bytes, or nil.
func (s speller) readingLine(field model.Naming, t *model.Type) *Line {
	reading := t.WrittenReading()
	if reading == nil {
		return nil
	}
	const step = ".$reading"
	return s.line(model.Naming{Key: field.Key + step, Name: field.Name + step}, reading)
}

func (s speller) line(name model.Naming, t *model.Type) *Line {
	return &Line{Naming: name, Type: t.String(), Ref: t, typeKey: s.typeKey(t), uses: s.uses(nil, t)}
}

// uses appends the declared types in t. A generic counts as its template and
// its arguments, so that a change is laid at the door of the one that made it.
func (s speller) uses(uses []use, t *model.Type) []use {
	if t.Kind == model.KindNamed {
		def := t.Def
		if template := def.History.In[s.version.Index]; def.TypeArgs != nil && template != nil {
			def = template
		}
		if !slices.ContainsFunc(uses, func(u use) bool { return u.def.History == def.History }) {
			uses = append(uses, use{def, s.version})
		}
	}
	for _, arg := range t.Arguments() {
		if arg.Type != nil {
			uses = s.uses(uses, arg.Type)
		}
	}
	return uses
}

func and(a, b *model.Expr) *model.Expr {
	if a == nil {
		return b
	}
	return &model.Expr{Op: model.OpAnd, Args: []*model.Expr{a, b}}
}

func not(e *model.Expr) *model.Expr {
	// "not" can stand before any condition.
	//exhaustive:ignore
	switch e.Op {
	case model.OpNot:
		return e.Args[0]
	case model.OpEq:
		return &model.Expr{Op: model.OpNe, Args: e.Args}
	case model.OpNe:
		return &model.Expr{Op: model.OpEq, Args: e.Args}
	default:
		return &model.Expr{Op: model.OpNot, Args: []*model.Expr{e}}
	}
}
