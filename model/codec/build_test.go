package codec_test

import (
	"fmt"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/resolve/resolvetest"
)

func TestOtherSpellingsEncode(t *testing.T) {
	for _, c := range []struct{ of, value, bytes string }{
		{"SInt64", `9007199254740993`, "0020000000000001"},
		{"UInt8", `"0x1F"`, "1f"},
		{"SInt8", `-2.0`, "fe"},
		{"Float32", `"1.25"`, "3fa00000"},
		{"UUID", `"069A79F444E94726A5BEFCA90E38AAF5"`, "069a79f444e94726a5befca90e38aaf5"},
		{"String", `"\u00e9\ud83d\ude00"`, "06c3a9f09f9880"},
		{"Bytes", `"0A 1B"`, "0a1b"},
		{"Color", `200`, "c8"},
		{"Shape", `{"Dot":{}}`, "01"},
		{"Mood", `"sad"`, "03736164"},
		{"Options", `129`, "81"},
		{"NBT", `""`, "00"},
		{"Array[VInt, Float32]", `{"$raw":"81003f800000","value":[1.0]}`, "81003f800000"},
	} {
		encodes(t, layoutOf(t, "v: "+c.of), `{"v":`+c.value+"}", c.bytes)
	}
}

func TestCountsAreDerived(t *testing.T) {
	for _, c := range []struct{ fields, json, bytes string }{
		{"n: VInt; v: Array[n, UInt8]", `{"v":[7,8]}`, "020708"},
		{"n: VInt; v: Bytes[n - 1]", `{"v":"07"}`, "0207"},
		{"n: SInt8; v: Bytes[n + 1]", `{"v":""}`, "ff"},
		{"n: VInt; v: Sized[n, String]", `{"v":"ab"}`, "03026162"},
		{"n: VInt; v: Optional[Bytes[n]]", `{}`, "0000"},
		{"h: UInt8; w: UInt8; v: Array[h, Array[w, UInt8]]", `{"v":[[1,2,3],[4,5,6]]}`, "0203010203040506"},
		{"h: Header; v: Bytes[h.size]", `{"h":{"offset":0,"urgent":false,"kind":"One"},"v":"0708"}`, "00100708"},
		{"n: VInt; v: Row[n, 1]", `{"v":{"cells":[7],"weight":2}}`, "010702"},
		{"n: VInt; @ n > 0:;   v: Bytes[n]", `{"v":"07"}`, "0107"},
		{"n: VInt; @ n > 0:;   v: Bytes[n]", `{}`, "00"},
		{"n: VInt; @ n == 0:;   tag: String; @ else:;   v: Array[n - 1, VInt]", `{"v":[]}`, "01"},
		{"n: VInt; @ n == 0:;   tag: String; @ else:;   v: Array[n - 1, VInt]", `{"tag":"a"}`, "000161"},
	} {
		encodes(t, layoutOf(t, c.fields), c.json, c.bytes)
	}
}

// A search of the keys for each field would keep this from ending.
func TestManyFields(t *testing.T) {
	const pairs = 10_000
	var fields, given []string
	for i := range pairs {
		fields = append(fields, fmt.Sprintf("f%d: UInt8; o%[1]d: Optional[VInt]", i))
		given = append(given, fmt.Sprintf(`"f%d":7`, pairs-1-i))
	}
	p, json := layoutOf(t, strings.Join(fields, "; ")), "{"+strings.Join(given, ",")
	encodes(t, p, json+"}", strings.Repeat("0700", pairs))
	refused(t, newMessage().SetFields(p, json+`,"f3":8}`), "the field f3 is given twice")
}

