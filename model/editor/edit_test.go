package editor_test

import (
	"encoding/hex"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/editor"
	"mcpdoc/model/resolve/resolvetest"
)

func TestEachKindOfValueIsTypedAndShown(t *testing.T) {
	for _, c := range []struct{ typ, typed, hex, shown string }{
		{"VInt", "-1", "ffffffff0f", "-1"},
		{"UInt8", " 0x1F ", "1f", "31"},
		{"SInt64", "9007199254740993", "0020000000000001", "9007199254740993"},
		{"UInt64", "18446744073709551615", "ffffffffffffffff", "18446744073709551615"},
		{"Float32", "0.6", "3f19999a", "0.6"},
		{"Float64", "-0.03999999910593033", "bfa47ae140000000", "-0.03999999910593033"},
		{"Float32", "NaN", "7fc00000", "NaN"},
		{"Bool", "true", "01", "true"},
		{"String", " é😀\n", "0820c3a9f09f98800a", " é😀\n"},
		{"Bytes[VInt]", "0x0a, 0x1b", "020a1b", "0a 1b"},
		{"UUID", "123e4567e89b42d3a456426614174000", "123e4567e89b42d3a456426614174000", "123e4567-e89b-42d3-a456-426614174000"},
		{"NBT", "{a:1b}", "0a010001610100", "{a:1b}"},
		{"NBT", "", "00", ""},
		{"Color", "Blue", "07", "Blue"},
		{"Color", "9", "09", "9"},
		{"Style", "Italic,0x40", "42", "Italic,0x40"},
		{"Style", "", "00", ""},
	} {
		s := editing(t, "value: "+c.typ, "Color -> Enum[UInt8]:\n  Red, {7} Blue\nStyle -> Flags[UInt8]:\n  Bold, Italic\n")
		s.Set("value", c.typed)
		s.wantHex("00" + c.hex)
		want(t, c.typ, s.row("value").Text, c.shown)
	}
}

func TestARefusedValueStaysBesideItsField(t *testing.T) {
	s := editing(t, "small: UInt8\nname: String[2]", "")
	s.Set("small", "25")
	s.Commit()
	s.Set("small", "256")
	s.Set("name", "abc")
	s.wantHex("00 19 00")
	want(t, "the text", s.row("small").Text, "256")
	wantWithin(t, s.row("small").Error, "255")
	wantWithin(t, s.row("name").Error, "2")

	s.Set("name", "ab")
	s.wantHex("00 19 026162")
	want(t, "the mended field's error", s.row("name").Error, "")
	want(t, "the other field's text", s.row("small").Text, "256")
	s.must(s.Paste("000100"))
	want(t, "the error after new bytes", s.row("small").Error, "")
}

func TestConditionalFieldsComeAndGo(t *testing.T) {
	s := editing(t, "named: Bool\n@ named:\n  list: String\n  height: Float32\n    !default 1.25\n@ else:\n  list: VInt", "")
	s.Set("list", "7")
	s.Set("named", "true")
	want(t, "rows", s.paths(), "$id named list height")
	s.wantHex("00 01 00 3fa00000")
	s.Set("named", "false")
	s.wantHex("00 00 07")
}

func TestATagChangesItsDistantBody(t *testing.T) {
	s := editing(t, "kind: Tag[Shape]\nsize: UInt8\ndata: Body[Shape, kind]", "Shape -> Enum[VInt]:\n  Named: String\n  Sided: Array[VInt, Bool]\n")
	s.Set("data.value", "x")
	s.Set("size", "9")
	s.Set("kind", "Sided")
	s.wantHex("00 01 09 00")
}

func TestListsKeepTheirCounts(t *testing.T) {
	s := editing(t, "count: SInt16\nxs: Array[count, UInt8]\nys: Array[count, UInt8]\nfixed: Array[1, Bool]", "")
	s.Add("xs")
	s.Add("ys")
	s.Set("xs[1]", "5")
	s.Set("ys[1]", "6")
	s.wantHex("00 0002 0005 0006 00")
	s.Set("count", "1") // on the way to 3, which must not lose the second elements
	s.Set("count", "3")
	s.wantHex("00 0003 000500 000600 00")
	s.Remove("ys[0]")
	s.wantHex("00 0002 0500 0600 00")
	want(t, "a fixed list can grow", s.row("fixed").Addable, false)
	want(t, "a fixed list can shrink", s.row("fixed[0]").Removable, false)
	s.Set("count", "2000000000")
	wantWithin(t, s.row("count").Error, "at most")
}

