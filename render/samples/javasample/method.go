package javasample

import (
	"slices"

	"mcpdoc/render/samples/plan"
)

// method is the body of a method while it is printed.
type method struct {
	*file
	stream string // what is written to or read from at this point
	locals *plan.Scope
}

func (f *file) newHelperMethod() *method { return &method{file: f, locals: plan.NewScope(style)} }

// on returns the method for statements that use another stream.
func (m *method) on(stream string) *method { return &method{m.file, stream, m.locals} }

func (f *file) openMethod(r *plan.Record, head, stream string, params []*plan.Variable) *method {
	list := []string{stream}
	for _, param := range params {
		list = append(list, f.java(param.Type)+" "+param.Name)
	}
	f.open("public ", head, " ", join(list), ")", f.api.throws)
	return &method{f, stream, r.Names.Inner()}
}

// writeMethod starts with the constant ID, if there is a type for it.
func (f *file) writeMethod(r *plan.Record, idType *plan.Type) {
	m := f.openMethod(r, "void write("+f.api.out, "out", r.Params)
	if idType != nil {
		m.write(idType, "ID")
	}
	if r.Packed != nil {
		m.writeBits(r)
	} else {
		m.writeSteps(r.Steps)
	}
	f.close()
}

// readMethod takes the variables that are given as arguments.
func (f *file) readMethod(r *plan.Record, given []*plan.Variable) {
	m := f.openMethod(r, "static "+r.Name+" read("+f.api.in, "in", slices.Concat(given, r.Params))
	if r.Packed != nil {
		m.readBits(r)
	} else {
		m.readSteps(r.Steps)
	}
	f.line("return new ", r.Name, "(", names(r.Variables), ");")
	f.close()
}

func (m *method) writeSteps(steps []plan.Step) {
	for i, step := range steps {
		switch {
		case step.Branch != nil:
			m.branch(step.Branch, m.writeSteps)
		case step.Measured != nil:
			bytes := m.buffered(func(inner *method) { inner.writeSteps(step.Measured.Steps) })
			m.writePrefix(step.Measured.Length, bytes+".length")
			m.writeBytes(bytes)
		case step.Field.Variable == nil:
			m.write(step.Field.Type, "")
		default:
			if i > 0 && isTrailing(steps[i-1]) && isTrailing(step) {
				m.checkNoGap(steps[i-1].Field.Variable.Name, step.Field.Variable.Name)
			}
			m.write(step.Field.Type, step.Field.Variable.Name)
		}
	}
}

func isTrailing(step plan.Step) bool {
	return step.Field != nil && step.Field.Type.Kind == plan.KindTrailing
}

// checkNoGap keeps a trailing value from being read as the absent one before it.
func (m *method) checkNoGap(earlier, later string) {
	m.line("if (", later, ".isPresent() && ", earlier, ".isEmpty()) ", m.api.throw(quote(later+" needs "+earlier)))
}

func (m *method) readSteps(steps []plan.Step) {
	for _, step := range steps {
		switch {
		case step.Branch != nil:
			for _, v := range step.Branch.Declares {
				m.line(m.java(v.Type), " ", v.Name, " = ", absent(v.Type), ";")
			}
			m.branch(step.Branch, m.readSteps)
		case step.Measured != nil:
			m.readLength(step.Measured.Length)
			m.readSteps(step.Measured.Steps)
		case step.Field.Variable == nil:
			m.checkConstant(step.Field.Type, m.read(step.Field.Type.Elem), step.Field.Name)
		default:
			m.readInto(target{step.Field.Variable.Name, !step.Field.Variable.Conditional}, step.Field.Type)
		}
	}
}

// branch prints an if, and each else if that goes on from it.
func (m *method) branch(b *plan.Branch, block func([]plan.Step)) {
	m.open("if (", m.expr(b.If).code, ")")
	block(b.Then)
	for len(b.Else) == 1 && b.Else[0].Branch != nil {
		b = b.Else[0].Branch
		m.reopen("else if (" + m.expr(b.If).code + ")")
		block(b.Then)
	}
	if len(b.Else) > 0 {
		m.reopen("else")
		block(b.Else)
	}
	m.close()
}

// arguments lists the stream, and then the values for a record's parameters.
func (m *method) arguments(t *plan.Type) string {
	list := []string{m.stream}
	for i, arg := range t.Args {
		list = append(list, m.argument(arg, t.Record.Params[i].Type))
	}
	return join(list)
}
