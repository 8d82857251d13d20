package site_test

import (
	"bytes"
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/diff"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/render"
	"mcpdoc/site"
	"mcpdoc/site/internal/sitetest"
)

var seeds = flag.Uint64("seeds", 25, "how many protocols to generate")

// renderAll requires a project to have no mistakes, renders each of its files,
// and returns its one protocol.
func renderAll(t *testing.T, texts sitetest.Files) *model.Protocol {
	t.Helper()
	inFolder := sitetest.Files{}
	for name, text := range texts {
		inFolder["definitions/test/"+name] = text
	}
	s := sitetest.NewProject(t, inFolder).Load(site.LoadOptions{})
	pages := render.New(s.Input)
	if problems := s.Check(pages, pages.Routes()); len(problems) > 0 {
		t.Fatal(problems[0])
	}
	var page bytes.Buffer
	for _, route := range pages.Routes() {
		page.Reset()
		sitetest.Must(t, route.Render(&page))
	}
	return s.Input.Protocols[0]
}

func TestGeneratedProtocolsPassEveryPhase(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p := renderAll(t, resolvetest.RandomFiles(seed))
			var differ diff.Differ
			c := codec.New(deflate.Standard{})
			random := sample.NewRandom(c, seed)
			for _, v := range p.Versions {
				for _, packet := range v.Packets {
					checkAgainstLatest(t, &differ, p, packet)
					m, err := sample.Example(c, packet)
					for i := 0; i < 5 && err == nil; i++ {
						checkRoundTrip(t, c, m)
						m, err = random.Next(packet)
					}
					if err != nil {
						t.Errorf("%s in %d: %v", packet.Name, v.Number, err)
					}
				}
			}
		})
	}
}

// checkAgainstLatest holds a diff to the fingerprints, which are made apart from it.
func checkAgainstLatest(t *testing.T, differ *diff.Differ, p *model.Protocol, packet *model.Packet) {
	t.Helper()
	status := differ.Packet(packet.History, packet.Version, p.Latest()).Status
	if same := status == diff.Same || status == diff.NewID; same != diff.SameLayout(packet.Def, packet.History.Latest().Def) {
		t.Errorf("%s from %d is %v, against its fingerprints", packet.Name, packet.Version.Number, status)
	}
}

func checkRoundTrip(t *testing.T, c *codec.Codec, m *codec.Message) {
	t.Helper()
	again, text := c.NewMessage(), string(m.AppendJSON(nil))
	if err := again.SetJSON(codec.ScopeOf(m.Packet()), text); err != nil || !bytes.Equal(again.Bytes(), m.Bytes()) {
		t.Errorf("%x gives %s, which encodes to %x: %v", m.Bytes(), text, again.Bytes(), err)
	}
}

// levels declares S1 to Sn, each by a text in which @@ is its number and % the one before.
func levels(n int, text string) string {
	var out strings.Builder
	for i := 1; i <= n; i++ {
		out.WriteString(strings.NewReplacer("@@", strconv.Itoa(i), "%", strconv.Itoa(i-1)).Replace(text))
	}
	return out.String()
}

func TestShortDefinitionsOfVastValues(t *testing.T) {
	const leaf = "S0 -> Struct:\n  x: VInt\n  (2) y: VInt\n"
	// Its values take no bytes, or it would be refused as larger than a packet.
	doubling := "S0 -> Struct:\n  x: Bytes[0]\n  (2) y: Bytes[0]\n" + levels(40, "S@@ -> Struct:\n  a: S%\n  b: S%\n")
	for name, c := range map[string]struct {
		field, types string
		hasExample   bool
	}{
		"structs":      {"S40", doubling, false},
		"a way out":    {"E", doubling + "E -> Enum[VInt]:\n  Vast: S40\n  Small\n", true},
		"enums":        {"S40", leaf + levels(40, "S@@ -> Enum[VInt]:\n  Two:\n    a: S%\n    b: S%\n  One: S%\n"), true},
		"parameters":   {"S40[1]", "S0 -> Struct[n: VInt]:\n  @ n == 1:\n    x: VInt\n" + levels(40, "S@@ -> Struct[n: VInt]:\n  a: S%[n]\n  b: S%[n]\n"), false},
		"arrays":       {"Array[60000, Array[60000, E]]", "E -> Struct: None\n", false},
		"bytes":        {"Array[100, Bytes[60000]]", "", false},
		"counts":       {"Array[1000, Array[1000, UInt64]]", "", false},
		"own element":  {"L", "L -> Array[VInt, L]\n", true},
		"two aliases":  {"L", "L -> Optional[M]\nM -> Sized[VInt, L]\n", true},
		"each other":   {"A", "A -> Enum[VInt]:\n  More: B\n  End\nB -> Enum[VInt]:\n  More: A\n  End\n", true},
		"all of them":  {"S1", levels(14, "S@@ -> Enum[VInt]:\n"+levels(14, "  M@@: S@@\n")) + "  End\n", true},
		"own body":     {"E", "E -> Enum[VInt]:\n  More:\n    tag: Tag[E]\n    body: Body[E, tag]\n  End\n", true},
		"a long chain": {"S255", leaf + levels(255, "S@@ -> Struct:\n  a: S%\n"), true},
	} {
		t.Run(name, func(t *testing.T) {
			p := renderAll(t, sitetest.Files{"p.nmp": c.types + "P(1, 0 -> 2, 1) -> Client:\n  field: " + c.field})
			if _, err := sample.Example(codec.New(nil), p.Latest().Packets[0]); (err == nil) != c.hasExample {
				t.Errorf("making an example gives %v", err)
			}
		})
	}
}
