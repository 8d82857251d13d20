package codec_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/codec/sample"
)

// distinctPackets returns one packet for each layout.
func distinctPackets(protocol *model.Protocol) (packets []*model.Packet) {
	seen := map[uint64]bool{}
	for _, v := range protocol.Versions {
		for _, p := range v.Packets {
			if !seen[p.Fingerprint] {
				seen[p.Fingerprint] = true
				packets = append(packets, p)
			}
		}
	}
	return packets
}

// checkBytes holds any bytes to the codec's promises: what decodes comes back
// the same from its values and from its JSON, and rows cover every byte once.
func checkBytes(t *testing.T, m *codec.Message, s codec.Scope, data []byte) {
	t.Helper()
	original := bytes.Clone(data)
	err := m.Decode(s, data)
	if !bytes.Equal(data, original) {
		t.Fatalf("decoding %x changed it to %x", original, data)
	}
	text := string(m.AppendJSON(nil))
	if _, err := jsontree.Parse(text); err != nil {
		t.Fatalf("%x gives %s: %v", data, text, err)
	}
	covered := 0
	for row := range m.Rows() {
		if row.Start != covered || row.End < row.Start || row.Prefix > row.End-row.Start || row.Role == codec.RoleUnread && err == nil {
			t.Fatalf("%x: row %+v follows byte %d", data, row, covered)
		}
		covered = row.End
	}
	if covered != len(data) {
		t.Fatalf("%x: rows cover %d bytes", data, covered)
	}
	if err != nil {
		if offset := asError(t, err).Offset; offset < 0 || offset > len(data) {
			t.Fatalf("%x: %v is outside the bytes", data, err)
		}
		return
	}
	if again := m.AppendAfresh(nil); !bytes.Equal(again, data) {
		t.Fatalf("the values of %x encode to %x: %s", data, again, text)
	}
	if err := setBothWays(t, m, s, text); err != nil || !bytes.Equal(m.Bytes(), original) {
		t.Fatalf("%x gives %s, which encodes to %x: %v", original, text, m.Bytes(), err)
	}
}

func TestEveryLayoutRoundTrips(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol *model.Protocol) {
		c := codec.New(deflate.Standard{})
		random, damage, scratch := sample.NewRandom(c, 1), rand.New(rand.NewPCG(1, 2)), c.NewMessage()
		for _, p := range distinctPackets(protocol) {
			for m, err := range random.Cover(p) {
				if err != nil {
					t.Fatalf("%s in %d: %v", p.History.Path(), p.Version.Number, err)
				}
				checkBytes(t, scratch, codec.ScopeOf(p), m.Bytes())
				if damaged := slices.Clone(m.Bytes()); len(damaged) > 0 {
					at := damage.IntN(len(damaged))
					checkBytes(t, scratch, codec.ScopeOf(p), damaged[:at])
					damaged[at] = byte(damage.Uint32())
					checkBytes(t, scratch, codec.ScopeOf(p), damaged)
				}
			}
			if missing := random.Missing(p); len(missing) > 0 {
				t.Errorf("%s in %d never had %q", p.History.Path(), p.Version.Number, missing)
			}
		}
	})
}
