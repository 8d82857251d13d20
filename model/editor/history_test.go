package editor_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/connection"
	"mcpdoc/model/editor"
	"mcpdoc/model/resolve/resolvetest"
)

// typeKeys types a text into a field, key by key, and leaves it.
func (s session) typeKeys(path, text string) {
	for i := range len(text) {
		s.Set(path, text[:i+1])
	}
	s.Commit()
}

func TestAVectorIsRoundedOnce(t *testing.T) {
	const fields, typed = "v: LpVec3\nn: UInt8", `{"packet":"Test","fields":{"v":{"x":0.01,"y":%s,"z":0.1},"n":1}}`
	direct := editing(t, fields, "")
	direct.must(direct.Paste(fmt.Sprintf(typed, "0.4")))

	s := editing(t, fields, "")
	s.typeKeys("v.y", "400")
	s.typeKeys("v.x", "0.01")
	s.typeKeys("v.z", "0.1")
	s.typeKeys("n", "1")
	want(t, "x while it is lost", [2]string{s.row("v.x").Text, s.row("v.x").Note}, [2]string{"0.01", "rounds to 0"})
	s.typeKeys("v.y", "0.4")
	s.wantHex(direct.copied("hex"))

	s.must(s.Paste(fmt.Sprintf(typed, "400")))
	s.typeKeys("v.y", "0.4")
	s.wantHex(direct.copied("hex"))
}

func TestARoundedFloatSaysSo(t *testing.T) {
	s := editing(t, "f: Float32", "")
	s.Set("f", "16777217")
	want(t, "the note", s.row("f").Note, "rounds to 16777216")
	s.Set("f", "0.60")
	want(t, "the note of a float that reads back", s.row("f").Note, "")
}

func TestNoCopyOrLinkHoldsAStepInTyping(t *testing.T) {
	for name, typeBadly := range map[string]func(s session){
		"a number": func(s session) { s.typeKeys("id", "99999999999") },
		"a string": func(s session) { s.typeKeys("name", "abcdef") },
		"a count":  func(s session) { s.typeKeys("count", "1x") },
		"bytes": func(s session) {
			s.must(s.Type("05 00 09"))
			wantRefusal(t, s.Type("05 00 09 0"), "odd number")
		},
		"a threshold": func(s session) {
			s.must(s.TypeThreshold("1"))
			wantRefusal(t, s.TypeThreshold("1x"), "threshold")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := editing(t, "id: VInt\nname: String[4]\ncount: UInt8\nlist: Array[count, UInt8]", "")
			s.must(s.Paste("00 07 00 02 08 09"))
			s.must(s.Wrap(connection.LayerFramed, "", ""))
			const link = "hex=06000700020809&as=framed"
			typeBadly(s)
			want(t, "the address", s.View().Link, link)
			for _, format := range []string{"hex", "json", "java", "go", "link"} {
				_, err := s.Copy(format)
				wantRefusal(t, err, "mend or undo")
			}
			s.Undo()
			want(t, "the link once the text is dropped", s.copied("link"), link)
		})
	}
}

func TestHiddenValuesComeBack(t *testing.T) {
	s := editing(t, "maybe: Optional[Array[VInt, UInt8]]\naction: Action\nlit: Bool\n@ lit:\n  hot: Bool\n  @ hot:\n    heat: UInt8\nother: UInt8",
		"Action -> Enum[VInt]:\n  Stop: String\n  Go: UInt8\n")
	s.must(s.Paste("00 010107 0109 010105 00"))
	s.SetPresent("maybe", false)
	s.Set("action", "Stop")
	s.Set("action.Stop.value", "x")
	s.Set("lit", "false")
	s.Set("other", "1")
	s.wantHex("00 00 000178 00 01")
	s.SetPresent("maybe", true)
	for _, member := range []string{"Go", "Stop", "Go"} {
		s.Set("action", member)
	}
	s.Set("lit", "true")
	s.wantHex("00 010107 0109 010105 01")
	s.Set("action", "Stop")
	want(t, "the other member", s.row("action.Stop.value").Text, "x")
}

func TestAHiddenListGivesWayToATypedCount(t *testing.T) {
	s := editing(t, "size: VInt\n@ size > 0:\n  ids: Array[size, UInt8]\nother: UInt8", "")
	s.must(s.Paste("00 02 0708 00"))
	s.typeKeys("size", "0")
	s.typeKeys("other", "1")
	s.typeKeys("size", "3")
	s.wantHex("00 03 000000 01")
}

func TestWhatWasGivenFollowsItsElement(t *testing.T) {
	s := editing(t, "list: Array[VInt, Optional[UInt8]]", "")
	s.must(s.Paste("00 03 0107 0108 0109"))
	s.SetPresent("list[1]", false)
	s.typeKeys("list[2]", "x")
	s.Remove("list[0]")
	s.SetPresent("list[0]", true)
	s.wantHex("00 02 0108 0109")
	want(t, "the draft", s.row("list[1]").Text, "x")
}

func TestTypingAfterSelectingAllReplacesEveryPage(t *testing.T) {
	s := editing(t, "blob: Bytes", "")
	s.must(s.Paste(strings.Repeat("00", 398)))
	s.TurnTo(editor.PageSize)
	wantRefusal(t, s.TypeAll("0"), "odd number")
	s.must(s.TypeAll("00"))
	s.must(s.TypeAll("00 07"))
	s.wantHex("00 07")
	s.Undo()
	want(t, "the size after undoing", s.View().Size, 398)
}

func TestJSONOutlastsChoosingItsVersion(t *testing.T) {
	s := openBundled(t, editor.Page{Schema: "java"}, "")
	wantRefusal(t, s.Paste(`{"id":35,"fields":{"id":"200"}}`), "choose the version")
	s.must(s.Filter("763", "play", "client"))
	s.wantHex("23 00000000000000c8")
}

func TestInputPastALimitIsRefused(t *testing.T) {
	s := openBundled(t, stepHeight, "")
	wantRefusal(t, s.Open(stepHeight, "hex="+strings.Repeat("00", 256<<10+1)), "256 KiB")
	wantRefusal(t, s.Open(stepHeight, "hex="+strings.Repeat("z", 4<<20)), "256 KiB")
	wantRefusal(t, s.Paste(`{"fields":`+strings.Repeat("[", 1<<20)), "deeper than the limit")
	wantRefusal(t, s.Paste(`{"fields":`+strings.Repeat(" ", 20<<20)), "20 MiB")
	wantWithin(t, s.Handle(strings.Repeat(" ", 40<<20+1)), "40 MiB")
	s.wantHex("00013fa00000")
}

func TestUndoAndRedoRetraceRandomEdits(t *testing.T) {
	random, c := rand.New(rand.NewPCG(8, 9)), codec.New(deflate.Standard{})
	p := resolvetest.Bundled(t, "java")
	s := open(t, editor.Page{Schema: "java"}, "", p)
	for _, packet := range p.Latest().Packets {
		example, err := sample.Example(c, packet)
		s.must(err)
		s.must(s.Open(pageOf("java", packet), fmt.Sprintf("hex=%x", example.Bytes())))
		first := s.View().Link
		for range 6 {
			before := s.View().Link
			editAtRandom(s, random, s.View())
			s.Commit()
			if after := s.View().Link; after != before {
				s.Undo()
				want(t, packet.Name+" undone", s.View().Link, before)
				s.Redo()
				want(t, packet.Name+" redone", s.View().Link, after)
			}
		}
		for s.View().CanUndo {
			s.Undo()
		}
		want(t, packet.Name+" with all undone", s.View().Link, first)
	}
}
