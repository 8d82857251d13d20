package resolvetest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// RandomFiles returns the files of a valid protocol in versions 1 to 4. Between
// them, the seeds use every part of the language, and the most awkward names.
func RandomFiles(seed uint64) map[string]string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.typeNames = g.shuffled(typeNames)
	idType := g.pick("VInt", "UInt8", "SInt16", "None")
	packets := g.IntN(5)
	if idType == "None" {
		packets = min(packets, 2)
	}
	g.nests = packets > 0
	for range 2 + g.IntN(10) {
		g.declaration()
	}
	for i, name := range g.shuffled(packetNames)[:packets] {
		g.packet(name, i, idType != "None")
	}
	return map[string]string{
		"protocol.toml": fmt.Sprintf("id_type = %q\n%sversions = [{number = 1}, {number = 2}, {number = 3}, {number = 4}]\n",
			idType, g.pick("", "channel = \"mod:main\"\n")),
		"test.nmp": g.out.String(),
	}
}

var (
	typeNames   = strings.Fields("Index Con Types Nul List Object Long Integer Record Math Override Changes Latest Byte System Arrays")
	packetNames = strings.Fields("Aux Ids Class Void Ping Exception Short Main")
	memberNames = strings.Fields("A B Null Default Class List Value Id Id2 Object read Fields")
	fieldNames  = strings.Fields("a b i j n id value fields packet class new index out int toString hashCode bytes tag length size java ID _x constructor __proto__ error")
	integers    = strings.Fields("SInt8 SInt16 SInt32 SInt64 UInt8 UInt16 UInt32 UInt64 VInt VLong ConstrainU[VInt,9] SInt24 UInt24LE SInt64LE UVInt ZigZag32")
	scalars     = strings.Fields(`Bool Float32 Float64 Angle UUID String String[3] JavaUTF Identifier LpVec3 Bytes[2] Bytes[VInt] IdSet
		Float64LE UUIDLE CString Chars[UInt16LE,UTF16LE] Chars[5,Latin1] Chars[Until[0x0A],UTF16BE] Separated[",",String]
		Const[UInt16,0xFEFD] Const[CString,"é"] Const[Bytes[2],"00ff"] Sized[UInt8,Length[VInt]] Sized[VInt,Trailing[Bool]]`)
)

type generator struct {
	*rand.Rand
	out       strings.Builder
	typeNames []string
	nests     bool // there is a packet that one can hold
	// What was declared so far. A solid type has at least one byte.
	solid, hollow, generics, parameterised, bits, spliced []string
	enums                                                 []enum
}

// enum is an enum or flags, with a member that every version has.
type enum struct {
	name, member string
	otherTag     string // a second argument for its Tag, if it can have one
	hasBodies    bool
}

// visible is what a line can refer to.
type visible struct {
	free                    *[]string // names for fields
	counts, tests, solidToo []string
	bodies                  []string
	self                    string
}

func (g *generator) oneIn(n int) bool            { return g.IntN(n) == 0 }
func (g *generator) pick(among ...string) string { return among[g.IntN(len(among))] }

func (g *generator) shuffled(names []string) []string {
	names = slices.Clone(names)
	g.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names
}

func (g *generator) line(depth int, format string, args ...any) {
	fmt.Fprintf(&g.out, strings.Repeat("  ", depth)+format+"\n", args...)
}

func (g *generator) newScope(self string) visible {
	free := g.shuffled(fieldNames)
	return visible{free: &free, self: self}
}

