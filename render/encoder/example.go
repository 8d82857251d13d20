package encoder

import (
	"encoding/hex"
	"strconv"
	"strings"
	"sync"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/sample"
	"mcpdoc/render/markup"
	"mcpdoc/render/memo"
)

// ExampleAssets are the theme's files that a packet page loads for its example.
// The encoder's own follow when the reader touches it.
var ExampleAssets = []string{"example.css", "example.js"}

// These bound an example's share of its page. The encoder shows the rest.
const (
	exampleRows     = 40
	exampleBytes    = 256 // in the line above the table
	exampleRowBytes = 16
	exampleText     = 100
	exampleDepth    = 8
	// exampleCarried is the largest example whose bytes the page hands to the
	// encoder, which makes a larger one itself.
	exampleCarried = 4 << 10
	exampleTints   = 5
)

// exampleKey has a version only for an example that differs between the
// versions of its layout.
type exampleKey struct {
	def     *model.Def
	version *model.Version
}

// example is a worked example without its packet's ID, so that all the
// versions of a layout share it.
type example struct {
	size        int
	hex         string // empty if the page does not carry it
	strip, rows templ.Component
}

// exampleRow is a value, and the bytes that are its own.
type exampleRow struct {
	path, name, text, note string
	depth, tint            int
	prefix, payload        []byte
}

// Examples draws the worked examples of one packet in all its versions.
type Examples struct {
	*Encoder
	codec  *codec.Codec
	made   memo.Map[exampleKey, *example]
	varies memo.Map[*model.Def, bool]

	mutex sync.Mutex
	maker *sample.Examples // nil until the first example
}

// Examples returns an empty set, which holds all that it has drawn. The packets
// of a protocol should share the codec, which compiles the types that they have in common.
func (s *Encoder) Examples(c *codec.Codec) *Examples { return &Examples{Encoder: s, codec: c} }

func (s *Examples) of(packet *model.Packet) *example {
	key := exampleKey{def: packet.Def}
	if s.varies.Get(packet.Def, func() bool { return variesWithVersion(packet.Def) }) {
		key.version = packet.Version
	}
	return s.made.Get(key, func() *example {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.maker == nil {
			s.maker = sample.NewExamples(s.codec)
		}
		return newExample(s.maker, packet)
	})
}

// variesWithVersion reports whether a layout holds other packets, readings or the
// IDs of a registry. These change while the layout stays the same.
func variesWithVersion(def *model.Def) bool {
	varies := def.Size.Nests
	model.Walk(def, func(t *model.Type) bool {
		varies = varies || t.Of.Registry != "" || t.Reading != nil
		return !varies
	})
	return varies
}

// newExample gives nil if no values can be made up, as
// for a packet that must hold itself.
func newExample(maker *sample.Examples, packet *model.Packet) *example {
	m, err := maker.Of(packet)
	if err != nil {
		return nil
	}
	e := &example{size: len(m.Body())}
	if e.size <= exampleCarried {
		e.hex = hex.EncodeToString(m.Body())
	}
	var rows []exampleRow
	var tints, more int
	for row := range m.Rows() {
		switch own := m.Bytes()[row.Start:row.End]; {
		case row.Role == codec.RoleID:
		case len(rows) == exampleRows:
			more++
		default:
			rows = append(rows, exampleRow{
				path: row.Path, name: row.Name, text: clipExample(row.Text), note: row.Note, depth: min(row.Depth, exampleDepth),
				tint: tints % exampleTints, prefix: own[:row.Prefix], payload: own[row.Prefix:],
			})
			tints += min(len(own), 1)
		}
	}
	e.strip, e.rows = markup.Prerender(exampleStrip(stripOf(rows, e.size))), markup.Prerender(exampleTable(rows, more))
	return e
}

// stripOf returns the rows that have bytes, as far as the line has room, and
// how many bytes it leaves out.
func stripOf(rows []exampleRow, size int) (shown []exampleRow, omitted int) {
	room := exampleBytes
	for _, row := range rows {
		row = row.cut(room)
		if row.size() > 0 {
			shown, room = append(shown, row), room-row.size()
		}
	}
	return shown, size - (exampleBytes - room)
}

func (r exampleRow) size() int { return len(r.prefix) + len(r.payload) }

func (r exampleRow) cut(size int) exampleRow {
	r.prefix = r.prefix[:min(len(r.prefix), size)]
	r.payload = r.payload[:min(len(r.payload), size-len(r.prefix))]
	return r
}

// chip is the HTML of the row's bytes, with any length in front marked. It
// holds no author's text.
func (r exampleRow) chip() string {
	digits := codec.SpacedHex(r.payload)
	if len(r.prefix) > 0 {
		digits = strings.TrimSpace("<u>" + codec.SpacedHex(r.prefix) + "</u> " + digits)
	}
	return `<code class="t` + strconv.Itoa(r.tint) + `">` + digits + "</code>"
}

func clipExample(text string) string { return model.Clip(text, exampleText) }

// carried is the whole packet as hex, or "" if it is too large for the page.
func (e *example) carried(id []byte) string {
	if e.size > exampleCarried {
		return ""
	}
	return hex.EncodeToString(id) + e.hex
}