func TestEncodingErrors(t *testing.T) {
	for _, c := range []struct{ fields, json, message string }{
		{"v: UInt8", `{"v":256}`, "v: expected an integer from 0 to 255, found 256"},
		{"v: VInt", `{"v":1.5}`, "v: expected an integer from -2147483648 to 2147483647, found 1.5"},
		{"v: UInt64", `{"v":"-1"}`, `v: expected an integer from 0 to 18446744073709551615, found "-1"`},
		{"v: SInt64", `{"v":9223372036854775808}`, "v: expected an integer from -9223372036854775808 to 9223372036854775807, found 9223372036854775808"},
		{"v: Float32", `{"v":1e39}`, "v: 1e39 is too large for a float of 32 bits"},
		{"v: Float32", `{"v":null}`, `v: expected a number, "NaN", "Infinity" or "-Infinity", found null`},
		{"v: Bool", `{"v":1}`, "v: expected true or false, found 1"},
		{"v: UUID", `{"v":"abcd"}`, `v: expected a UUID of 32 hex digits, found "abcd"`},
		{"v: String[16]", `{"v":"` + strings.Repeat("😀", 9) + `"}`, "v: expected at most 16 UTF-16 units, found 18"},
		{"v: JavaUTF", `{"v":"` + strings.Repeat("é", 40000) + `"}`, "v: expected at most 65535 bytes, found 80000"},
		{"v: Bytes", `{"v":"abc"}`, `v: expected two hex digits for each byte, found "abc"`},
		{"v: Bytes[2]", `{"v":"ab"}`, "v: expected 2 bytes, found 1"},
		{"v: Bytes[SInt8]", `{"v":"` + strings.Repeat("00", 128) + `"}`, "v: expected at most 127 bytes, found 128"},
		{"v: LpVec3", `{"v":{"x":0,"y":"NaN","z":0}}`, `v.y: expected a number within ±17179869183, found "NaN"`},
		{"v: Header", `{"v":{"offset":256,"size":0,"urgent":true,"kind":"One"}}`, "v.offset: expected an integer from -256 to 255, found 256"},
		{"v: Color", `{"v":"Pink"}`, `v: Color has no member "Pink"; expected one of Red, Green, Blue`},
		{"v: Shape", `{"v":9}`, `v: Shape has no member 9; expected one of Group, Dot, Circle`},
		{"v: Shape", `{"v":"Circle"}`, "v.Circle.filled: the field is missing; expected Bool"},
		{"v: Shape", `{"v":{"Dot":{"r":1}}}`, `v: unknown field "r"; there are none`},
		{"v: Options", `{"v":["Bold",256]}`, "v: expected an integer from 0 to 255, found 256"},
		{"height: UInt8", `{"hight":1}`, `unknown field "hight"; expected height`},
		{"v: UInt8", `{"v":1,"v":2}`, "the field v is given twice"},
		{"a: Bool; @ a:;   b: Bool", `{"a":false,"b":true}`, "the field b is on the wire only when a"},
		{"n: VInt; v: Array[n - 1, Bool]", `{"n":1,"v":[true]}`, "v: with 1 element, n must be 2, but it is 1"},
		{"n: VInt; v: Sized[n, UInt16]", `{"n":1,"v":1}`, "v: with 2 bytes, n must be 2, but it is 1"},
		{"n: VInt; v: Array[2, Bytes[n]]", `{"v":["01","0102"]}`, "v[1]: with 2 bytes, n must be 2, but it is 1"},
		{"n: ConstrainU[VInt, 1]; v: Bytes[n]", `{"v":"0102"}`, "v: with 2 bytes, n must be 2, but its range is 0 to 1"},
		{"n: VInt; @ n > 1:;   v: Bytes[n]", `{"v":"01"}`, "the count in n > 1 does not follow from these fields; give it"},
		{"v: Until[0xFF, UInt8]", `{"v":[1,255]}`, "v[1]: an element cannot start with 0xFF, which ends the list"},
		{"v: Chained[UInt8]", `{"v":[128]}`, "v[0]: an element cannot start with 0x80, whose top bit says that another follows"},
		{"v: Chained[UInt8]", `{"v":[]}`, "v: expected at least 1 element, found 0"},
		{"v: VInt", `{"v":{"value":2,"$raw":"8100"}}`, "v: cannot use $raw: it is not the bytes of this value; to change the value, give it alone"},
		{"v: VInt", `{"v":{"value":1,"$raw":"0100"}}`, "v: cannot use $raw: 1 byte left over after the value; to change the value, give it alone"},
		{"v: VInt", `{"v":1,}`, `invalid JSON: expected a key in double quotes, found "}" at offset 7`},
	} {
		m := newMessage()
		refused(t, m.SetFields(layoutOf(t, c.fields), c.json), c.message)
		if len(m.Bytes()) > 0 || len(m.AppendAfresh(nil)) > 0 {
			t.Errorf("%s left bytes behind", c.message)
		}
	}
}

func TestEncodingErrorsPointIntoTheJSON(t *testing.T) {
	p := layoutOf(t, "v: Until[0xFF, UInt8]")
	for _, wrong := range []string{"255", "256"} {
		text := `{"v": [1, ` + wrong + `]}`
		if got := asError(t, newMessage().SetFields(p, text)); !got.InJSON || got.Offset != strings.Index(text, wrong) {
			t.Errorf("%s: %+v", text, *got)
		}
	}
}

