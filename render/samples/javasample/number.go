package javasample

import (
	"strconv"

	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

var varInt = integerType(model.Number{Bits: 32, Signed: true, Varint: true})

func integerType(n model.Number) *plan.Type { return &plan.Type{Kind: plan.KindInteger, Number: n} }

// widths names the methods of the APIs. Only Netty has those for 24 bits.
var widths = map[int]string{8: "Byte", 16: "Short", 24: "Medium", 32: "Int", 64: "Long"}

func (f *file) integer(n model.Number) scalar {
	width, order := widths[n.Bits], orderSuffix(n)
	switch {
	case n.Varint:
		return scalar{helper: integerName(n), write: func(m *method) { m.writeVarint(n) }, read: func(m *method) { m.readVarint(n) }}
	case width == "" || f.api == Streams && (order != "" || n.Bits == 24):
		return scalar{helper: integerName(n), write: func(m *method) { m.writeByBytes(n) }, read: func(m *method) { m.readByBytes(n) }}
	case n.Signed || n.Bits == 64:
		return scalar{writeMethod: width + order, readMethod: width + order}
	case !plan.IsWide(n):
		return scalar{writeMethod: width + order, readMethod: "Unsigned" + width + order}
	}
	return scalar{
		helper: integerName(n),
		write:  func(m *method) { m.line("out.write", width, order, "((int) value);") },
		read:   func(m *method) { m.line("return Integer.toUnsignedLong(in.read", width, order, "());") },
	}
}

// readsNarrowly reports whether an API may read an integer as a byte or a short.
func readsNarrowly(n model.Number) bool {
	return !n.Varint && (n.Bits == 8 || n.Bits == 16 && n.Signed)
}

func orderSuffix(n model.Number) string {
	if n.LittleEndian && n.Bits > 8 {
		return "LE"
	}
	return ""
}

func integerName(n model.Number) string {
	bits := strconv.Itoa(n.Bits)
	switch {
	case n.ZigZag && n.Signed:
		return "ZigZag" + bits
	case n.ZigZag:
		return "ZigZagUnsigned" + bits
	case n.Varint && !n.Signed:
		return "UVarInt" + bits
	case n.Varint && n.Bits == 32:
		return "VarInt"
	case n.Varint && n.Bits == 64:
		return "VarLong"
	case n.Varint:
		return "VarInt" + bits
	case n.Signed:
		return "SInt" + bits + orderSuffix(n)
	}
	return "UInt" + bits + orderSuffix(n)
}

// holderBits is the width of the Java type that holds an integer.
func holderBits(n model.Number) int {
	if plan.IsWide(n) {
		return 64
	}
	return 32
}

// sized spells a literal as the Java type of an integer.
func sized(literal string, n model.Number) string {
	if plan.IsWide(n) {
		return literal + "L"
	}
	return literal
}

func lowBits(count int) string { return model.Hex(int64(^uint64(0) >> (64 - count))) }

// asInt spells a value that has the Java type of an integer as an int.
func asInt(v value, n model.Number) string {
	if plan.IsWide(n) {
		return "(int) " + v.operand()
	}
	return v.code
}

// extended gives a value the sign of the integer in its lowest bits, or no sign.
func extended(code string, n model.Number) string {
	spare := strconv.Itoa(holderBits(n) - n.Bits)
	switch {
	case spare == "0":
		return code
	case n.Signed:
		return code + " << " + spare + " >> " + spare
	}
	return code + " & " + sized(lowBits(n.Bits), n)
}

func withoutSign(n model.Number) string {
	if holderBits(n) == n.Bits {
		return ""
	}
	return sized(lowBits(n.Bits), n)
}

func (m *method) writeVarint(n model.Number) {
	if n.ZigZag {
		m.line("value = value << 1 ^ -(value >> ", strconv.Itoa(n.Bits-1), " & 1);")
	}
	if mask := withoutSign(n); mask != "" {
		m.line("value &= ", mask, ";")
	}
	low := asInt(value{code: "value"}, n)
	m.line("for (; (value & ~", sized("0x7F", n), ") != 0; value >>>= 7) out.writeByte(", low, " | 0x80);")
	m.line("out.writeByte(", low, ");")
}

func (m *method) readVarint(n model.Number) {
	m.open("for (", javaInteger(n), " value = 0, shift = 0; shift < ", strconv.Itoa(n.Bits), "; shift += 7)")
	m.line("byte b = in.readByte();")
	m.line("value |= (b & ", sized("0x7F", n), ") << shift;")
	switch mask := withoutSign(n); {
	case !n.ZigZag:
		m.line("if (b >= 0) return ", extended("value", n), ";")
	case mask == "":
		m.line("if (b >= 0) return value >>> 1 ^ -(value & 1);")
	default:
		m.line("if (b >= 0) return ", extended("((value & "+mask+") >>> 1 ^ -(value & 1))", n), ";")
	}
	m.close()
	m.line(m.api.throw(`"a ` + integerName(n) + ` is too long"`))
}

// eachShift is the head of a loop over the bytes of an integer, in wire order.
func eachShift(n model.Number) string {
	if n.LittleEndian {
		return "for (int shift = 0; shift < " + strconv.Itoa(n.Bits) + "; shift += 8) "
	}
	return "for (int shift = " + strconv.Itoa(n.Bits-8) + "; shift >= 0; shift -= 8) "
}

func (m *method) writeByBytes(n model.Number) {
	m.line(eachShift(n), "out.writeByte(", asInt(operation("value >> shift"), n), ");")
}

func (m *method) readByBytes(n model.Number) {
	m.line(javaInteger(n), " value = 0;")
	m.line(eachShift(n), "value |= (in.readByte() & ", sized("0xFF", n), ") << shift;")
	if n.Signed {
		m.line("return ", extended("value", n), ";")
	} else {
		m.line("return value;")
	}
}

func (f *file) float(n model.Number) scalar {
	java := javaFloat(n)
	if !n.LittleEndian || f.api == Netty {
		name := boxed(java) + orderSuffix(n)
		return scalar{writeMethod: name, readMethod: name}
	}
	n.Signed = true
	class, holder := boxed(java), javaInteger(n)
	return scalar{
		helper: "Float" + strconv.Itoa(n.Bits) + orderSuffix(n),
		write:  func(m *method) { m.write(integerType(n), class+"."+java+"ToRaw"+typeName(holder)+"Bits(value)") },
		read: func(m *method) {
			m.line("return ", class, ".", holder, "BitsTo", class, "(", m.read(integerType(n)), ");")
		},
	}
}

func uuid(n model.Number) scalar {
	n.Signed = true
	half := integerType(n)
	return scalar{
		helper: "UUID" + orderSuffix(n),
		write: func(m *method) {
			m.write(half, "value.getMostSignificantBits()")
			m.write(half, "value.getLeastSignificantBits()")
		},
		read: func(m *method) { m.line("return new UUID(", m.read(half), ", ", m.read(half), ");") },
	}
}