func (g *generator) packet(name string, index int, hasIDs bool) {
	id, later := index, index+g.IntN(2)*100
	if !hasIDs {
		id, later = 0, 0
	}
	steps := fmt.Sprintf("1, %d", id)
	switch {
	case index > 0 && g.oneIn(3):
		steps += fmt.Sprintf(" -> 2, None -> 4, %d", later)
	case later != id:
		steps += fmt.Sprintf(" -> 3, %d", later)
	}
	direction := []string{"Client", "Server"}[index%2]
	if hasIDs && g.oneIn(4) {
		direction = "Both"
	}
	g.line(0, "%s(%s) -> %s:", name, steps, direction)
	g.rename(name)
	g.nests = index > 0 // the first packet holds none, so that nesting can end
	g.line(1, "first: %s", g.solidType(g.newScope(""), 2))
	if len(g.spliced) > 0 && g.oneIn(2) {
		g.line(1, "%s...%s", g.pick("", "(2) "), g.pick(g.spliced...))
	}
	switch scope := g.newScope(""); g.IntN(4) {
	case 0:
		g.line(1, "(3) moved: VInt")
		g.block(1, scope)
		g.line(1, "(..<3) moved: %s", g.pick("VInt", "Bool"))
	case 1:
		g.line(1, "(..<2):\n    x: VInt\n    y: Bool\n  (2):\n    y: String\n    x: VInt")
		fallthrough
	default:
		g.block(1, scope)
	}
	if g.oneIn(4) {
		g.line(1, "rest: %s", g.pick("Bytes", "Array["+g.solidType(visible{}, 1)+"]", "Optional[Bytes]", "Chars[UTF8]", "Trailing[VInt]"))
	}
}

func (g *generator) rename(name string) {
	if g.oneIn(5) {
		g.line(1, "(4) !was Old%s", name)
	}
}

func (g *generator) declaration() {
	name := g.typeNames[0]
	g.typeNames = g.typeNames[1:]
	nests := g.nests
	g.nests = false
	defer func() { g.nests = nests }()
	switch scope := g.newScope(name); g.IntN(13) {
	case 0:
		g.line(0, "(..<3) %s -> %s\n(3) %[1]s -> %[3]s", name, g.pick(scalars...), g.pick("Array[VInt, "+name+"]", "Vec3[VInt]", "NBT", "NamedNBT", "GzipNBT"))
	case 1, 2:
		g.enum(name)
	case 3:
		g.line(0, "%s -> Flags[%s]:\n  A, (2) B, (..<3) Null, {0x40} Last", name, g.pick(integers[:10]...))
		g.enums = append(g.enums, enum{name: name, member: "Last"})
	case 4:
		g.line(0, "%s -> Bits[%s]:\n  on: Bool\n  (..<2) n: SInt[4]\n  class: UInt[%d]\n  (2) n: UInt[4]", name, g.pick("SInt64", "UInt64", "VLong"), 57)
		g.line(1, "kind: %sKind\n%[1]sKind -> %s[UInt[2]]:\n  Low, High", name, g.pick("Enum", "Flags"))
		g.bits = append(g.bits, name)
	case 5:
		g.line(0, g.pick("%s -> Struct[T]:", "%s[T] -> Struct:"), name)
		g.line(1, "first: T")
		scope.self, scope.solidToo = "", []string{"T"}
		g.block(1, scope)
		g.generics = append(g.generics, name)
		return
	case 6:
		g.line(0, "%s -> Struct[given: VInt]:", name)
		scope.self, scope.counts, scope.tests = "", []string{"given"}, []string{"given > 1"}
		g.block(1, scope)
		g.parameterised = append(g.parameterised, name)
		return
	case 9:
		g.line(0, "%s[T] -> %s", name, g.solidType(visible{solidToo: []string{"T"}}, 1))
		g.generics = append(g.generics, name)
		return
	case 10:
		g.line(0, "%s[T] -> Enum[VInt]:\n  Nothing\n  One: T\n  (2) Many: Array[UInt8, %[1]s[T]]", name)
		g.generics = append(g.generics, name)
		return
	case 8:
		g.line(0, "%s -> Struct:\n  shared: %s\n  (3) sharedToo: Bool", name, g.solidType(visible{}, 2))
		g.spliced = append(g.spliced, name)
	case 7:
		g.line(0, "%s -> %s", name, g.pick("Struct: None", "Struct:\n  (3) late: VInt", "Bytes[0]"))
		g.hollow = append(g.hollow, name)
		return
	default:
		g.line(0, "%s -> Struct:", name)
		g.rename(name)
		g.line(1, "first: %s", g.pick(integers...))
		g.block(1, scope)
	}
	g.solid = append(g.solid, name)
}

