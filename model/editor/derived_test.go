package editor_test

import (
	"testing"

	"mcpdoc/model/editor"
)

func TestConstantsAndLengthsAreShownAndFollow(t *testing.T) {
	s := editing(t, "length: Length[UInt8]\nmagic: Const[UInt8, 7]\ntext: CString\nlater: Trailing[UInt8]", "")
	s.Set("text", "hi")
	s.SetPresent("later", true)
	s.wantHex("00 05 07 686900 00")
	want(t, "the length", s.row("length").Text, "5")
	want(t, "its control", s.row("length").Control, editor.ControlNone)
	want(t, "the constant's control", s.row("magic").Control, editor.ControlNone)
}

func TestAListFollowsTheFieldsThatCountIt(t *testing.T) {
	s := editing(t, "w: UInt8\nh: UInt8\ncells: Array[w * h, UInt8]\nmask: Bytes[(len(cells) + 7) / 8]", "")
	s.Set("w", "1")
	s.Set("h", "2")
	s.Set("cells[1]", "9")
	s.Set("w", "2")
	s.wantHex("00 02 02 00090000 00")
	want(t, "it can grow by itself", s.row("cells").Addable, false)
	s.Set("mask", "0102")
	wantWithin(t, s.row("mask").Error, "expected 1 byte")
}

func TestSeparatedListsBitSetsAndCatchAlls(t *testing.T) {
	s := editing(t, "names: Separated[\",\", String]\nkeys: Keys\nkind: Kind",
		"Keys -> Flags[VarBits]:\n  Up, {7} Far\nKind -> Enum[UInt8]:\n  Ping\n  {else} Other: UInt8\n")
	s.must(s.Paste("00 00 02 00"))
	s.Add("names")
	s.Add("names")
	s.Set("names[1]", "b")
	s.Set("keys", s.row("keys").Text+",Far")
	s.Set("kind", "Other")
	s.wantHex("00 03 612c62 8201 0100")
	s.Set("kind.Other.$tag", "9")
	s.Remove("names[0]")
	s.wantHex("00 01 62 8201 0900")
	s.Set("kind.Other.$tag", "0")
	wantWithin(t, s.row("kind.Other.$tag").Error, "the tag of Ping")
}

func TestTrailingFieldsArePresentUpToSomePoint(t *testing.T) {
	s := editing(t, "a: Trailing[UInt8]\nb: Trailing[UInt16]\nc: Trailing[UInt8]", "")
	s.must(s.Paste("00"))
	s.SetPresent("b", true)
	s.wantHex("00 00 0000")
	s.SetPresent("a", false)
	s.wantHex("00")
}
