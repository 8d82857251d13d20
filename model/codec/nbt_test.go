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
		{"NBT", "09 0a 00000000", `[compound;]`},
		{"LittleNBT", "0a0000 0801006102006869 00", `{a:"hi"}`},
		{"VarNBT", "0a0172 0b0161 04 01 d804 00", `"r":{a:[I;-1,300]}`},
		{"VarNBTBody", "00", `{}`},
	} {
		bothWays(t, layoutOf(t, "v: "+c.form), c.bytes, snbtField(c.snbt))
	}
	for form, none := range map[string]string{"NBT": "00", "NamedNBT": "00", "GzipNBT": "ffff"} {
		bothWays(t, layoutOf(t, "v: "+form), none, `{"v":null}`)
	}
	bothWays(t, layoutOf(t, "v: NBT"), "08000100", `{"v":{"value":"\"\\u0000\"","$raw":"08000100"}}`)
	bothWays(t, layoutOf(t, "v: VarNBT"), "03008200", `{"v":{"value":"1","$raw":"03008200"}}`)
}

func TestTagsAreValues(t *testing.T) {
	for _, form := range []string{"NBT", "GzipNBT", "LittleNBT", "VarNBT", "VarNBTBody"} {
		m := newMessage()
		if err := m.SetFields(layoutOf(t, "v: "+form), snbtField(`{"😀":"é😀",n:-300,f:-1.5f}`)); err != nil {
			t.Fatal(err)
		}
		root := m.Fields().Child("v").Child("")
		if root.Child("😀").Text() != "é😀" || root.Child("n").Int() != -300 || root.Child("f").Float() != -1.5 {
			t.Errorf("%s gives %s", form, root.AppendJSON(nil))
		}
	}
	refused(t, newMessage().SetFields(layoutOf(t, "v: NBT"), snbtField("{a:1")), `v: at character 5 of the SNBT: expected "," or "}", found the end of the text`)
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
