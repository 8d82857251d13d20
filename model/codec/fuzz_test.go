package codec_test

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/resolve/resolvetest"
)

// seedPackets gives add a few messages of each packet of every-type.nmp.
func seedPackets(f *testing.F, add func(*codec.Message)) codec.Scope {
	packets := everyType(f).Latest().Packets
	random := sample.NewRandom(codec.New(deflate.Standard{}), 1)
	for i := range 4 * len(packets) {
		m, err := random.Next(packets[i%len(packets)])
		if err != nil {
			f.Fatal(err)
		}
		add(m)
	}
	return codec.ScopeOf(packets[0])
}

func FuzzDecode(f *testing.F) {
	scope, m := seedPackets(f, func(m *codec.Message) { f.Add(m.Bytes()) }), newMessage()
	f.Fuzz(func(t *testing.T, data []byte) { checkBytes(t, m, scope, data) })
}

func FuzzDecodeJava(f *testing.F) {
	packets, c := distinctPackets(resolvetest.Bundled(f, "java")), codec.New(deflate.Standard{})
	for i := 0; i < len(packets); i += 10 {
		m, err := sample.Example(c, packets[i])
		if err != nil {
			f.Fatal(err)
		}
		f.Add(uint16(i), m.Body())
	}
	m := c.NewMessage()
	f.Fuzz(func(t *testing.T, which uint16, body []byte) {
		p := packets[int(which)%len(packets)]
		checkBytes(t, m, codec.ScopeOf(p), append(codec.AppendID(nil, p), body...))
	})
}

func FuzzJSON(f *testing.F) {
	scope, m := seedPackets(f, func(m *codec.Message) { f.Add(string(m.AppendJSON(nil))) }), newMessage()
	f.Fuzz(func(t *testing.T, text string) {
		if setBothWays(t, m, scope, text) == nil {
			checkBytes(t, m, scope, bytes.Clone(m.Bytes()))
		}
		object, _ := jsontree.Parse(text)
		if p := scope.Find(object.Get("packet").Text()); p != nil && m.Fill(p, object.Get("fields").Text(), codec.Defaults{}) == nil {
			checkBytes(t, m, scope, bytes.Clone(m.Bytes()))
		}
	})
}

func FuzzNBT(f *testing.F) {
	f.Add(unhex(f, "0a000161 0900016c 0a00000001 0500016600000000 00 0c0000 00000001 0000000000000001 080001730002c080 00"))
	scope, m := codec.ScopeOf(layoutOf(f, "v: NamedNBT")), newMessage()
	f.Fuzz(func(t *testing.T, data []byte) { checkBytes(t, m, scope, data) })
}

func FuzzSNBT(f *testing.F) {
	f.Add(`"root":{a:[1b,2b],'b':[L;1L],c:[compound;],d:-1.5e3f,e:"\u00e9\n",f:word,g:[[],[{}]],h:true,i:NaNd}`)
	p, m := layoutOf(f, "v: NamedNBT"), newMessage()
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) && m.SetFields(p, `{"v":`+string(jsontree.AppendString(nil, text))+"}") == nil {
			if note := m.Fields().Child("v").Note(); note != "" {
				t.Fatalf("%s encodes to bytes that need a note: %s", text, note)
			}
			checkBytes(t, m, codec.ScopeOf(p), bytes.Clone(m.Bytes()))
		}
	})
}

func FuzzInside(f *testing.F) {
	p := readingPacket(f, "size: UInt8; "+strings.Replace(columnField, "Bytes", "Bytes[size]", 1)+
		"; doll: Doll; lamp: Bytes[VInt] as Zlib[Lamp[Given[lit: Bool]]]; name: String; rest: Bytes as Channel[name, Known]")
	m, again, channels := newMessage(), newMessage(), modChannels(f)
	m.UseChannels(channels)
	again.UseChannels(channels)
	f.Add([]byte("\x0b\x08\x00\x01\x00\x08\x01\x02\x01\x02\x01\x20\x02\x01\x00\x09\x78\x9c\x63\x00\x00\x00\x01\x00\x01\x05mod:a\x05\x01"))
	f.Fuzz(func(t *testing.T, data []byte) {
		failed := m.Decode(codec.ScopeOf(p), data)
		checkRowsCover(t, m)
		explained := string(m.AppendExplained(nil))
		if _, err := jsontree.Parse(explained); err != nil {
			t.Fatalf("%x gives %s: %v", data, explained, err)
		}
		if failed != nil {
			return
		}
		if err := again.SetJSON(codec.ScopeOf(p), explained); err != nil || !bytes.Equal(again.Bytes(), data) {
			t.Fatalf("%x: %s encodes to %x, %v", data, explained, again.Bytes(), err)
		}
	})
}