func (g *generator) enum(name string) {
	if g.oneIn(6) {
		g.line(0, "%s -> %s[UInt8]:\n  (3) Late", name, g.pick("Enum", "Flags"))
		return
	}
	e, base := enum{name: name}, g.pick("VInt", "UInt8", "SInt64", "UInt32", "JavaUTF", "String")
	g.line(0, "%s -> Enum[%s]:", name, base)
	for i, member := range g.shuffled(memberNames)[:1+g.IntN(4)] {
		head := member
		if base == "JavaUTF" || base == "String" {
			head = fmt.Sprintf("{%q} %s", g.pick(member, "é:"+member), member)
		} else {
			e.otherTag = ", SInt16"
		}
		if i == 0 {
			e.member = member
			g.line(1, "%s", head)
			continue
		}
		if g.oneIn(2) {
			g.line(1, "%s%s", g.pick("", "(2) ", "(..<3) "), head)
			continue
		}
		e.hasBodies = true
		g.line(1, "%s%s:\n    first: %s", g.pick("", "(2) "), head, g.pick(name, "VInt"))
		if g.oneIn(4) {
			g.line(2, "inner: Tag[%s]\n    innerBody: Body[%[1]s, inner]", name)
		}
		if g.oneIn(4) {
			g.line(2, "(4) !was Old%s", member)
		}
		g.block(2, g.newScope(name))
	}
	if g.oneIn(4) {
		e.hasBodies = true
		g.line(1, "{else} Other%s", g.pick("", ": VInt"))
	}
	g.enums = append(g.enums, e)
}

// block writes at least one line. What a branch declares is not seen after it.
func (g *generator) block(depth int, scope visible) {
	for range 1 + g.IntN(4) {
		if len(*scope.free) < 8 {
			g.line(depth, "last%d: Bool", g.out.Len())
			return
		}
		if len(scope.tests) > 0 && depth < 4 && g.oneIn(3) {
			// A test made again inside could contradict this one.
			tests, inner := g.shuffled(scope.tests), scope
			test, other := tests[0], tests[min(1, len(tests)-1)]
			inner.tests = tests[min(2, len(tests)):]
			g.line(depth, "@ %s:", g.pick(test, "not ("+test+")", test+" or "+other, test+" and "+other))
			g.block(depth+1, inner)
			if len(inner.tests) > 0 && g.oneIn(2) {
				g.line(depth, "%s@ else if %s:", g.pick("", "(2) "), inner.tests[0])
				inner.tests = inner.tests[1:]
				g.block(depth+1, inner)
			}
			if g.oneIn(2) {
				g.line(depth, "@ else:")
				g.block(depth+1, inner)
			}
			continue
		}
		scope = g.field(depth, scope)
	}
}

