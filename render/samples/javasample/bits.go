package javasample

import (
	"strconv"

	"mcpdoc/render/samples/plan"
)

func (m *method) writeBits(r *plan.Record) {
	bits := m.locals.Take("bits")
	for i, step := range r.Steps {
		field := step.Field
		var part value
		if field.Variable == nil {
			part.code = m.constant(field.Type)
		} else {
			part.code = field.Variable.Name
		}
		if field.Type.Held().Kind == plan.KindBool {
			part = operation(part.code, " ? 1L : 0L")
		} else {
			part = operation(part.code, " & ", lowBits(field.Width), "L")
		}
		if field.Shift > 0 {
			part = operation(part.operand(), shift("<<", field.Shift))
		}
		if i == 0 {
			m.line("long ", bits, " = ", part.code, ";")
		} else {
			m.line(bits, " |= ", part.code, ";")
		}
	}
	if !plan.IsWide(r.Packed.Number) {
		bits = "(int) " + bits
	}
	m.write(r.Packed, bits)
}

func (m *method) readBits(r *plan.Record) {
	bits := m.hold("long", "bits", m.read(r.Packed))
	for _, step := range r.Steps {
		field, t := step.Field, step.Field.Type.Held()
		part := operation(bits, shift(">>>", field.Shift), " & ", lowBits(field.Width), "L")
		if t.Number.Signed {
			part = operation(bits, shift("<<", 64-field.Shift-field.Width), shift(">>", 64-field.Width))
		}
		if t.Kind == plan.KindBool {
			part = operation(part.operand(), " != 0")
		} else if !plan.IsWide(t.Number) {
			part = value{code: "(int) " + part.operand()}
		}
		if field.Variable == nil {
			m.checkConstant(field.Type, part.operand(), field.Name)
		} else {
			m.assign(target{field.Variable.Name, true}, t, part.code)
		}
	}
}

func shift(operator string, by int) string {
	if by == 0 {
		return ""
	}
	return " " + operator + " " + strconv.Itoa(by)
}
