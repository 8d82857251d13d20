package javasample

import (
	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

// scalar is a type that one call writes, and one reads.
type scalar struct {
	// For a type that the API knows: what follows "write" and "read" in its methods.
	writeMethod, readMethod string
	// For any other: what follows those in the names of its helpers, and their
	// bodies, unless they are written ones. The writer's argument is "value".
	helper      string
	write, read func(*method)
}

func (f *file) scalar(t *plan.Type) scalar {
	switch t.Kind {
	case plan.KindInteger:
		return f.integer(t.Number)
	case plan.KindFloat:
		return f.float(t.Number)
	case plan.KindUUID:
		return uuid(t.Number)
	case plan.KindText:
		return f.prefixedText(t)
	case plan.KindNBT:
		return nbtRoot(t.NBT)
	case plan.KindBool:
		return scalar{writeMethod: "Boolean", readMethod: "Boolean"}
	case plan.KindBitSet:
		return scalar{helper: "BitSet"}
	case plan.KindVector:
		// Its written helpers call these made ones.
		m := f.newHelperMethod()
		m.writer(varInt)
		m.reader(varInt)
		return scalar{helper: "LpVec3"}
	case plan.KindSeparated, plan.KindBytes, plan.KindList, plan.KindSized, plan.KindOptional, plan.KindTrailing,
		plan.KindRecord, plan.KindUnion, plan.KindBody, plan.KindConstant, plan.KindLength:
	}
	panic(model.Unhandled(t.Kind))
}

// writer returns the call that writes a scalar, up to where its value goes.
func (m *method) writer(t *plan.Type) string {
	s := m.scalar(t)
	switch {
	case s.helper == "":
		return m.stream + ".write" + s.writeMethod + "("
	case s.write == nil:
		return m.need("write"+s.helper) + "(" + m.stream + ", "
	}
	name := "write" + s.helper
	if m.lacks(name) {
		m.addHelper("void", name, m.api.out+" out, "+m.scratch().java(t)+" value", func(body *method) { s.write(body.on("out")) })
	}
	return m.qualifier + name + "(" + m.stream + ", "
}

// reader returns the call that reads a scalar.
func (m *method) reader(t *plan.Type) string {
	s := m.scalar(t)
	switch {
	case s.helper == "":
		return m.stream + ".read" + s.readMethod + "()"
	case s.read == nil:
		return m.call("read"+s.helper, m.stream)
	}
	name := "read" + s.helper
	if m.lacks(name) {
		m.addHelper(m.scratch().java(t), name, m.api.in+" in", func(body *method) { s.read(body.on("in")) })
	}
	return m.qualifier + name + "(" + m.stream + ")"
}