func (g *generator) field(depth int, scope visible) visible {
	name := (*scope.free)[0]
	*scope.free = (*scope.free)[1:]
	test := func(tests ...string) { scope.tests = append(slices.Clip(scope.tests), name+g.pick(tests...)) }
	switch choice := g.IntN(10); {
	case choice == 0:
		g.line(depth, "%s: %s", name, g.pick(integers...))
		test(" == 1", " in {0, 2}", " & 2", " >= 3", " < 2", "")
	case choice == 1:
		g.line(depth, "%s: %s", name, g.pick("UInt8", "VInt", "SInt64", "UInt32"))
		scope.counts = append(slices.Clip(scope.counts), name)
	case choice == 2:
		g.line(depth, "%s: %s", name, g.pick("String", "JavaUTF"))
		test(` == "a"`, ` != ""`, ` in {"x", "é"}`)
	case choice == 3 && len(g.enums) > 0:
		e := g.enums[g.IntN(len(g.enums))]
		if test(" == "+e.member, " != "+e.name+"."+e.member); !e.hasBodies || g.oneIn(2) {
			g.line(depth, "%s: %s", name, e.name)
			break
		}
		g.line(depth, "%s: Tag[%s%s]", name, e.name, g.pick("", e.otherTag))
		scope.bodies = append(slices.Clip(scope.bodies), "Body["+e.name+", "+name+"]")
	case choice == 7:
		g.line(depth, "%s: %s", name, g.pick("Array[UInt8, Bool]", "Bytes[VInt]"))
		g.line(depth, "%sToo: Array[len(%[1]s), VInt]", name)
		return scope
	case choice == 5 && len(g.bits) > 0:
		g.line(depth, "%s: %s", name, g.pick(g.bits...))
		test(".on", ".kind == High", ".n > 1", ".class & 1")
	case choice == 6 && len(scope.tests) > 0:
		g.line(depth, "@ %s:", g.pick(scope.tests...))
		g.line(depth+1, "%s: %s", name, g.pick("VInt", "String"))
		g.line(depth, "@ else:")
		g.line(depth+1, "%s: %s", name, g.pick("VInt", "String"))
		return scope
	case choice == 4:
		g.line(depth, "%s: %s", name, g.anyType(scope))
		g.line(depth, "(3) %s: %s", name, g.pick("None", g.anyType(scope)))
		return scope
	default:
		g.line(depth, "%s%s: %s", g.pick("", "", "", "(2) ", "(..<3) "), name, g.anyType(scope))
		return scope
	}
	if g.oneIn(6) {
		g.line(depth+1, "(4) !was old_%s", name)
	}
	return scope
}

// anyType may take no bytes, and may depend on earlier fields.
func (g *generator) anyType(scope visible) string {
	switch choice := g.IntN(10); {
	case choice < 2 && len(scope.counts) > 0:
		count := g.pick(scope.counts...)
		return g.pick("Bytes["+count+"]", "Bytes["+count+" + 1]", "Bytes["+count+" * "+count+" / 2]", "Chars["+count+", UTF16BE]", "Array["+count+", "+g.solidType(scope, 1)+"]")
	case choice == 2 && len(scope.bodies) > 0:
		return g.pick(scope.bodies...)
	case choice == 3 && len(g.parameterised) > 0:
		return g.pick(g.parameterised...) + "[" + g.pick(append([]string{"2"}, scope.counts...)...) + "]"
	case choice == 4 && len(g.hollow) > 0:
		return fmt.Sprintf(g.pick("%s", "Optional[%s]", "Array[UInt8, %s]", "Sized[VInt, %s]"), g.pick(g.hollow...))
	case choice == 5 && scope.self != "":
		return fmt.Sprintf(g.pick("Optional[%s]", "Array[VInt, %s]"), scope.self)
	case choice == 6 && g.nests:
		return "Sized[VInt, Packet[Client]]"
	case choice == 7:
		return "Optional[" + g.solidType(scope, 2) + "]"
	}
	return g.solidType(scope, 2)
}

// solidType takes at least one byte, and is no optional.
func (g *generator) solidType(scope visible, depth int) string {
	switch choice := g.IntN(8); {
	case choice < 3 && len(g.solid) > 0:
		return g.pick(slices.Concat(g.solid, scope.solidToo)...)
	case choice == 3 && depth > 0 && len(g.generics) > 0:
		return g.pick(g.generics...) + "[" + g.solidType(scope, depth-1) + "]"
	case choice < 6 && depth > 0:
		return fmt.Sprintf(g.pick(
			"Array[VInt, %s]", "Array[2, %s]", "Array[UInt8, Optional[%s]]", "Sized[SInt16, %s]", "Sized[VInt, Array[%s]]", "IdOr[%s]", "Vec3[%s]",
			"Array[SInt64, %s]", "Until[0xFF, Optional[%s]]", "Chained[Optional[%s]]",
		), g.solidType(scope, depth-1))
	}
	return g.pick(slices.Concat(integers, scalars, scope.solidToo)...)
}
