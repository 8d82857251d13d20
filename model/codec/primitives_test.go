package codec_test

import (
	"testing"

	"mcpdoc/model/codec"
	"mcpdoc/model/resolve/resolvetest"
)

func TestNumbersAndTextsByTheirParameters(t *testing.T) {
	for _, c := range []struct{ of, bytes, value string }{
		{"SInt16LE", "feff", `-2`},
		{"SInt24", "800000", `-8388608`},
		{"UInt24LE", "010203", `197121`},
		{"Float32LE", "0000a03f", `1.25`},
		{"UVInt", "ffffffff0f", `4294967295`},
		{"UVLong", "ffffffffffffffffff01", `"18446744073709551615"`},
		{"ZigZag32", "03", `-2`},
		{"ZigZag32", "feffffff0f", `2147483647`},
		{"ZigZag64", "ffffffffffffffffff01", `"-9223372036854775808"`},
		{"Integer[56, signed, little]", "feffffffffffff", `"-2"`},
		{"Integer[21, unsigned, varint]", "ffff7f", `2097151`},
		{"UUIDLE", "7766554433221100 ffeeddccbbaa9988", `"00112233-4455-6677-8899-aabbccddeeff"`},
		{"CString", "c3a900", `"é"`},
		{"Chars[UInt16, UTF16BE]", "0003 00e9 d83dde00", `"é😀"`},
		{"Chars[Until[0x00], UTF16LE]", "6100 0001 0000", `"aĀ"`},
		{"Chars[UTF16LE]", "00d8", `{"value":"�","$raw":"00d8"}`},
		{"Chars[Until[0x0A], Latin1]", "e9ff0a", `"éÿ"`},
		{"Chars[4, UTF8]", "68690000", `"hi"`},
		{"Chars[2, UTF8]", "6869", `"hi"`},
		{"Chars[4, UTF8]", "68690001", `{"value":"hi","$raw":"68690001"}`},
		{"Sized[UInt8, Chars[UTF16BE]]", "02 0061", `"a"`},
		{"Bytes[Until[0xFF]]", "0102ff", `"0102"`},
		{`Separated[",", String]`, "04 612c2c62", `["a","","b"]`},
		{`Separated[",", String]`, "00", `[]`},
		{`Separated[", ", CString]`, "612c206200", `["a","b"]`},
		{`Separated["\x00", Chars[UInt16, UTF16BE]]`, "0003 0100 0000 0061", `["Ā","a"]`},
		{`Separated[",", Chars[UTF8]]`, "ff2c61", `{"value":["�","a"],"$raw":"ff2c61"}`},
		{"Keys", "82 8080808080808080 42", `["Down","Far",69]`},
		{"Keys", "8000", `{"value":[],"$raw":"8000"}`},
		{"Request", "07 6162", `{"Other":{"$tag":7,"rest":"6162"}}`},
		{"Request", "8700", `{"Other":{"$tag":{"value":7,"$raw":"8700"},"rest":""}}`},
		{"Request", "00", `"Ping"`},
		{"Tag[Request]", "07", `7`},
		{"Subchannel", "7800", `{"Unknown":{"$tag":"x"}}`},
	} {
		bothWays(t, layoutOf(t, "v: "+c.of), c.bytes, `{"v":`+c.value+"}")
	}
}

