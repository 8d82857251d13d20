package javasample

import (
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/codec/nbt"
	"mcpdoc/render/samples/plan"
)

// NBT is held as a tree of Java's own values, so a sample needs no library for it.

// dialect is the types that the tags of a format are made of.
type dialect struct {
	name                                      string
	short, integer, long, float, double, text *plan.Type
}

func dialectOf(format model.NBTFormat) dialect {
	number := func(kind plan.Kind, bits int) *plan.Type {
		return &plan.Type{Kind: kind, Number: model.Number{Bits: bits, Signed: true, LittleEndian: format.LittleEndian}}
	}
	d := dialect{
		name:  "Nbt",
		short: number(plan.KindInteger, 16), integer: number(plan.KindInteger, 32), long: number(plan.KindInteger, 64),
		float: number(plan.KindFloat, 32), double: number(plan.KindFloat, 64),
	}
	encoding, prefix := model.ModifiedUTF8, model.Number{Bits: 16, LittleEndian: format.LittleEndian}
	if format.LittleEndian {
		d.name, encoding = "NbtLittle", model.UTF8
	}
	if format.Varint {
		d.name, prefix = "NbtVarint", model.Number{Bits: 32, Varint: true}
		d.integer.Number = model.Number{Bits: 32, Signed: true, Varint: true, ZigZag: true}
		d.long.Number = model.Number{Bits: 64, Signed: true, Varint: true, ZigZag: true}
	}
	d.text = &plan.Type{Kind: plan.KindText, Encoding: encoding, Count: plan.Count{Ending: model.Prefixed, Prefix: integerType(prefix)}}
	return d
}

// nbtRoot is the outermost tag.
func nbtRoot(format model.NBTFormat) scalar {
	if format.Gzipped {
		format.Gzipped = false
		return gzipped(&plan.Type{Kind: plan.KindNBT, NBT: format})
	}
	d := dialectOf(format)
	if format.BodyOnly {
		return scalar{
			helper: d.name + "Body",
			write:  func(m *method) { m.line(d.tagWriter(m), "(out, (Map<?, ?>) value.tag());") },
			read:   func(m *method) { m.line("return new Nbt(", d.tagReader(m), "(in, 10, 0));") },
		}
	}
	s := scalar{helper: d.name}
	if format.NamedRoot {
		s.helper += "WithName"
	}
	s.write = func(m *method) {
		m.line("out.writeByte(", m.call("typeOfTag", "value.tag()"), ");")
		m.line("if (value.tag() == null) return;")
		if format.NamedRoot {
			m.write(d.text, "value.name()")
		}
		m.line(d.tagWriter(m), "(out, value.tag());")
	}
	s.read = func(m *method) {
		name := ""
		if format.NamedRoot {
			name = m.read(d.text) + ", "
		}
		m.line("int type = in.readUnsignedByte();")
		m.line("return type == 0 ? new Nbt(null) : new Nbt(", name, d.tagReader(m), "(in, type, 0));")
	}
	return s
}

func gzipped(plain *plan.Type) scalar {
	length := integerType(model.Number{Bits: 16, Signed: true})
	return scalar{
		helper: nbtRoot(plain.NBT).helper + "Gzipped",
		write: func(m *method) {
			m.open("if (value.tag() == null)")
			m.write(length, "-1")
			m.line("return;")
			m.close()
			bytes := m.buffered(func(inner *method) { inner.write(plain, "value") })
			m.writeRun(plan.Count{Ending: model.Prefixed, Prefix: length}, m.hold("byte[]", "zipped", m.call("toGzip", bytes)), model.Latin1)
		},
		read: func(m *method) {
			m.line("int length = ", m.read(length), ";")
			m.line("if (length == -1) return new Nbt(null);")
			inner := m.hold("var", "inner", m.api.reader(m.call("fromGzip", m.call("readBytes", "in", "length"))))
			m.line("return ", m.on(inner).read(plain), ";")
		},
	}
}

