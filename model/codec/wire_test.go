package codec_test

import (
	"strings"
	"testing"

	"mcpdoc/model/codec"
)

func TestValuesBothWays(t *testing.T) {
	for _, c := range []struct{ of, bytes, value string }{
		{"VInt", "ffffffff0f", `-1`},
		{"VInt", "8080808008", `-2147483648`},
		{"VInt", "ffffffff07", `2147483647`},
		{"VLong", "8080808010", `"4294967296"`},
		{"VLong", "ffffffffffffffffff01", `"-1"`},
		{"SInt8", "80", `-128`},
		{"UInt32", "ffffffff", `4294967295`},
		{"SInt64", "0020000000000001", `"9007199254740993"`},
		{"UInt64", "ffffffffffffffff", `"18446744073709551615"`},
		{"Float32", "3f19999a", `0.6`},
		{"Float32", "80000000", `-0.0`},
		{"Float32", "7f7fffff", `3.4028235e+38`},
		{"Float32", "7fc00000", `"NaN"`},
		{"Float64", "fff0000000000000", `"-Infinity"`},
		{"Float64", "bfa47ae140000000", `-0.03999999910593033`},
		{"Float64", "bfa47ae147ae147b", `-0.04`},
		{"UUID", "069a79f444e94726a5befca90e38aaf5", `"069a79f4-44e9-4726-a5be-fca90e38aaf5"`},
		{"String", "06c3a9f09f9880", `"é😀"`},
		{"String", "c801" + strings.Repeat("61", 200), `"` + strings.Repeat("a", 200) + `"`},
		{"String[16]", "20" + strings.Repeat("f09f9880", 8), `"` + strings.Repeat("😀", 8) + `"`},
		{"String", "08 1b 0a 22 c29b e280a8", `"\u001b\n\"\u009b\u2028"`},
		{"JavaUTF", "0008 c080 eda0bdedb880", `"\u0000😀"`},
		{"Bytes", "0a1b", `"0a1b"`},
		{"Bytes[UInt16]", "00010a", `"0a"`},
		{"LpVec3", "00", `{"x":0,"y":0,"z":0}`},
		{"Optional[UInt8]", "00", `null`},
		{"Optional[UInt8]", "0107", `7`},
		{"Array[2, Color]", "c8 07", `["Blue",7]`},
		{"Array[Bool]", "0100", `[true,false]`},
		{"Array[VInt, Empty]", "03", `[{},{},{}]`},
		{"Sized[VInt, Array[UInt8]]", "020102", `[1,2]`},
		{"Until[0xFF, UInt8]", "0102ff", `[1,2]`},
		{"Chained[Entry]", "8100 820105 0300", `[{"key":"01","value":null},{"key":"02","value":5},{"key":"03","value":null}]`},
		{"Forest", "02 00 0100", `[[],[[]]]`},
		{"Shape", "01", `"Dot"`},
		{"Shape", "00 02 01 020101", `{"Group":{"value":["Dot",{"Circle":{"filled":true,"color":"Green"}}]}}`},
		{"Tag[Shape, SInt16]", "0002", `"Circle"`},
		{"Word", "0007436f6e6e656374 000161", `{"Connect":{"value":"a"}}`},
		{"Mood", "03736164", `"Sad"`},
		{"Mood", "036d6164", `"mad"`},
		{"Options", "00", `[]`},
		{"Options", "c1", `["Bold","Last",64]`},
		{"Header", "ff1d", `{"offset":-2,"size":3,"urgent":true,"kind":"Two"}`},

		// The value alone would not give these bytes back.
		{"VInt", "8100", `{"value":1,"$raw":"8100"}`},
		{"VInt", "ffffffff7f", `{"value":-1,"$raw":"ffffffff7f"}`},
		{"Bool", "02", `{"value":true,"$raw":"02"}`},
		{"Float32", "ffc00001", `{"value":"NaN","$raw":"ffc00001"}`},
		{"String", "810061", `{"value":"a","$raw":"810061"}`},
		{"String", "0261ff", `{"value":"a�","$raw":"0261ff"}`},
		{"JavaUTF", "0003eda0bd", `{"value":"�","$raw":"0003eda0bd"}`},
		{"Mood", "03536164", `{"value":"Sad","$raw":"03536164"}`},
		{"Array[VInt, VInt]", "8100 8100", `{"value":[1],"$raw":"81008100"}`},
		{"Array[VInt, VInt]", "01 8100", `[{"value":1,"$raw":"8100"}]`},
		{"Optional[VInt]", "01 8100", `{"value":1,"$raw":"018100"}`},
		{"Optional[NBT]", "01 00", `{"value":null,"$raw":"0100"}`},
		{"Chained[Bool]", "82 00", `[{"value":true,"$raw":"02"},false]`},
		{"Array[VInt, Chained[UInt8]]", "8100 8102", `{"value":[[1,2]],"$raw":"81008102"}`},
	} {
		bothWays(t, layoutOf(t, "v: "+c.of), c.bytes, `{"v":`+c.value+"}")
	}
}