func TestValuesThatFollowFromOthers(t *testing.T) {
	for _, c := range []struct{ fields, bytes, whole, least string }{
		{`a: Const[UInt16, 0xFEFD]; b: Const[CString, "ok"]; c: Const[Bytes[2], "00 FF"]; d: Const[Bool, true]`,
			"fefd 6f6b00 00ff 01", `{"a":65277,"b":"ok","c":"00ff","d":true}`, `{}`},
		{"a: Length[SInt32LE]; b: Length[VInt]; c: CString", "04000000 03 686900", `{"a":4,"b":3,"c":"hi"}`, `{"c":"hi"}`},
		{"a: Length[VInt]; b: UInt8", "8100 07", `{"a":{"value":1,"$raw":"8100"},"b":7}`, ""},
		{"a: Sized[UInt8, Length[UInt8]]; b: UInt8", "01 00 07", `{"a":0,"b":7}`, `{"b":7}`},
		{"a: Trailing[UInt8]; b: Trailing[UInt8]", "01", `{"a":1,"b":null}`, `{"a":1}`},
		{"a: Sized[UInt8, Trailing[UInt8]]; b: UInt8", "00 07", `{"a":null,"b":7}`, `{"b":7}`},
		{"n: UInt8; a: Bytes[n * 2 + 1]", "01 aabbcc", `{"n":1,"a":"aabbcc"}`, `{"a":"aabbcc"}`},
		{"n: UInt8; a: Chars[n, UTF16BE]", "01 0061", `{"n":1,"a":"a"}`, `{"a":"a"}`},
		{"w: UInt8; h: UInt8; a: Array[w * h, UInt8]", "01 02 0708", `{"w":1,"h":2,"a":[7,8]}`, ""},
		{"n: UInt8; a: Bytes[(n + 7) / 8]", "09 aabb", `{"n":9,"a":"aabb"}`, ""},
		{"a: Array[VInt, UInt8]; b: Array[len(a), Bool]; @ len(b) > 1:;   c: UInt8", "02 0708 0100 09", `{"a":[7,8],"b":[true,false],"c":9}`, ""},
		{"k: Keys; @ k & Far:;   a: UInt8; @ k & Up:;   b: UInt8", "808080808080808080 02 07", `{"k":["Far"],"a":7}`, ""},
		{"t: Tag[Request]; b: Body[Request, t]", "07 aa", `{"t":7,"b":{"rest":"aa"}}`, ""},
	} {
		p := layoutOf(t, c.fields)
		bothWays(t, p, c.bytes, c.whole)
		if c.least != "" {
			encodes(t, p, c.least, c.bytes)
		}
	}
}

func TestBytesThatContradictTheLayout(t *testing.T) {
	for _, c := range []struct{ fields, bytes, want string }{
		{"a: Const[UInt16, 0xFEFD]", "fefe", "a at offset 0: expected the constant 0xFEFD, found 0xFEFE"},
		{`a: Const[CString, "ok"]`, "6e6f00", `a at offset 0: expected the constant "ok", found "no"`},
		{"a: Length[UInt8]; b: Bytes", "03 aa", "a at offset 0: the length is 3, but there is 1 byte after it"},
		{"a: CString", "6869", "a at offset 0: expected the end mark 0x00, but the bytes end first"},
		{"a: Chars[UTF16BE]", "006100", "at offset 2: 1 byte left over after the last field"},
		{"a: Keys", "8080", "a at offset 0: 3 bytes needed, 2 left"},
		{"w: UInt64; h: UInt64; a: Bytes[w * h]", "0000000100000000 0000000100000000", "a at offset 16: 4611686018427387903 bytes needed, 0 left"},
		{"w: UInt8; h: UInt8; a: Bytes[w - h]", "0102", "a at offset 2: the length w - h is out of range, as w is 1 and h is 2"},
	} {
		p := layoutOf(t, c.fields)
		refused(t, newMessage().Decode(codec.ScopeOf(p), unhex(t, c.bytes)), c.want)
	}
}