func TestACountCanChooseABranch(t *testing.T) {
	s := editing(t, "size: VInt\n@ size == 0:\n  tag: String\n@ else:\n  ids: Array[size - 1, VInt]", "")
	s.Set("size", "3")
	s.wantHex("00 03 0000")
	s.Remove("ids[1]")
	s.Set("size", "0")
	want(t, "rows", s.paths(), "$id size tag")
}

func TestACountThatCannotFollowIsRefused(t *testing.T) {
	s := editing(t, "size: VInt\nboxed: Sized[size, SInt16]\nrows: Array[2, Row[1]]", rowType)
	s.must(s.Paste("00 02 0000 07 08"))
	s.Set("size", "5")
	wantWithin(t, s.row("size").Error, "makes it 2")
	s.Add("rows[0].cells")
	wantWithin(t, s.row("rows[0].cells").Error, "must be 2")
	s.wantHex("00 02 0000 07 08")
}

const rowType = "Row -> Struct[n: VInt]:\n  cells: Array[n, UInt8]\n"

func TestACountReachesEveryListThatItIsPassedTo(t *testing.T) {
	for _, c := range []struct{ fields, list, count string }{
		{"width: VInt\nrows: Array[2, Row[width]]", "rows[1].cells", "width"},
		{"width: VInt\nrows: Array[2, Array[width, UInt8]]", "rows[0]", "width"},
		{"size: Size\nfirst: Row[size.width]\nblob: Bytes[size.width]", "first.cells", "size.width"},
		{"size: Size\nboth: Both[size.width]", "both.own", "size.width"},
		{"inner: Inner", "inner.rows[0].cells", "inner.width"},
	} {
		s := editing(t, c.fields, rowType+`
Size -> Struct:
  width: VInt
Both -> Struct[w: VInt]:
  own: Array[w, UInt8]
  deeper: Row[w]
Inner -> Struct:
  width: VInt
  rows: Array[2, Row[width]]
`)
		s.must(s.Paste("00 01 07 08"))
		s.Add(c.list)
		s.wantHex("00 02 0700 0800")
		s.Set(c.count, "3")
		s.wantHex("00 03 070000 080000")
		s.Remove(c.list + "[1]")
		s.wantHex("00 02 0700 0800")
	}

	square := editing(t, "n: VInt\ncells: Array[n, Array[n, UInt8]]", "")
	square.must(square.Paste("00 01 07"))
	square.Add("cells")
	square.wantHex("00 02 0700 0000")
}

func TestUnfinishedTextOutlastsEditsElsewhere(t *testing.T) {
	s := editing(t, "data: NBT\nids: Array[VInt, UUID]\nmaybe: Optional[Bool]", "")
	s.Set("data", "{a:")
	s.Add("ids")
	s.Set("ids[0]", "123e")
	s.Add("ids")
	s.SetPresent("maybe", true)
	want(t, "the element", s.row("ids[0]").Text, "123e")
	s.Remove("ids[0]")
	want(t, "the error of the element that took its place", s.row("ids[0]").Error, "")
	want(t, "the text", s.row("data").Text, "{a:")
}

func TestSurplusBytesOutlastEdits(t *testing.T) {
	s := editing(t, "name: String", "")
	s.must(s.Paste("00 00 aabbcc"))
	s.Set("name", "h")
	s.Set("name", "hi")
	s.wantHex("00 026869 aabbcc")
}

func TestPackedFieldsShowTheirByteOnce(t *testing.T) {
	s := editing(t, "at: Nibbles", "Nibbles -> Bits[UInt8]:\n  x: UInt[4]\n  z: UInt[4]\n")
	s.Set("at.x", "10")
	want(t, "the bytes of the rows", [3]string{s.row("at").Hex, s.row("at.x").Hex, s.row("at.z").Hex}, [3]string{"a0"})
	want(t, "what a field points at", [2]int{s.row("at.z").Start, s.row("at.z").End}, [2]int{1, 2})

	s = editing(t, "v: LpVec3", "")
	want(t, "the bytes of a vector's rows", [2]string{s.row("v").Hex, s.row("v.x").Hex}, [2]string{"00"})
}

