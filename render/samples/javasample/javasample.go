// Package javasample writes Java 17 code that writes and reads a packet with
// DataOutputStream and DataInputStream. A sample is one self-contained record.
package javasample

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"mcpdoc/model"
)

// maxBytes is the most code that still reads as a sample.
const maxBytes = 48 << 10

// Sample is the code for one layout.
type Sample struct {
	Class  string // the record's name
	Plugin string // for a channel: the lines that send or receive it in a Bukkit plugin

	code string
}

// Code returns the record's source file, for a version in which the packet has an ID.
func (s *Sample) Code(id int) string {
	return strings.Replace(s.code, idHole, model.Hex(int64(id)), 1)
}

// New returns the sample for a packet, or nil if it holds what a short sample
// cannot express, such as NBT. The result holds for every version with the same
// layout, unless nested says that it depends on the version's other packets.
func New(packet *model.Packet) (sample *Sample, nested bool) {
	g := &generator{
		version: packet.Version, types: names{}, declared: map[string]string{}, helpers: map[string]bool{},
		imports: map[string]bool{"java.io.*": true}, members: map[*model.Def][]string{},
	}
	g.out = buffers.Get().(*bytes.Buffer)
	defer buffers.Put(g.out)
	g.out.Reset()
	sample = &Sample{Class: g.types.take(typeName(packet.Name))}
	g.packet(sample, packet)
	if g.failed {
		return nil, g.nested
	}
	var head strings.Builder
	for _, name := range slices.Sorted(maps.Keys(g.imports)) {
		fmt.Fprintf(&head, "import %s;\n", name)
	}
	sample.code = head.String() + "\n" + g.out.String()
	return sample, g.nested
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// idHole cannot occur elsewhere, as the code is ASCII.
const idHole = "\xff"

// generator holds one sample while it is written.
type generator struct {
	version          *model.Version
	out              *bytes.Buffer
	depth            int
	types            names
	declared         map[string]string // the Java name of each type that was asked for
	pending          []func()          // each writes the declaration of one of those
	helpers, imports map[string]bool
	members          map[*model.Def][]string // the names of its constants
	nested           bool
	failed           bool // what is written after that is thrown away
}

func (g *generator) packet(sample *Sample, packet *model.Packet) {
	idType := packet.State.IDType
	r := g.newRecord(sample.Class, nil, packet.Items)
	r.open("public ", "")
	if idType != nil {
		g.line("public static final int ID = %s;", idHole)
		g.blank()
		g.line("/** Writes the ID, then the fields. */")
	}
	r.writeMethod(func(m *method) {
		if idType != nil {
			m.write(idType, "ID")
		}
	})
	g.blank()
	if idType != nil {
		g.line("/** Reads the fields that follow the ID. */")
	}
	r.readMethod()
	if packet.State.Channel != "" {
		g.blank()
		sample.Plugin = r.pluginMessage(packet)
	}
	for i := 0; i < len(g.pending) && !g.failed; i++ {
		g.blank()
		g.pending[i]()
	}
	g.writeHelpers()
	g.close()
}

// declare names a type, and has it written the first time that it is asked for.
func (g *generator) declare(key, wanted string, write func(name string)) string {
	name, known := g.declared[key]
	if !known {
		name = g.types.take(typeName(wanted))
		g.declared[key], g.pending = name, append(g.pending, func() { write(name) })
	}
	return name
}

// No constant and no variant of a union takes fewer bytes than these.
const constantBytes, variantBytes = 19, 250

// hasRoom gives up before a list is written that could not fit.
func (g *generator) hasRoom(count, bytesEach int) bool {
	g.failed = g.failed || g.out.Len()+count*bytesEach > maxBytes
	return !g.failed
}

func (g *generator) unsupported() string {
	g.failed = true
	return "Object"
}

func (g *generator) line(format string, args ...any) { g.lineEnding("\n", format, args...) }

func (g *generator) lineEnding(end, format string, args ...any) {
	for range g.depth {
		g.out.WriteString("    ")
	}
	fmt.Fprintf(g.out, format, args...)
	g.out.WriteString(end)
	g.failed = g.failed || g.out.Len() > maxBytes
}

func (g *generator) blank() { g.out.WriteByte('\n') }

func (g *generator) open(format string, args ...any) {
	g.lineEnding(" {\n", format, args...)
	g.depth++
}

func (g *generator) reopen(format string, args ...any) {
	g.depth--
	g.open("} "+format, args...)
}

func (g *generator) close() {
	g.depth--
	g.line("}")
}