func TestValuesThatWouldBeReadAsOthers(t *testing.T) {
	for _, c := range []struct{ fields, json, want string }{
		{"a: Const[SInt8, -1]", `{"a":1}`, "a: expected the constant -1, found 1"},
		{"a: Length[UInt8]; b: UInt16", `{"a":1,"b":0}`, "a: the length is 1, but there are 2 bytes after it"},
		{"a: Length[ConstrainU[UInt8, 1]]; b: UInt16", `{"b":0}`, "a: there are 2 bytes after this length, whose range is 0 to 1"},
		{"a: CString", `{"a":"a\u0000b"}`, "a: the value holds 0x00, which would end it early"},
		{"a: Bytes[Until[0xFF]]", `{"a":"01ff"}`, "a: the value holds 0xFF, which would end it early"},
		{"a: Chars[2, UTF8]", `{"a":"aé"}`, "a: expected at most 2 bytes, found 3"},
		{"a: Chars[Latin1]", `{"a":"氷"}`, "a: Latin-1 has no '氷'"},
		{`a: Separated[",", String]`, `{"a":["x,y"]}`, `a: "x,y" would be cut at the separator ","`},
		{`a: Separated["--", String]`, `{"a":["x-","y"]}`, `a: "x-" would be cut at the separator "--"`},
		{`a: Separated[",", String]`, `{"a":[""]}`, "a: one empty string would be read as an empty list"},
		{"a: Trailing[UInt8]; b: Trailing[UInt8]", `{"b":1}`, "a: this value is absent only where no bytes are left, so what follows it would be read as part of it"},
		{"n: UInt8; a: Bytes[n * 2]", `{"a":"aa"}`, "a: n * 2 cannot be 1 byte"},
		{"w: UInt8; h: UInt8; a: Bytes[w * h]", `{"w":2,"h":2,"a":"aa"}`, "a: expected 4 bytes, as w is 2 and h is 2, found 1"},
		{"w: UInt8; h: UInt8; a: Bytes[w * h]", `{"w":1,"a":"aa"}`, "h: the field is missing, and cannot be worked out from w * h"},
		{"a: Request", `{"a":{"Other":{"$tag":0,"rest":""}}}`, "a.Other.$tag: this is the tag of Ping"},
		{"a: Request", `{"a":7}`, `a: Request has no member 7; for another tag, write {"Other":{"$tag":7}}`},
		{"a: Tag[Request]", `{"a":"Other"}`, "a: Other stands for every other tag; give the tag itself"},
	} {
		refused(t, newMessage().SetFields(layoutOf(t, c.fields), c.json), c.want)
	}
}

func TestANestedPacketCannotSwallowWhatFollows(t *testing.T) {
	const open = `{"packet":"Open","fields":{"data":"aa"}}`
	const swallows = ".fields.data: this value takes all the bytes that are left, so what follows it would be read as part of it"
	for _, c := range []struct{ fields, json, refusedAt string }{
		{"all: Array[Packet[Server]]", `{"all":[` + open + `,` + open + `]}`, "all[0]"},
		{"all: Array[Packet[Server]]", `{"all":[{"packet":"Closed"},` + open + `]}`, ""},
		{"all: Array[Sized[VInt, Packet[Server]]]", `{"all":[` + open + `,` + open + `]}`, ""},
		{"one: Packet[Server]\n  rest: Bytes", `{"one":` + open + `,"rest":"bb"}`, "one"},
		{"one: Packet[Server]\n  rest: Bytes", `{"one":` + open + `,"rest":""}`, ""},
	} {
		p := resolvetest.Text(t, "Outer(1, 0) -> Client:\n  "+c.fields+"\nOpen(1, 0) -> Server:\n  data: Bytes\nClosed(1, 1) -> Server: None\n")
		err := newMessage().SetFields(p.Latest().Packets[0], c.json)
		if c.refusedAt != "" {
			refused(t, err, c.refusedAt+swallows)
		} else if err != nil {
			t.Errorf("%s: %v", c.json, err)
		}
	}
}

func TestUnsignedNumbersCompareByTheirValues(t *testing.T) {
	const one, top, minusOne = "0000000000000001", "ff00000000000000", "ffffffffffffffff"
	for _, c := range []struct {
		fields, condition, bytes string
		holds                    bool
	}{
		{"v: UInt64", "v < 0x8000000000000000", one, true},
		{"v: UInt64", "v < 0x8000000000000000", top, false},
		{"v: UInt64", "v & 0xFF00000000000000 > 5", top, true},
		{"v: UInt64", "v >= 0xFF00000000000001", top, false},
		{"v: UInt64; s: SInt64", "v > s", one + minusOne, true},
		{"v: UInt64; s: SInt64", "s < v", top + minusOne, true},
		{"v: UInt64; s: SInt64", "v == s", minusOne + minusOne, false},
		{"v: UInt64", "v == 0xFFFFFFFFFFFFFFFF", minusOne, true},
	} {
		p, bytes := layoutOf(t, c.fields+"; @ "+c.condition+":;   then: UInt8"), c.bytes
		if c.holds {
			bytes += "07"
		}
		if err := newMessage().Decode(codec.ScopeOf(p), unhex(t, bytes)); err != nil {
			t.Errorf("%s on %s: %v", c.condition, c.bytes, err)
		}
	}
}