func TestOptionalsEnumsAndNestedPackets(t *testing.T) {
	s := editing(t, "maybe: Optional[Action]\ninner: Array[VInt, Packet[Client]]",
		"Action -> Enum[VInt]:\n  Stop\n  Go:\n    speed: UInt8\nOther(1, 5) -> Client:\n  n: UInt8\n")
	s.SetPresent("maybe", true)
	s.Set("maybe", "Go")
	s.Set("maybe.Go.speed", "9")
	s.Add("inner")
	s.Set("inner[0]", "Other")
	s.Set("inner[0].fields.n", "3")
	s.wantHex("00 01 01 09 01 05 03")
	s.Set("maybe", "Stop")
	s.Set("maybe", "Go")
	s.wantHex("00 01 01 09 01 05 03")
	s.Set("inner[0]", "Test")
	s.SetPresent("maybe", false)
	s.Set("inner[0]", "Other")
	s.wantHex("00 00 01 05 03")
}

func TestOddSpellingsSurviveEditsElsewhere(t *testing.T) {
	s := editing(t, "padded: VInt\nother: UInt8", "")
	s.must(s.Paste("00 8100 00"))
	want(t, "the note", s.row("padded").Note, "not the shortest form")
	s.Set("other", "4")
	s.wantHex("00 8100 04")
}

func TestBytesThatFailShowWhatWasRead(t *testing.T) {
	s := editing(t, "id: UInt8\nbrand: String\nlast: Bool", "")
	s.must(s.Paste("00 09 76616e696c6c61"))
	want(t, "the field before", s.row("id").Text, "9")
	unread := s.row("$unread")
	want(t, "where", [3]any{unread.Label, unread.Start, unread.End}, [3]any{"brand", 2, 9})
	wantWithin(t, unread.Error, "118 bytes")
	wantWithin(t, s.View().Problem, "brand at offset 2")
	s.Set("id", "1")
	s.wantHex("00 01 00 00")

	s.must(s.Paste("00 01 00 00 ff"))
	want(t, "the surplus", s.row("$unread").Start, 4)
	s.must(s.Paste("7f"))
	wantWithin(t, s.View().Problem, "no clientbound packet with the ID 0x7F")
	wantRefusal(t, s.Paste("0a 1"), "odd number")
	s.wantHex("7f")
}

func TestRowsPointAtTheirBytes(t *testing.T) {
	s := editing(t, "name: Optional[String]\nlist: Array[VInt, SInt16]\ndata: NBT\nrest: Until[0xFF, UInt8]", "")
	s.must(s.Paste("00 01 02 6869 02 0001 0002 0a 010001610100 07 ff"))
	s.Fold("data", true)
	for path, span := range map[string][4]int{"name": {1, 3, 5, 5}, "list": {5, 6, 6, 10}, "list[1]": {8, 8, 10, 10}, "data[0]": {11, 11, 16, 16}} {
		row := s.row(path)
		want(t, path, [4]int{row.Start, row.Payload, row.Own, row.End}, span)
	}
	want(t, "the tag", s.row("data[0]").Label, "a")
	want(t, "the end of the list", s.row("$end of rest").Hex, "ff")
}

func TestALargePacketHasASmallView(t *testing.T) {
	s := editing(t, "n: UInt8\nlist: Array[VInt, SInt32]\nblob: Bytes", "")
	s.must(s.Paste("00 00 808002" + strings.Repeat("00", 4<<15+2<<20)))
	s.Reveal(5 + 4*1000)
	s.Set("list[1000]", "-1")
	s.TurnTo(s.row("list[1000]").Start)
	wantWithin(t, s.View().Hex, "00 ff ff ff ff 00")
	wantWithin(t, s.row("blob").Text, "2097152 bytes")
	if size := len(s.Handle(`{"op":"set","path":"n","text":"1"}`)); size > 16<<10 {
		t.Errorf("the view takes %d bytes", size)
	}
	_, err := s.Copy("link")
	wantRefusal(t, err, "256 KiB")
}

func TestTypingReplacesOnlyTheBytesOnShow(t *testing.T) {
	s := editing(t, "blob: Bytes", "")
	page := strings.Repeat("11", editor.PageSize)
	s.must(s.Paste("00" + page[2:] + page + "22"))
	s.TurnTo(editor.PageSize)
	s.must(s.Type("aa"))
	s.must(s.Type("aa bb"))
	s.wantHex("00" + page[2:] + "aabb22")
}

