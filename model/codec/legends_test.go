package codec_test

import (
	"encoding/hex"
	"strings"
	"testing"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/resolve/resolvetest"
)

const legendPackets = `
Update(1, 0) -> Client:
  entries: Array[Setting]
Spawn(1, 1) -> Client:
  setting: Setting
  kind: UInt8 of kind
Setting -> Struct:
  index: UInt8 of setting
  value: SInt8 of setting.value
kind -> Registry[mymod]:
  golem, wisp, rock
setting -> Legend[kind]:
  Base:
    !for wisp
    flags: Flags
      Lit, {0x0C} Size, {0x80} Top
  Golem:
    !extends Base
    !for golem
    mood
      Calm, Angry
`

func TestLegendsNameNumbersAndTheirValues(t *testing.T) {
	p := resolvetest.Text(t, legendPackets)
	scope := codec.Scope{Version: p.Latest(), State: p.States[0]}
	const (
		flags = `{"index":{"value":0,"$name":"flags"},"value":{"value":-119,"$name":"Lit | Size=2 | Top"}}`
		mood  = `{"index":{"value":1,"$name":"mood"},"value":{"value":1,"$name":"Angry"}}`
		plain = `{"index":1,"value":1}`
	)
	for _, c := range []struct{ subject, bytes, want string }{
		{"mymod:golem", "0000890101", flags + "," + mood},
		{"golem", "000107", `{"index":{"value":1,"$name":"mood"},"value":7}`},
		{"wisp", "0000890101", flags + "," + plain},
		{"rock", "000101", plain},
		{"other:golem", "000101", plain},
		{"", "000101", plain},
		{"", "01010100", mood}, // the packet says that it is about a golem
		{"", "01010101", plain},
		{"", "01010109", plain},
	} {
		m := codec.New(deflate.Standard{}).NewMessage()
		m.About(c.subject)
		data, _ := hex.DecodeString(c.bytes)
		if err := m.Decode(scope, data); err != nil {
			t.Fatal(err)
		}
		explained := string(m.AppendExplained(nil))
		if !strings.Contains(explained, c.want) {
			t.Errorf("about %q, %s is %s, want it to hold %s", c.subject, c.bytes, explained, c.want)
		}
		if err := m.SetJSON(scope, explained); err != nil || hex.EncodeToString(m.Bytes()) != c.bytes {
			t.Errorf("%s encodes as %x: %v", explained, m.Bytes(), err)
		}
	}
}

func TestARowsNameStandsForItsNumber(t *testing.T) {
	p := resolvetest.Text(t, legendPackets)
	scope := codec.Scope{Version: p.Latest(), State: p.States[0]}
	const text = `{"packet":"Update","fields":{"entries":[{"index":"mood","value":1}]}}`
	m := codec.New(deflate.Standard{}).NewMessage()
	if err := m.SetJSON(scope, text); err == nil {
		t.Error("a name was taken, though nothing says what the packet is about")
	}
	m.About("golem")
	if err := m.SetJSON(scope, text); err != nil || hex.EncodeToString(m.Bytes()) != "000101" {
		t.Errorf("encodes as %x: %v", m.Bytes(), err)
	}
}
