package render

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/codec"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/render/urls"
)

// tableLines spells each row of a page's table, with a dot for each level.
func tableLines(page *goquery.Document) []string {
	return page.Find("table.fields tbody tr").Map(func(_ int, tr *goquery.Selection) string {
		cells := tr.Children().Map(func(_ int, cell *goquery.Selection) string {
			cell.Find("li, p").AppendHtml(" ")
			return oneLine(cell)
		})
		depth := int(tr.AttrOr("class", "")[1] - '0')
		return strings.Repeat(". ", depth) + strings.TrimRight(strings.Join(cells, " | "), " |")
	})
}

func manyMembers(n int) string {
	var members strings.Builder
	for i := range n {
		fmt.Fprintf(&members, "  M%d: SInt8\n", i)
	}
	return members.String()
}

func TestFieldTable(t *testing.T) {
	for _, c := range []struct {
		name, definition string
		want             []string
	}{
		{"a type's description stands in for a field's, but not a generic alias's", `
A(1, 0) -> Client:
  age: Ticks
  pair: Two[Bool]
## A time in ticks.
Ticks -> UInt8
## Two of a kind.
Two[T] -> Array[2, T]`, []string{
			"age | Ticks = UInt8 | 1 | A time in ticks.",
			"pair | Two[Bool] = Array[2, Bool] | 2",
		}},
		{"an enum with bodies reads as named actions", `
A(1, 0) -> Client:
  action: Action
Action -> Enum[VInt]:
  Add:
    title: Title
    color: Color
  Remove
  {5} Health: Float32  ## From 0 to 1.
Color -> Enum[UInt8]:
  Pink, Blue
Title -> String[16]`, []string{
			"action | Action VInt tag + data | 1–55",
			". 0 Add",
			". . title | Title = String[16] | 1–49",
			". . color | Color UInt8 enum | 1 | 0 Pink 1 Blue",
			". 1 Remove",
			". 5 Health | Float32 | 4 | From 0 to 1.",
		}},
		{"conditions, defaults and packed fields", `
A(1, 0) -> Client:
  flags: Packed
  @ flags.on:
    at: Vec3[Float64]
  @ else:
    at: Optional[SInt16]
      !default 7
Packed -> Bits[UInt8]:
  rest: UInt[7]
  on: Bool`, []string{
			"flags | Packed packed in UInt8 | 1",
			". rest | UInt[7] | bits 1–7",
			". on | Bool | bit 0",
			"if flags.on",
			". at | Vec3[Float64] x, y, z | 24",
			"else",
			". at | Optional[SInt16] | 1–3 | Default 7",
		}},
		{"large, repeated and recursive types are linked", `
A(1, 0) -> Client:
  big: Array[VInt, Big]
  first: Node
  second: Node
Node -> Struct:
  next: Optional[Node]
## One of many. And so on.
Big -> Enum[UInt8]:
` + manyMembers(41), []string{
			"big | Array[VInt, Big] each: UInt8 tag + data | varies | One of many. 41 members",
			"first | Node | varies",
			". next | Optional[Node] | varies | 1 field",
			"second | Node | varies | 1 field",
		}},
		{"a parameter is tied to its argument", `
A(1, 0) -> Client:
  long: Bool
  entry: Entry[long]
## One line of the list.
Entry -> Struct[wide: Bool]:
  @ wide:
    n: SInt16`, []string{
			"long | Bool | 1",
			"entry | Entry[long] wide = long | 0–2 | One line of the list.",
			". if wide",
			". . n | SInt16 | 2",
		}},
		{"a tag shows no bodies, and a body no tag", `
A(1, 0) -> Client:
  kind: Tag[E, SInt32]
  data: Body[E, kind]
E -> Enum[VInt]:
  Smoke
  Block: UInt16`, []string{
			"kind | Tag[E, SInt32] SInt32 enum | 4 | 0 Smoke 1 Block",
			"data | Body[E, kind] | 0–2",
			". 0 Smoke",
			". 1 Block | UInt16 | 2",
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			page := visit(t, testSite(t, map[string]string{"a.nmp": c.definition}), "/demo/1/clientbound/a/")
			wantLines(t, "rows", tableLines(page), c.want...)
		})
	}
}

// Whatever bytes the codec accepts, their count is within the size that is shown.
func TestSizesBoundWhatTheCodecReads(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, spelling := range []string{
		"VInt", "VLong", "UUID", "LpVec3", "String[2]", "Optional[SInt16]", "Array[2, VInt]", "Bytes[3]",
		"Array[ConstrainU[UInt8, 3], Optional[Bool]]", "Sized[2, UInt16]", "E", "S",
	} {
		p := resolvetest.Text(t, "A(1, 0) -> Client:\n  v: "+spelling+"\n  rest: Bytes\n"+
			"E -> Enum[UInt8]:\n  X\n  Y: SInt32\nS -> Struct:\n  b: Bool\n  @ b:\n    x: VInt\n  @ else:\n    y: UInt16\n")
		packet := p.Latest().Packets[0]
		bounds, accepted := packet.Items[0].Field.Type.Size(), 0
		for range 300 {
			data := make([]byte, 25)
			for i := 1; i < len(data); i++ {
				data[i] = []byte{0, 1, 2, 3, 0x84, 0xff}[random.IntN(6)]
			}
			message := codec.New(nil).NewMessage()
			if message.Decode(codec.ScopeOf(packet), data) != nil {
				continue
			}
			accepted++
			start, end := message.Fields().Child("v").Span()
			if n := int64(end - start); n < bounds.Min || n > bounds.Max {
				t.Fatalf("%s took %d bytes of %x, but its size is shown as %v", spelling, n, data[1:], bounds)
			}
		}
		if accepted == 0 {
			t.Errorf("%s: no input was accepted", spelling)
		}
	}
}

func TestBuiltinPages(t *testing.T) {
	s := New(Project{})
	routes := s.Routes()
	for _, b := range builtin.All() {
		name := b.Name
		if len(b.Examples) == 0 {
			t.Fatalf("%s has no page with an example", name)
		}
		wantTexts(t, visit(t, s, urls.Builtin(name)), "h1", name)
		if mistakes := s.texts.Parse(nil, nil, model.Text{Value: b.Description}).Check(newFollower(s, routes).follow); len(mistakes) > 0 {
			t.Errorf("%s: %v", name, mistakes)
		}
		for _, example := range b.Examples {
			p := resolvetest.Text(t, example.Declare+"\nA(1, 0) -> Server:\n  v: "+example.Type+"\n")
			value := example.Value
			if example.JSON != "" {
				value = example.JSON
			}
			message := codec.New(nil).NewMessage()
			if err := message.SetFields(p.FindPackets("A", nil)[0].Latest(), `{"v":`+value+`}`); err != nil {
				t.Errorf("%s %s: %v", example.Type, value, err)
				continue
			}
			var shown []string
			for _, part := range example.Bytes {
				shown = append(shown, part[0])
			}
			wantLines(t, example.Type+" "+value, []string{strings.Join(shown, " ")}, fmt.Sprintf("% x", message.Body()))
		}
	}
}