// Whatever a reader does in the form of any packet, the bytes stay a packet,
// and an edit that is accepted shows.
func TestRandomEditsOfEveryPacket(t *testing.T) {
	random, c := rand.New(rand.NewPCG(3, 4)), codec.New(deflate.Standard{})
	for _, name := range []string{"java", "openboatutils"} {
		p := resolvetest.Bundled(t, name)
		s := open(t, editor.Page{Schema: name}, "", p)
		for _, history := range p.Packets {
			packet := history.In[random.IntN(len(history.In))]
			if packet == nil {
				packet = history.Latest()
			}
			example, err := sample.Example(c, packet)
			s.must(err)
			page := pageOf(name, packet)
			page.Example = string(hex.AppendEncode(nil, example.Bytes()))
			s.must(s.Open(page, ""))
			for range 12 {
				view := s.View()
				if view.Problem != "" {
					t.Fatalf("%s in %d: %s: %s", history.Path(), packet.Version.Number, view.Link, view.Problem)
				}
				editAtRandom(s, random, view)
			}
		}
	}
}

// A panic would stop the encoder, so it must take any bytes in any layer.
func TestDamagedBytesOfEveryTypeCanBeEdited(t *testing.T) {
	definitions, err := os.ReadFile("../codec/testdata/every-type.nmp")
	if err != nil {
		t.Fatal(err)
	}
	p := resolvetest.Text(t, string(definitions))
	random, packets := rand.New(rand.NewPCG(5, 6)), sample.NewRandom(codec.New(deflate.Standard{}), 7)
	s := open(t, editor.Page{Schema: "test"}, "", p)
	for range 150 {
		packet := p.Latest().Packets[random.IntN(len(p.Latest().Packets))]
		m, err := packets.Next(packet)
		s.must(err)
		data := slices.Clone(m.Bytes())
		data[random.IntN(len(data))] ^= 1 << random.IntN(8)
		s.must(s.Open(pageOf("test", packet), "hex="+string(hex.AppendEncode(nil, data))))
		_ = s.Wrap(s.View().Layers[random.IntN(3)], []string{"", "0", "256"}[random.IntN(3)], "") // another packet has no body here
		for range 6 {
			s.Reveal(random.IntN(len(data)))
			view := s.View()
			for _, row := range view.Rows {
				if row.Start > row.Own || row.Own > row.End || row.End > view.Size {
					t.Fatalf("%x has the row %+v", data, row)
				}
			}
			if len(view.Rows) > 0 {
				switch row := view.Rows[random.IntN(len(view.Rows))]; random.IntN(5) {
				case 0:
					s.Fold(row.Path, !row.Open)
				case 1:
					s.SetPresent(row.Path, !row.Present)
				case 2:
					s.Add(row.Path)
				case 3:
					s.Remove(row.Path)
				default:
					s.Set(row.Path, "1")
				}
			}
		}
	}
}

func editAtRandom(s session, random *rand.Rand, view *editor.View) {
	row, text := view.Rows[random.IntN(len(view.Rows))], "2"
	for _, menu := range view.Menus {
		if menu.Name == row.Choices {
			text = menu.Choices[random.IntN(len(menu.Choices))].Value
		}
	}
	switch {
	case row.Optional && (!row.Present || random.IntN(3) == 0):
		s.SetPresent(row.Path, !row.Present)
		want(s.t, view.Title+" "+row.Path+" is present "+s.row(row.Path).Error, s.row(row.Path).Present, !row.Present)
	case row.Removable && random.IntN(3) == 0:
		s.Remove(row.Path)
	case row.Addable:
		s.Add(row.Path)
	case row.Control == editor.ControlSwitch:
		text = "true"
		fallthrough
	case row.Control == editor.ControlChoice:
		s.Set(row.Path, text)
		after := s.row(row.Path)
		want(s.t, view.Title+" in "+view.Place+": "+row.Path, after.Text+after.Error, text)
	case row.Control != editor.ControlNone:
		s.Set(row.Path, text)
	}
}

func TestACommentInJSONIsRefusedAsSuch(t *testing.T) {
	s := editing(t, "n: UInt8", "")
	const members = `"packet": "Test", "fields": {"n": 1}}`
	wantRefusal(t, s.Paste("// a remark\n{"+members), "invalid JSON")
	wantRefusal(t, s.Paste("{ /* a remark */ "+members), "invalid JSON")
}
