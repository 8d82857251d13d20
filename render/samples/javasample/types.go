package javasample

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
)

// primitive is how one scalar is held, written and read. In write and read, %s
// is the stream; in write, %v is the value.
type primitive struct {
	java, write, read string
	helpers           []string
}

var primitives = map[string]primitive{
	"Bool":    {"boolean", "%s.writeBoolean(%v)", "%s.readBoolean()", nil},
	"SInt8":   {"int", "%s.writeByte(%v)", "(int) %s.readByte()", nil},
	"UInt8":   {"int", "%s.writeByte(%v)", "%s.readUnsignedByte()", nil},
	"Angle":   {"int", "%s.writeByte(%v)", "%s.readUnsignedByte()", nil},
	"SInt16":  {"int", "%s.writeShort(%v)", "(int) %s.readShort()", nil},
	"UInt16":  {"int", "%s.writeShort(%v)", "%s.readUnsignedShort()", nil},
	"SInt32":  {"int", "%s.writeInt(%v)", "%s.readInt()", nil},
	"UInt32":  {"long", "%s.writeInt((int) (long) %v)", "Integer.toUnsignedLong(%s.readInt())", nil},
	"SInt64":  {"long", "%s.writeLong(%v)", "%s.readLong()", nil},
	"UInt64":  {"long", "%s.writeLong(%v)", "%s.readLong()", nil},
	"Float32": {"float", "%s.writeFloat(%v)", "%s.readFloat()", nil},
	"Float64": {"double", "%s.writeDouble(%v)", "%s.readDouble()", nil},
	"JavaUTF": {"String", "%s.writeUTF(%v)", "%s.readUTF()", nil},
	"VInt":    {"int", "writeVarInt(%s, %v)", "readVarInt(%s)", []string{"writeVarInt", "readVarInt"}},
	"VLong":   {"long", "writeVarLong(%s, %v)", "readVarLong(%s)", []string{"writeVarLong", "readVarLong"}},
	"String":  {"String", "writeString(%s, %v)", "readString(%s)", []string{"writeString", "readString"}},
	"UUID":    {"UUID", "writeUUID(%s, %v)", "new UUID(%[1]s.readLong(), %[1]s.readLong())", []string{"writeUUID"}},
	"LpVec3":  {"double[]", "writeLpVec3(%s, %v)", "readLpVec3(%s)", []string{"writeLpVec3", "readLpVec3"}},
}

// plain strips what changes nothing on the wire: aliases, and the names of an
// enum without bodies or of flags. Those stay plain values, as a tag that no
// member has is valid.
func plain(t *model.Type) *model.Type {
	t = t.Underlying()
	switch {
	case t.Limited:
		return plain(t.Written[0].Type)
	case isFlags(t):
		base := plain(t.TagType())
		if n := base.Number; n.Signed && n.Bits < 32 && !n.Packed { // the top flag is no sign
			return builtin.Named("UInt" + strconv.Itoa(n.Bits)).Type
		}
		return base
	case t.Kind == model.KindTag || hasConstants(t):
		return plain(t.TagType())
	}
	return t
}

func hasConstants(t *model.Type) bool {
	return (t.Kind == model.KindNamed || t.Kind == model.KindTag) && len(t.Def.Members) > 0 && !t.Def.HasBodies() ||
		t.Kind == model.KindNamed && t.Def.Form != model.Struct && t.Def.Form != model.Bits && len(t.Def.Members) == 0
}

// primitive looks up a plain scalar or string.
func (g *generator) primitive(t *model.Type) primitive {
	p, ok := primitives[t.Name()]
	if !ok {
		return primitive{java: g.unsupported()}
	}
	for _, name := range p.helpers {
		g.need(name)
	}
	return p
}

// java returns the Java type that holds t.
func (g *generator) java(t *model.Type) string {
	if wrapsItself(t) {
		return g.unsupported()
	}
	switch t = plain(t); t.Kind {
	case model.KindInteger:
		if t.Number.Bits < 32 || t.Number.Bits == 32 && t.Number.Signed {
			return "int"
		}
		return "long"
	case model.KindFloat, model.KindBool, model.KindUUID, model.KindText, model.KindNBT, model.KindVector:
		return g.primitive(t).java
	case model.KindBytes:
		return "byte[]"
	case model.KindList:
		if t.Count.Ending == model.Terminated || t.Count.Ending == model.Chained {
			return g.unsupported()
		}
		g.imports["java.util.*"] = true
		return "List<" + boxed(g.java(t.Elem)) + ">"
	case model.KindOptional:
		if t.Trailing {
			return g.unsupported()
		}
		g.imports["java.util.*"] = true
		return "Optional<" + boxed(g.java(t.Elem)) + ">"
	case model.KindSized:
		return g.java(t.Elem)
	case model.KindNamed, model.KindBody:
		return g.named(t.Def)
	case model.KindPacket:
		return g.packets(t)
	default:
		return g.unsupported()
	}
}

// wrapsItself reports whether a type is an alias for the like of a list of
// itself, or wraps one. Java cannot spell such a type.
func wrapsItself(t *model.Type) bool {
	var seen []*model.Type
	for ; t != nil && !slices.Contains(seen, t); t = t.Underlying().Elem {
		seen = append(seen, t)
	}
	return t != nil
}

