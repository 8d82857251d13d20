package codec_test

import (
	"strconv"
	"testing"

	"mcpdoc/model/codec"
)

func snbtField(text string) string { return `{"v":` + strconv.Quote(text) + "}" }

func TestNBTIsExact(t *testing.T) {
	for _, c := range []struct{ form, bytes, snbt string }{
		{"NamedNBT", "0a0000 010001610100", `{a:1b}`},
		{"NBT", "0a 010001610100", `{a:1b}`},
		{"NamedNBT", "0a0003612062 00", `"a b":{}`},
		{"NamedNBT", "08 000161 000162", `"a":"b"`},
		{"NBT", "0800026869", `"hi"`},
		{"NBT", "08 0008 c080 eda0bdedb880", `"\u0000😀"`},
		{"NBT", "0a 020001620001 0300016100000002 040001628000000000000000 00", `{b:1s,a:2,b:-9223372036854775808L}`},
		{"NBT", "0a 050000 3f800000 060002c3a9 8000000000000000 00", `{"":1.0f,"é":-0.0d}`},
		{"NBT", "09 05 00000003 7fc00000 7f800000 ff800000", `[NaNf,Infinityf,-Infinityf]`},
		{"NBT", "09 00 00000000", `[]`},
		{"NBT", "09 0a 00000000", `[compound;]`},
		{"NBT", "09 09 00000002 0100000000 0300000001 00000007", `[[byte;],[7]]`},
		{"NBT", "07 00000002 01ff", `[B;1b,-1b]`},
		{"NBT", "0b 00000000", `[I;]`},
		{"NBT", "0c 00000001 0020000000000001", `[L;9007199254740993L]`},
	} {
		bothWays(t, layoutOf(t, "v: "+c.form), c.bytes, snbtField(c.snbt))
	}
	for form, none := range map[string]string{"NBT": "00", "NamedNBT": "00", "GzipNBT": "ffff"} {
		bothWays(t, layoutOf(t, "v: "+form), none, `{"v":null}`)
	}
	bothWays(t, layoutOf(t, "v: NBT"), "08000100", `{"v":{"value":"\"\\u0000\"","$raw":"08000100"}}`)
}

func TestSNBTAsPeopleWriteIt(t *testing.T) {
	p, m := layoutOf(t, "v: NBT"), newMessage()
	for typed, want := range map[string]string{
		" { a : 1B ,\n 'b c' : 'it\\'s' , } ": `{a:1b,"b c":"it's"}`,
		`{t:true,d:1.5,e:1e3,f:2F,n:+3,l:4l}`: `{t:1b,d:1.5d,e:1000.0d,f:2.0f,n:3,l:4L}`,
		`[B; 1, 2B]`:                          `[B;1b,2b]`,
		`[stone, bed, NaN]`:                   `["stone","bed","NaN"]`,
		`[1b,2s]`:                             "at character 5 of the SNBT: a list of byte tags cannot hold a tag of type short",
		`{é:1}`:                               `at character 2 of the SNBT: expected a name or "}", found "é:1}"`,
		`{a:300b}`:                            `at character 5 of the SNBT: expected an integer from -128 to 127, found "300"`,
		`{a:1.2.3}`:                           `at character 4 of the SNBT: expected a double, found "1.2.3"`,
		`{a:1`:                                `at character 5 of the SNBT: expected "," or "}", found the end of the text`,
		`"root":{}`:                           "at character 1 of the SNBT: this form of NBT has no name on its root",
		`Hello there`:                         `at character 7 of the SNBT: expected the end of the text (a string with spaces or signs needs quotes of its own), found "there"`,
	} {
		var got string
		if err := m.SetFields(p, snbtField(typed)); err != nil {
			got = asError(t, err).Reason
		} else {
			got = m.Fields().Child("v").Text()
		}
		if got != want {
			t.Errorf("%s gives %s, want %s", typed, got, want)
		}
	}
}

func TestGzippedNBTKeepsItsBytes(t *testing.T) {
	p := layoutOf(t, "v: GzipNBT; after: UInt8")
	const zipped = "00201f8b0800000000000203e362602e494c6764604c646400000cf124a60c000000"
	bothWays(t, p, zipped+"07", `{"v":{"value":"\"tag\":{a:1b}","$raw":"`+zipped+`"},"after":7}`)

	m := newMessage()
	if err := m.SetFields(p, `{"v":"{b:2}","after":7}`); err != nil || m.Fields().Child("v").Text() != "{b:2}" {
		t.Errorf("got %s", m.AppendJSON(nil))
	}
	refused(t, codec.New(nil).NewMessage().Decode(codec.ScopeOf(p), m.Bytes()), "v at offset 0: cannot inflate the NBT: compression is not available here")
}
