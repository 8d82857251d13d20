package nbt_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"mcpdoc/model/codec/nbt"
)

var (
	java     = nbt.Format{}
	named    = nbt.Format{Root: nbt.Named}
	little   = nbt.Format{Dialect: nbt.Little, Root: nbt.Named}
	network  = nbt.Format{Dialect: nbt.Varint, Root: nbt.Named}
	bodyOnly = nbt.Format{Dialect: nbt.Varint, Root: nbt.Body}
)

func unhex(t *testing.T, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

var exact = []struct {
	format      nbt.Format
	bytes, text string
}{
	{named, "0a0003612062 010001610100", `"a b":{a:1b}`},
	{java, "08 0008 c080 eda0bdedb880", `"\u0000😀"`},
	{java, "0a 020001620001 0300016100000002 040001628000000000000000 00", `{b:1s,a:2,b:-9223372036854775808L}`},
	{java, "0a 050000 bf800000 060002c3a9 8000000000000000 00", `{"":-1.0f,"é":-0.0d}`},
	{java, "09 05 00000003 7fc00000 7f800000 ff800000", `[NaNf,Infinityf,-Infinityf]`},
	{java, "09 09 00000003 0000000000 0100000000 0300000001 00000007", `[[],[byte;],[7]]`},
	{java, "09 0a 00000001 0a0000 0100000100 00", `[{"":{"":1b}}]`},
	{java, "07 00000002 01ff", `[B;1b,-1b]`},
	{little, "0a0000 02010061 0201 08010062 0500 00f09f9880 0b010063 01000000 feffffff 00", `{a:258s,b:"\u0000😀",c:[I;-2]}`},
	{network, "0a00 030161 d804 040162 01 050163 0000803f 090164 02 04 0100 0200 0c0165 04 01 8001 00", `{a:300,b:-1L,c:1.0f,d:[1s,2s],e:[L;-1L,64L]}`},
	{bodyOnly, "080161 026869 00", `{a:"hi"}`},
	{bodyOnly, "00", `{}`},
}

func TestBothWays(t *testing.T) {
	for _, c := range exact {
		data := unhex(t, c.bytes)
		text, summary, err := new(nbt.Printer).AppendText(nil, c.format, append(data, 0xFF))
		if err != nil || string(text) != c.text || summary != (nbt.Summary{Size: len(data)}) {
			t.Errorf("%s gives %s, %+v, %v", c.bytes, text, summary, err)
		}
		back, err := c.format.AppendBytes([]byte{7}, c.text)
		if err != nil || !bytes.Equal(back[1:], data) {
			t.Errorf("%s gives %x, %v", c.text, back, err)
		}
	}
}

func TestTheGamesGrammar(t *testing.T) {
	for typed, want := range map[string]string{
		" { a : 1B ,\n 'b c' : 'it\\'s' , } ":              `{a:1b,"b c":"it's"}`,
		`[true,True,FALSE,bool(1),bool(-0.0),bool(true,)]`: `[1b,1b,0b,1b,0b,1b]`,
		`{text:"a",extra:["b",{text:"c"}]}`:                `{text:"a",extra:[{"":"b"},{text:"c"}]}`,
		`[1b,[2s,"x"],{},]`:                                `[{"":1b},{"":[{"":2s},{"":"x"}]},{}]`,
		`[0x10,0XbAd,0b101,1_000,1__0,+3,007,5i,0x1f]`:     `[16,2989,5,1000,10,3,7,5,31]`,
		`[0xFFFFFFFF,4294967295ui,-0x10si,0x1e3,0x1b]`:     `[-1,-1,-16,483,27]`,
		`[240ub,-16sb,0b,0b1b,0x11ub,0B1111_0000B]`:        `[-16b,-16b,0b,1b,17b,-16b]`,
		`[1s,1ss,65535US,0xFFFFs]`:                         `[1s,1s,-1s,-1s]`,
		`[18446744073709551615ul,4l]`:                      `[-1L,4L]`,
		`[1.5,1e3,.5,1.,1_0.0_1,1.2E+1_0,2D]`:              `[1.5d,1000.0d,0.5d,1.0d,10.01d,12000000000.0d,2.0d]`,
		`[B;1,2B,0xFF,]`:                                   `[B;1b,2b,-1b]`,
		`[L;1b,2s,3i,4,5000000000]`:                        `[L;1L,2L,3L,4L,5000000000L]`,
		`"\x41\u0042\U0001F600\s\/\N{Snowman}\xe9"`:        `"AB😀 /☃é"`,
		`[stone,bed,NaN,_1,bool]`:                          `["stone","bed","NaN","_1","bool"]`,
		`uuid("f81d4fae-7dec-11d0-a765-00a0c91e6bf6")`:     `[I;-132296786,2112623056,-1486552928,-920753162]`,
		`uuid(a-0-1-0-2)`:                                  `[I;10,1,0,2]`,

		`{é:1}`:         `at character 2 of the SNBT: expected a name or "}", found "é:1}"`,
		`{a:1.2.3}`:     `at character 4 of the SNBT: expected a double, found "1.2.3"`,
		`Hello there`:   `at character 7 of the SNBT: expected the end of the text (a string with spaces or signs needs quotes of its own), found "there"`,
		`[byte;1b,2s]`:  "at character 10 of the SNBT: a list of byte tags cannot hold a tag of type short",
		`[B;1s]`:        `at character 4 of the SNBT: an array of bytes cannot hold the short "1s"`,
		`{a:300b}`:      `at character 4 of the SNBT: expected an integer from -128 to 127, found "300"`,
		`-1ub`:          `at character 1 of the SNBT: expected an integer from 0 to 255, found "-1"`,
		`1_`:            `at character 1 of the SNBT: expected an integer from -2147483648 to 2147483647, found "1_"`,
		`1_.0`:          `at character 1 of the SNBT: expected a double, found "1_.0"`,
		`1e39f`:         `at character 1 of the SNBT: expected a float, found "1e39f"`,
		`bool("a")`:     `at character 6 of the SNBT: expected a number, true or false, found a string`,
		`uuid("1-2")`:   `at character 6 of the SNBT: expected a UUID with its dashes, found "1-2"`,
		`int(1)`:        `at character 1 of the SNBT: expected the operation bool or uuid, found "int"`,
		`"é\x4"`:        `at character 3 of the SNBT: the escape stands for no character`,
		`"\U00110000"`:  `at character 2 of the SNBT: the escape stands for no character`,
		`"\N{no such}"`: `at character 2 of the SNBT: no character has the name "no such"`,
		`"root":{}`:     "at character 1 of the SNBT: this form of NBT has no name on its root",

		strings.Repeat("bool(", 2000): "at character 5126 of the SNBT: values nest deeper than the limit of 1024",
	} {
		data, err := java.AppendBytes(nil, typed)
		got, _, _ := new(nbt.Printer).AppendText(nil, java, data)
		if err != nil {
			got = []byte(err.Error())
		}
		if string(got) != want {
			t.Errorf("%.80s gives %s, want %s", typed, got, want)
		}
	}
}

func TestDamagedBytes(t *testing.T) {
	for _, c := range []struct {
		format           nbt.Format
		bytes, text, err string
	}{
		{java, "0a 09000161 0a00000001 03000162 0000", `{a:[{}]}`, "a[0].b at offset 10: 4 bytes needed, 2 left"},
		{java, "0a 010001610163", `{a:1b}`, "at offset 6: expected an NBT tag type from 0 to 12, found 99"},
		{java, "09 01 7fffffff", ``, "at offset 0: 2147483647 elements claimed, but only 0 bytes left"},
		{network, "0300 ffffffffff", ``, "at offset 0: a variable-length integer of 32 bits takes at most 5 bytes, but this one goes on"},
	} {
		text, _, err := new(nbt.Printer).AppendText(nil, c.format, unhex(t, c.bytes))
		if string(text) != c.text || fmt.Sprint(err) != c.err {
			t.Errorf("%s gives %s and %v", c.bytes, text, err)
		}
	}
}

type spans []string

func (s *spans) Open(tag nbt.Tag) {
	*s = append(*s, fmt.Sprintf("%d:%s(%s", tag.Start, tag.Type, tag.Name))
}
func (s *spans) Close(end int) { *s = append(*s, fmt.Sprintf("):%d", end)) }

func TestTheVisitorGetsEachSpan(t *testing.T) {
	var got spans
	_, err := java.Scan(unhex(t, "0a 09000161 0200000001 0007 00"), 0, &got)
	if want := "0:compound( 1:list(a 10:short( ):12 ):12 ):13"; err != nil || strings.Join(got, " ") != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestTextIsExactUnlessALossIsReported(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	met := map[nbt.Loss]bool{}
	for range 20000 {
		c := exact[random.IntN(len(exact))]
		data := unhex(t, c.bytes)
		data[random.IntN(len(data))] = []byte{0, 0x80, 0xFF, byte(random.Uint32())}[random.IntN(4)]
		text, summary, err := new(nbt.Printer).AppendText(nil, c.format, data)
		if err != nil || len(text) == 0 {
			continue
		}
		met[summary.Loss] = true
		back, err := c.format.AppendBytes(nil, string(text))
		if err != nil || bytes.Equal(back, data[:summary.Size]) != (summary.Loss == nbt.Exact) {
			t.Fatalf("%x gives %s with the loss %d, and then %x, %v", data, text, summary.Loss, back, err)
		}
	}
	if len(met) != 4 {
		t.Errorf("met only the losses %v", met)
	}
}