var boxes = map[string]string{"boolean": "Boolean", "int": "Integer", "long": "Long", "float": "Float", "double": "Double"}

func boxed(java string) string { return cmp.Or(boxes[java], java) }

// zero is the value of a field that is not on the wire.
func zero(java string) string {
	switch {
	case java == "boolean":
		return "false"
	case boxed(java) != java:
		return "0"
	}
	return "null"
}

// named declares a struct, bits, or an enum as a union of its bodies.
func (g *generator) named(def *model.Def) string {
	wanted := []string{def.Name}
	for _, arg := range def.TypeArgs {
		wanted = append(wanted, typeName(arg.Name()))
	}
	return g.declare((&model.Type{Kind: model.KindNamed, Def: def}).String(), strings.Join(wanted, ""), func(name string) {
		switch def.Form {
		case model.Enum:
			if slices.ContainsFunc(def.Members, func(m *model.Member) bool { return m.CatchAll }) {
				g.unsupported()
			}
			if !g.hasRoom(len(def.Members), variantBytes) {
				return
			}
			variants := make([]variant, len(def.Members))
			for i, m := range def.Members {
				variants[i] = variant{m.Name, g.tagOf(def, m), m.Body}
			}
			g.union(name, g.java(def.Base), variants)
		case model.Bits:
			g.bits(name, def)
		default:
			r := g.newRecord(name, def.Params, def.Items)
			r.open("public ", "")
			r.methods()
		}
	})
}

// packets declares the union of all the packets that a nested packet can be.
func (g *generator) packets(t *model.Type) string {
	g.nested = true
	if t.State.IDType == nil {
		return g.unsupported()
	}
	return g.declare(t.String(), "Packet", func(name string) {
		packets := g.version.PacketsOf(t.State, t.To)
		if !g.hasRoom(len(packets), variantBytes) {
			return
		}
		variants := make([]variant, len(packets))
		for i, packet := range packets {
			variants[i] = variant{packet.Name, model.Hex(int64(packet.ID)), packet.Items}
		}
		g.union(name, g.java(t.State.IDType), variants)
	})
}

// variant is a member with a body, or a nested packet.
type variant struct {
	name, tag string
	items     []model.Item
}

func (g *generator) union(name, tagType string, variants []variant) {
	g.open("public interface %s", name)
	g.line("%s wireTag();", tagType)
	g.line("void write(DataOutputStream out) throws IOException;")
	g.blank()
	g.open("static %s read(DataInputStream in, %s tag) throws IOException", name, tagType)
	for i, v := range variants {
		variants[i].name = g.types.take(typeName(v.name))
		g.line("if (%s) return %s.read(in);", equal(value{code: "tag", java: tagType}, value{code: v.tag, java: tagType}).code, variants[i].name)
	}
	g.line(`throw new IOException("unknown %s: " + tag);`, name)
	g.close()
	for _, v := range variants {
		if g.failed {
			break
		}
		g.blank()
		r := g.newRecord(v.name, nil, v.items)
		r.open("", " implements "+name)
		g.line("public %s wireTag() { return %s; }", tagType, v.tag)
		r.methods()
	}
	g.close()
}

// constants declares the members of an enum without bodies, or of flags.
func (g *generator) constants(def *model.Def) string {
	return g.declare("constants of "+def.Key, def.Name, func(name string) {
		if !g.hasRoom(len(def.Members), constantBytes) {
			return
		}
		g.open("public interface %s", name)
		java := g.java(def.Base)
		for i, constant := range g.constantNames(def) {
			g.line("%s %s = %s;", java, constant, g.tagOf(def, def.Members[i]))
		}
		g.close()
	})
}

func (g *generator) constantNames(def *model.Def) []string {
	if g.members[def] == nil {
		taken := make(names, len(def.Members))
		for _, m := range def.Members {
			g.members[def] = append(g.members[def], taken.take(constantName(m.Name)))
		}
	}
	return g.members[def]
}

func (g *generator) tagOf(def *model.Def, m *model.Member) string {
	switch java := g.java(def.Base); {
	case def.HasStringTags():
		return quote(m.String)
	case java == "boolean":
		return strconv.FormatBool(m.Value != 0)
	case def.Form == model.Flags && java == "int":
		return model.Hex(m.Value & (1<<32 - 1))
	case def.Form == model.Flags:
		return model.Hex(m.Value) + "L"
	}
	return number(m.Value).code
}

var scalarHints = map[string]string{"Angle": "in 256ths of a turn", "UInt64": "unsigned", "LpVec3": "x, y and z"}

// hint says what the Java type of a field does not.
func (g *generator) hint(t *model.Type) string {
	switch t = t.Underlying(); {
	case hasConstants(t) && t.Def.Form == model.Flags:
		return "bits of " + g.constants(t.Def)
	case hasConstants(t):
		return "see " + g.constants(t.Def)
	case t.Kind == model.KindTag:
		return "the tag of a " + t.Def.Name
	case t.Elem != nil && !g.failed:
		return g.hint(t.Elem)
	case t.Limited:
		return g.hint(t.Written[0].Type)
	case t.IsScalar():
		return scalarHints[t.Name()]
	}
	return ""
}

func join(parts []string) string { return strings.Join(parts, ", ") }
