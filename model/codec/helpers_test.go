package codec_test

import (
	_ "embed"
	"encoding/hex"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/resolve/resolvetest"
)

//go:embed testdata/every-type.nmp
var everyTypeText string

func everyType(t testing.TB) *model.Protocol { return resolvetest.Text(t, everyTypeText) }

func asError(t testing.TB, err error) *codec.Error {
	t.Helper()
	refusal, ok := errors.AsType[*codec.Error](err)
	if !ok {
		t.Fatalf("got %v, want a *codec.Error", err)
	}
	return refusal
}

func eachProtocol(t *testing.T, test func(*testing.T, *model.Protocol)) {
	t.Run("every type", func(t *testing.T) { test(t, everyType(t)) })
	for _, name := range []string{"java", "openboatutils"} {
		t.Run(name, func(t *testing.T) { test(t, resolvetest.Bundled(t, name)) })
	}
}

// layoutOf makes a packet without an ID from its fields, which are separated by
// "; ". It may use the types of every-type.nmp.
func layoutOf(t testing.TB, fields string) *model.Packet {
	t.Helper()
	types := regexp.MustCompile(`(?m)^\w+\(.*\n(  .*\n)*`).ReplaceAllString(everyTypeText, "")
	return resolvetest.Files(t, map[string]string{
		"protocol.toml": `id_type = "None"`,
		"types.nmp":     types + "\nEmpty -> Struct:\n  None\n",
		"packet.nmp":    "Only(1, 0) -> Client:\n  " + strings.ReplaceAll(fields, "; ", "\n  ") + "\n",
	}).Latest().Packets[0]
}

func newMessage() *codec.Message { return codec.New(deflate.Standard{}).NewMessage() }

func unhex(t testing.TB, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// bothWays checks that the bytes of a packet and the JSON of its fields give each other.
func bothWays(t *testing.T, p *model.Packet, bytes, fields string) {
	t.Helper()
	m, data := newMessage(), unhex(t, bytes)
	if err := m.Decode(codec.ScopeOf(p), data); err != nil || string(m.AppendFields(nil)) != fields {
		t.Errorf("%s decodes to %s, %v; want %s", bytes, m.AppendFields(nil), err, fields)
	}
	encodes(t, p, fields, bytes)
	checkBytes(t, m, codec.ScopeOf(p), data)
}

func encodes(t *testing.T, p *model.Packet, fields, bytes string) {
	t.Helper()
	m := newMessage()
	if err := m.SetFields(p, fields); err != nil || !slices.Equal(m.Bytes(), unhex(t, bytes)) {
		t.Errorf("%s encodes to %x, %v; want %s", fields, m.Bytes(), err, bytes)
	}
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if got := asError(t, err).Error(); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