func TestPackedVelocity(t *testing.T) {
	p := layoutOf(t, "v: LpVec3")
	bothWays(t, p, "f1ff0000ffff", `{"v":{"x":1,"y":0,"z":-1}}`)
	bothWays(t, p, "f6ff0000ffff02", `{"v":{"x":10,"y":0,"z":-10}}`)
	// The game would have written the single byte 0.
	bothWays(t, p, "faff7ffefffd", `{"v":{"value":{"x":0,"y":0,"z":0},"$raw":"faff7ffefffd"}}`)
}

func TestConditions(t *testing.T) {
	for _, c := range []struct {
		fields, condition, bytes string
		holds                    bool
	}{
		{"a: SInt8", "a < 0", "ff", true},
		{"a: SInt8", "a >= 0", "ff", false},
		{"a: SInt8", "a <= 3 and a != 2", "03", true},
		{"a: SInt8", "a > 3 or a in {1, 2}", "03", false},
		{"a: UInt64", "a > 5", "ffffffffffffffff", true},
		{"a: Options", "a & Last", "80", true},
		{"a: Options", "a & 3 == 3", "81", false},
		{"a: Header", "a.kind == Two and a.urgent", "0005", true},
		{"a: String", `a == "é"`, "02c3a9", true},
		{"a: JavaUTF", `a == "😀"`, "0006eda0bdedb880", true},
		{"a: Mood", "a == Sad", "03736164", true},
		{"a: Bool; @ a:;   b: VInt", "not b", "00", true},
	} {
		p, m := layoutOf(t, c.fields+"; @ "+c.condition+":;   yes: UInt8; @ else:;   no: UInt8"), newMessage()
		checkBytes(t, m, codec.ScopeOf(p), unhex(t, c.bytes+"01"))
		if m.Fields().Child("yes").Bool() != c.holds || m.Fields().Child("no").Bool() == c.holds {
			t.Errorf("under %s, %s gives %s", c.condition, c.bytes, m.AppendJSON(nil))
		}
	}
}

func TestDecodingErrors(t *testing.T) {
	for _, c := range []struct{ fields, bytes, message, read string }{
		{"v: VInt", "808080808001", "v at offset 0: a variable-length integer of 32 bits takes at most 5 bytes, but this one goes on", `{}`},
		{"v: VInt", "80", "v at offset 0: 2 bytes needed, 1 left", `{}`},
		{"brand: String", "76616e696c6c61", "brand at offset 0: 118 bytes needed, 6 left", `{}`},
		{"v: String[16]", "24" + strings.Repeat("f09f9880", 9), "v at offset 0: expected at most 16 UTF-16 units, found 18", `{}`},
		{"v: String", "ffffffff0f", "v at offset 0: expected a length, found -1", `{}`},
		{"v: UInt8", "0102", "at offset 1: 1 byte left over after the last field", `{"v":1}`},
		{"a: Bool; v: Optional[SInt32]", "01 01 0000", "v at offset 2: 4 bytes needed, 2 left", `{"a":true}`},
		{"v: ConstrainU[VInt, 9]", "0a", "v at offset 0: expected an integer from 0 to 9, found 10", `{}`},
		{"v: Array[ConstrainU[VInt, 2], Bool]", "03000000", "v at offset 0: expected from 0 to 2 elements, found a count of 3", `{}`},
		{"v: Array[VInt, UInt8]", "80a8d6b907 00", "v at offset 0: 2000000000 elements claimed, but only 1 byte left", `{}`},
		{"n: VInt; v: Bytes[n - 1]", "00", "v at offset 1: the length n - 1 is out of range, as n is 0", `{"n":0}`},
		{"v: Array[2, Shape]", "01 0201", "v[1].Circle.color at offset 3: 1 byte needed, 0 left", `{"v":["Dot",{"Circle":{"filled":true}}]}`},
		{"v: Shape", "09", "v at offset 0: Shape has no member with the tag 9", `{}`},
		{"n: VInt; v: Body[Shape, n]", "09", "v at offset 1: Shape has no member with the tag 9", `{"n":9}`},
		{"v: Word", "000178", `v at offset 0: Word has no member with the tag "x"`, `{}`},
		{"v: Sized[VInt, UInt8]; w: Bytes", "02010203", "v at offset 2: 1 byte left over after the value", `{"v":1}`},
		{"v: Sized[VInt, UInt16]; w: Bytes", "010102", "v at offset 1: 2 bytes needed, 1 left", `{}`},
		{"v: Until[0xFF, UInt8]", "01", "v at offset 1: expected an element or the end mark 0xFF, but no bytes are left", `{"v":[1]}`},
		{"v: Chained[UInt8]", "81", "v[1] at offset 1: 1 byte needed, 0 left", `{"v":[1]}`},
		{"v: NBT", "0a 010001610163", "v at offset 6: expected an NBT tag type from 0 to 12, found 99", `{"v":"{a:1b}"}`},
		{"v: NBT", "09 00 00000001", "v at offset 0: an NBT list of 1 element has no element type", `{}`},
		{"v: GzipNBT", "000100", "v at offset 0: cannot inflate the NBT: unexpected EOF", `{}`},
	} {
		p, m := layoutOf(t, c.fields), newMessage()
		refused(t, m.Decode(codec.ScopeOf(p), unhex(t, c.bytes)), c.message)
		if read := string(m.AppendFields(nil)); read != c.read {
			t.Errorf("%s: read %s, want %s", c.message, read, c.read)
		}
		checkBytes(t, m, codec.ScopeOf(p), unhex(t, c.bytes))
	}
}
