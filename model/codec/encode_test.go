package codec_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
)

// setBothWays is SetJSON. That always reads its bytes back, and so holds Encode,
// which seldom does, to the same result.
func setBothWays(t *testing.T, m *codec.Message, s codec.Scope, text string) error {
	t.Helper()
	object, encodeErr := m.ParseJSON(text)
	var encoded []byte
	if encodeErr == nil {
		encoded, encodeErr = m.Encode(s, object, nil)
		encoded = bytes.Clone(encoded)
	}
	err := m.SetJSON(s, text)
	if fmt.Sprint(encodeErr) != fmt.Sprint(err) || !bytes.Equal(encoded, m.Bytes()) {
		t.Fatalf("%.500s\nencodes to %.100x, %v\nbut is set to %.100x, %v", text, encoded, encodeErr, m.Bytes(), err)
	}
	return err
}

func TestEncodeTakesNoEditThatCannotBeRead(t *testing.T) {
	leaf := regexp.MustCompile(`[:,\[](-?[0-9.]+|true|false|null|\[\]|"[^"\\]*")[,\]}]`)
	others := []string{"0", "1", "-1", "127", "128", "255", "true", "false", "null", "[]", "[0]", "{}", `""`, `"00"`, `"\u0000"`, `"a,b"`}
	eachProtocol(t, func(t *testing.T, protocol *model.Protocol) {
		c := codec.New(deflate.Standard{})
		random, edits, scratch := sample.NewRandom(c, 2), rand.New(rand.NewPCG(3, 4)), c.NewMessage()
		packets, taken := distinctPackets(protocol), 0
		for i := range 6000 {
			p := packets[i%len(packets)]
			m, err := random.Next(p)
			if err != nil {
				t.Fatal(err)
			}
			text := string(m.AppendJSON(nil))
			leaves := leaf.FindAllStringSubmatchIndex(text, 200)
			at := leaves[edits.IntN(len(leaves))]
			if setBothWays(t, scratch, codec.ScopeOf(p), text[:at[2]]+others[edits.IntN(len(others))]+text[at[3]:]) == nil {
				taken++
			}
		}
		if taken < 300 {
			t.Errorf("only %d edits were taken, which proves little", taken)
		}
	})
}

func TestEncodeKeepsTheLimitsOnAWholePacket(t *testing.T) {
	half := `"` + strings.Repeat("00", codec.MaxSize/2+1) + `"`
	for _, c := range []struct{ layout, fields, want string }{
		{"a: Bytes[VInt]; b: Bytes[VInt]", `{"a":` + half + `,"b":` + half + `}`, "larger than the limit"},
		{"v: Array[VInt, Empty]", `{"v":[` + strings.Repeat("{},", 2*model.FreeValues) + `{}]}`, "more values than the limit"},
	} {
		err := setBothWays(t, newMessage(), codec.ScopeOf(layoutOf(t, c.layout)), `{"packet":"Only","fields":`+c.fields+`}`)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.layout, err, c.want)
		}
	}
}