func TestPacketObjects(t *testing.T) {
	protocol := resolvetest.Text(t, "Ping(1, 5) -> Client:\n  !alias keep_alive\n  (2) !was Poke\n  time: UInt8\n    (2) !was when\n")
	scope := codec.ScopeOf(protocol.Versions[0].Packets[0])
	for text, want := range map[string]string{
		`{"packet":"Poke","id":5,"fields":{"when":1}}`:            "",
		`{"fields":{"time":1},"packet":"Ping"}`:                   "",
		`{"packet":"clientbound/keep-alive","fields":{"when":1}}`: "",
		`{"id":"0x05","fields":{"when":1}}`:                       "",
		`{"packet":"Poke","id":6,"fields":{"when":1}}`:            "the ID of Poke in version 1 is 5, not 6",
		`{"id":6}`:                      "version 1 has no clientbound packet with the ID 0x06 (6)",
		`{"packet":"serverbound/ping"}`: `version 1 has no clientbound packet "serverbound/ping"`,
		`{"fields":{}}`:                 `expected the name of a packet as "packet", found nothing`,
		`{"packet":"Poke","when":1}`:    `unknown key "when"; expected one of packet, id, fields`,
		`{"packet":"Poke","fields":{"when":1,"time":1}}`:                  "the field when is given twice",
		`{"error":"oops","offset":2,"packet":"Poke","fields":{"when":1}}`: `this is a packet that failed to decode: "oops"`,
	} {
		m := newMessage()
		if err := m.SetJSON(scope, text); want != "" {
			refused(t, err, want)
		} else if got := string(m.AppendJSON(nil)); got != `{"packet":"Poke","id":5,"fields":{"when":1}}` {
			t.Errorf("%s gives %s", text, got)
		}
	}
	checkBytes(t, newMessage(), scope, unhex(t, "8500 01"))
}

func TestFillCompletesAForm(t *testing.T) {
	for _, c := range []struct{ fields, given, want string }{
		{"a: Bool; @ a:;   b: VInt;     !default 7", `{"a":true}`, `{"a":true,"b":7}`},
		{"a: Bool; @ a:;   b: VInt", `{"a":false,"b":7}`, `{"a":false}`},
		{"n: VInt; v: Array[n, Color]", `{"n":1,"v":["Blue",null]}`, `{"n":2,"v":["Blue","Red"]}`},
		{"n: VInt; v: Array[n, Bool]", `{"n":2}`, `{"n":2,"v":[false,false]}`},
		{"n: VInt; v: Sized[n, String]", `{"n":{"value":1,"$raw":"8100"},"v":"ab"}`, `{"n":3,"v":"ab"}`},
		{"v: Shape", `{"v":"Circle"}`, `{"v":{"Circle":{"filled":false}}}`},
		{"v: VInt", `{"v":{"value":2,"$raw":"8100"}}`, `{"v":2}`},
		{"v: VInt", `{"v":{"value":1,"$raw":"8100"}}`, `{"v":{"value":1,"$raw":"8100"}}`},
		{"v: Chained[Entry]; w: Bytes[2]", `{}`, `{"v":[{"key":"00","value":null}],"w":"0000"}`},
	} {
		m := newMessage()
		if err := m.Fill(layoutOf(t, c.fields), c.given, codec.Defaults{}); err != nil || string(m.AppendFields(nil)) != c.want {
			t.Errorf("%s becomes %s, %v; want %s", c.given, m.AppendFields(nil), err, c.want)
		}
	}
}

func TestOneTypeAlone(t *testing.T) {
	p := layoutOf(t, "n: VInt; v: Array[n, Color]")
	c, list := codec.New(nil), p.Items[1].Field.Type
	if err := c.Check(p.Version, list, `["Red","Blue"]`); err != nil {
		t.Error(err)
	}
	refused(t, c.Check(p.Version, list, `["Red",true]`), "[1]: Color has no member true; expected one of Red, Green, Blue")
	if got, err := c.Default(p.Version, list.Elem); got != `"Red"` {
		t.Errorf("the default is %s, %v", got, err)
	}
}

func TestDefaultOfARecursiveEnumEnds(t *testing.T) {
	p := resolvetest.Text(t, "P(1, 0) -> Client:\n  v: Term\nTerm -> Enum[VInt]:\n  Not: Term\n  Name: String\n").Latest().Packets[0]
	if got, err := codec.New(nil).Default(p.Version, p.Items[0].Field.Type); got != `{"Name":{"value":""}}` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestEveryFieldHasADefault(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol *model.Protocol) {
		c := codec.New(deflate.Standard{})
		for _, p := range distinctPackets(protocol) {
			if err := c.NewMessage().Fill(p, "{}", codec.Defaults{}); err != nil {
				t.Errorf("%s in %d: %v", p.History.Path(), p.Version.Number, err)
			}
			for field := range model.Fields(p.Items) {
				if text, err := c.Default(p.Version, field.Type); err != nil || c.Check(p.Version, field.Type, text) != nil {
					t.Errorf("%s.%s in %d: %s, %v", p.Name, field.Name, p.Version.Number, text, err)
				}
			}
		}
	})
}
