package codec_test

import (
	"fmt"
	"strings"
	"testing"

	"mcpdoc/model/codec"
)

func TestRows(t *testing.T) {
	p, m := layoutOf(t, "name: Optional[String]; n: VInt; h: Header; list: Until[0xFF, Shape]; last: SInt32"), newMessage()
	data := unhex(t, "010161 8100 ff1d 020101 ff 0000")
	refused(t, m.Decode(codec.ScopeOf(p), data), "last at offset 11: 4 bytes needed, 2 left")
	var got strings.Builder
	for row := range m.Rows() {
		start, end := row.Value.Span()
		fmt.Fprintf(&got, "%x|%x|%d %s|%s|%s|%s|%x\n",
			data[row.Start:row.Start+row.Prefix], data[row.Start+row.Prefix:row.End], row.Depth, row.Name, row.Path, row.Text, row.Note, data[start:end])
	}
	const want = `0101|61|0 name|name|"a"||010161
|8100|0 n|n|1|not the shortest form|8100
|ff1d|0 h|h|||ff1d
||1 offset|h.offset|-2||ff1d
||1 size|h.size|3||1d
||1 urgent|h.urgent|true||1d
||1 kind|h.kind|Two||1d
||0 list|list|1 element||020101ff
|02|1 [0]|list[0]|Circle||020101
|01|2 filled|list[0].Circle.filled|true||01
|01|2 color|list[0].Circle.color|Green||01
|ff|1 end|list|||020101ff
|0000|0 unread||2 bytes||
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}

func TestValuesCanBeWalked(t *testing.T) {
	p, m := layoutOf(t, "shape: Shape; at: Float32; tags: NBT"), newMessage()
	if err := m.SetFields(p, `{"shape":{"Circle":{"filled":true,"color":"Blue"}},"at":1.5,"tags":"{name:'é',ids:[B;7]}"}`); err != nil {
		t.Fatal(err)
	}
	fields := m.Fields()
	shape, tags := fields.Child("shape"), fields.Child("tags").Child("")
	got := fmt.Sprintln(m.Packet().Name, fields.Len(), shape.Type(), shape.Field().Name, shape.Member().Name, shape.Child("color").Int(),
		fields.Child("at").Float(), tags.Child("name").Text(), tags.Child("ids").Bytes()[0], fields.Child("nothing").Kind() == codec.KindNone)
	if want := "Only 3 Shape shape Circle 200 1.5 é 7 true\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}
