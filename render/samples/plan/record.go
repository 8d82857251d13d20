package plan

import (
	"fmt"
	"slices"

	"mcpdoc/model"
)

// builder turns items into the variables and the steps of one record.
type builder struct {
	*planner
	target *Record
	def    *model.Def // that the items are from; nil for a packet that stands alone

	nesting int         // of the type that is being planned
	present []*Variable // sure to be on the wire at this point
	// A variable is spent once an expression has read it where it may be absent.
	// Were a later field to share it, a writer would see that field's value
	// there, and a reader would not.
	spent map[*Variable]bool
}

func (p *planner) builder(r *Record, def *model.Def) *builder {
	return &builder{planner: p, target: r, def: def}
}

func (b *builder) declareParams(params []*model.Field) {
	for _, param := range params {
		v := b.newVariable(param.Name, b.parameter(param.Type))
		b.target.Params, b.present = append(b.target.Params, v), append(b.present, v)
	}
}

func (b *builder) build(items []model.Item) {
	fields := 0
	for range model.Fields(items) {
		fields++
	}
	if fields > maxFields {
		b.refusal = fmt.Errorf("%s has more than %d fields", b.target.Name, maxFields)
		return
	}
	b.target.Steps = b.outerSteps(items)
}

// outerSteps plans items that are in no branch.
func (b *builder) outerSteps(items []model.Item) []Step {
	steps := make([]Step, 0, len(items))
	for i, item := range items {
		switch {
		case item.Branch != nil:
			before := len(b.target.Variables)
			branch := b.branch(item.Branch)
			branch.Declares = slices.Clone(b.target.Variables[before:])
			steps = append(steps, Step{Branch: branch})
		case item.Field.Type.Underlying().MeasuresRest && !b.isFollowed(b.def):
			length := b.typ(item.Field.Type).Elem
			return append(steps, Step{Measured: &Measured{length, b.outerSteps(items[i+1:])}})
		default:
			steps = append(steps, Step{Field: b.field(item.Field, false)})
		}
	}
	return steps
}

func (b *builder) branch(source *model.Branch) *Branch {
	b.noteRead(source.If)
	condition := b.later(func(v view) *Expr { return asBool(v.expr(source.If, nil)) })
	return &Branch{If: condition, Then: b.innerSteps(source.Then), Else: b.innerSteps(source.Else)}
}

func (b *builder) innerSteps(items []model.Item) (steps []Step) {
	before := len(b.present)
	for _, item := range items {
		if item.Branch != nil {
			steps = append(steps, Step{Branch: b.branch(item.Branch)})
		} else {
			steps = append(steps, Step{Field: b.field(item.Field, true)})
		}
	}
	b.present = b.present[:before:before] // views keep the longer list
	return steps
}

func (b *builder) field(source *model.Field, conditional bool) *Field {
	for t := source.Type; t != nil; t = t.Elem {
		if t.Count != nil && t.Count.Ending == model.Computed {
			b.noteRead(t.Count.Expr)
		}
		for _, arg := range t.Args {
			b.noteRead(arg)
		}
	}
	f := &Field{Name: source.Name, Type: b.typ(source.Type)}
	if f.Type.Kind == KindConstant {
		return f
	}
	shared := slices.IndexFunc(b.target.Variables, func(v *Variable) bool {
		return v.fieldName == f.Name && !b.spent[v] && heldAlike(v.Type, f.Type)
	})
	if shared >= 0 {
		f.Variable = b.target.Variables[shared]
	} else {
		f.Variable = b.newVariable(f.Name, f.Type)
		f.Variable.Conditional = conditional
		b.target.Variables = append(b.target.Variables, f.Variable)
	}
	b.present = append(b.present, f.Variable)
	return f
}

func (b *builder) newVariable(fieldName string, t *Type) *Variable {
	return &Variable{Name: b.target.Names.Take(b.style.Variable(fieldName)), Type: t, fieldName: fieldName}
}

func (b *builder) noteRead(e *model.Expr) {
	for path := range e.Paths() {
		if len(called(b.present, path[0])) > 0 {
			continue
		}
		if b.spent == nil {
			b.spent = map[*Variable]bool{}
		}
		for _, v := range called(b.target.Variables, path[0]) {
			b.spent[v] = true
		}
	}
}

func called(variables []*Variable, fieldName string) (found []*Variable) {
	for _, v := range variables {
		if v.fieldName == fieldName {
			found = append(found, v)
		}
	}
	return found
}

// later returns an expression that the second round fills in, with the
// variables that are in view now.
func (b *builder) later(translate func(view) *Expr) *Expr {
	e, v := new(Expr), view{earlier: b.target.Variables, present: b.present}
	b.secondRound = append(b.secondRound, func() { *e = *translate(v) })
	return e
}

// pack plans bits, whose first field is the most significant.
func (b *builder) pack(def *model.Def) {
	b.target.Packed = b.typ(def.Base)
	b.build(def.Items)
	shift := 0
	for _, step := range slices.Backward(b.target.Steps) {
		f := step.Field
		f.Width, f.Shift = max(f.Type.Held().Number.Bits, 1), shift
		shift += f.Width
	}
}