// tagWriter returns the name of the helper that writes a tag without its type and name.
func (d dialect) tagWriter(caller *method) string {
	name := "write" + d.name + "Tag"
	return caller.made("void", name, caller.api.out+" out, Object tag", func(m *method) {
		m = m.on("out")
		m.need("NbtList")
		m.line("if (tag instanceof Byte v) out.writeByte(v);")
		m.line("if (tag instanceof Short v) ", m.writer(d.short), "v);")
		m.line("if (tag instanceof Integer v) ", m.writer(d.integer), "v);")
		m.line("if (tag instanceof Long v) ", m.writer(d.long), "v);")
		m.line("if (tag instanceof Float v) ", m.writer(d.float), "v);")
		m.line("if (tag instanceof Double v) ", m.writer(d.double), "v);")
		m.line("if (tag instanceof String v) ", m.writer(d.text), "v);")
		m.open("if (tag instanceof byte[] v)")
		m.write(d.integer, "v.length")
		m.writeBytes("v")
		for _, element := range []*plan.Type{d.integer, d.long} {
			m.reopen("else if (tag instanceof " + m.java(element) + "[] v)")
			m.write(d.integer, "v.length")
			m.line("for (", m.java(element), " element : v) ", m.writer(element), "element);")
		}
		m.reopen("else if (tag instanceof NbtList v)")
		m.line("out.writeByte(v.type());")
		m.write(d.integer, "v.tags().size()")
		m.open("for (Object element : v.tags())")
		m.line("if (", m.call("typeOfTag", "element"), " != v.type()) ", m.api.throw(`"an NBT list holds one type of tag"`))
		m.line(name, "(out, element);")
		m.close()
		m.reopen("else if (tag instanceof Map<?, ?> v)")
		m.open("for (var entry : v.entrySet())")
		m.line("if (entry.getValue() == null) continue;")
		m.line("out.writeByte(typeOfTag(entry.getValue()));")
		m.write(d.text, "(String) entry.getKey()")
		m.line(name, "(out, entry.getValue());")
		m.close()
		m.line("out.writeByte(0);")
		m.close()
	})
}

// tagReader returns the name of the helper that reads a tag of a known type.
func (d dialect) tagReader(caller *method) string {
	name := "read" + d.name + "Tag"
	return caller.made("Object", name, caller.api.in+" in, int type, int depth", func(m *method) {
		m = m.on("in")
		length := m.call("checkedCount", m.read(d.integer))
		m.line("if (depth > ", strconv.Itoa(nbt.MaxDepth), ") ", m.api.throw(`"the NBT nests too deep"`))
		m.line("var tags = new ArrayList<Object>();")
		m.open("switch (type)")
		m.line("case 1: return in.readByte();")
		m.line("case 2: return (short) ", m.read(d.short), ";")
		m.line("case 3: return ", m.read(d.integer), ";")
		m.line("case 4: return ", m.read(d.long), ";")
		m.line("case 5: return ", m.read(d.float), ";")
		m.line("case 6: return ", m.read(d.double), ";")
		m.line("case 7: return ", m.call("readBytes", "in", m.read(d.integer)), ";")
		m.line("case 8: return ", m.read(d.text), ";")
		m.line("case 9:")
		m.line("    int elementType = in.readUnsignedByte();")
		m.line("    for (int left = ", length, "; left > 0; left--) tags.add(", name, "(in, elementType, depth + 1));")
		m.line("    return new NbtList(elementType, tags);")
		m.line("case 10:")
		m.line("    var entries = new LinkedHashMap<String, Object>();")
		m.line("    while ((type = in.readUnsignedByte()) != 0) entries.put(", m.read(d.text), ", ", name, "(in, type, depth + 1));")
		m.line("    return entries;")
		m.line("case 11:")
		m.line("    for (int left = ", length, "; left > 0; left--) tags.add(", m.read(d.integer), ");")
		m.line("    return tags.stream().mapToInt(Integer.class::cast).toArray();")
		m.line("case 12:")
		m.line("    for (int left = ", length, "; left > 0; left--) tags.add(", m.read(d.long), ");")
		m.line("    return tags.stream().mapToLong(Long.class::cast).toArray();")
		m.line("default: ", m.api.throw(`"unknown type of NBT tag: " + type`))
		m.close()
	})
}
