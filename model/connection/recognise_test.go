package connection_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/connection"
	"mcpdoc/model/resolve/resolvetest"
)

type bench struct {
	*connection.Recogniser
	t           testing.TB
	codec       *codec.Codec
	java, boats *model.Protocol
}

func newBench(t testing.TB) bench {
	c, java := codec.New(deflate.Standard{}), resolvetest.Bundled(t, "java")
	return bench{connection.NewRecogniser(c, deflate.Standard{}, func() (*model.Protocol, error) { return java, nil }), t, c, java, resolvetest.Bundled(t, "openboatutils")}
}

func (b bench) version(name string) *model.Version {
	v, err := b.java.FindVersion(name)
	if err != nil {
		b.t.Fatal(err)
	}
	return v
}

func (b bench) query(version string) connection.Query {
	return connection.Query{Places: slices.Concat(connection.Places(b.java, b.version(version)), connection.Places(b.boats, b.boats.Latest()))}
}

func (b bench) choose(data []byte, q connection.Query) connection.Verdict {
	return connection.Choose(b.Readings(data, q))
}

func (b bench) example(p *model.Packet) []byte {
	m, err := sample.Example(b.codec, p)
	if err != nil {
		b.t.Fatal(err)
	}
	return m.Bytes()
}

// passes reports whether a verdict would be taken for a whole packet.
func passes(v connection.Verdict) bool { return v.Fits() && len(v.Tied) == 0 }

func describe(r connection.Reading) string {
	if r.Packet == nil {
		return fmt.Sprint(r.Err())
	}
	return fmt.Sprintf("%s %s (%s): %v", r.Scope(), r.Packet.Name, r.Wrapping, r.Err())
}

func TestVerdicts(t *testing.T) {
	const pingHost = "fa 000b004d0043007c00500069006e00670048006f00730074 0009 4a 00010061 000063dd"
	const handshake, bar = "10 008206096c6f63616c686f737463dd01", "0b3f2c8a4e7b1d4c699e05d2a6b8417c30"
	b := newBench(t)
	for _, c := range []struct{ version, bytes, want string }{
		{"1.20.4", handshake, "handshake/serverbound Handshake (framed): <nil>"},
		{"latest", "fe01" + pingHost, "legacy/serverbound LegacyPing (): <nil>"},
		{"latest", "fe0101" + pingHost, "legacy/serverbound LegacyPing (with its ID as a VarInt): <nil>"},
		{"latest", handshake + "0100", "handshake/serverbound Handshake (framed): <nil>"},
		{"763", "16" + bar + "023f00", "play/clientbound BossBar (framed): at offset 0: the frame is cut short: 22 bytes needed, 20 left"},
		{"763", "12" + bar + "09", "play/clientbound BossBar (framed): action at offset 17: BossBarAction has no member with the tag 9"},
		{"763", "17 00" + bar + "023f000000", "play/clientbound BossBar (framed with compression on): <nil>"},
		{
			"latest", "17166f70656e626f61747574696c733a73657474696e6773 00013fa000",
			"settings/clientbound SetStepHeight (in a plugin message of 1.20–1.20.1): height at offset 2: 4 bytes needed, 3 left",
		},
	} {
		if v := b.choose(unhex(t, c.bytes), b.query(c.version)); describe(v.Reading) != c.want || len(v.Tied) > 0 {
			t.Errorf("%s is %s, tied with %d", c.bytes, describe(v.Reading), len(v.Tied))
		}
	}
}

func TestBytesThatFailAreFoundInOtherVersions(t *testing.T) {
	b := newBench(t)
	spawn := b.example(codec.Scope{Version: b.version("1.21.4"), State: b.java.FindState("play")}.Find("SpawnEntity"))
	failed := b.choose(spawn, b.query("latest"))
	found := connection.Elsewhere(failed.Packet, b.Readings(spawn, connection.Query{Places: connection.Places(b.java, b.java.Versions...)}))
	if failed.Fits() || len(found) == 0 || found[0].Packet.Name != "SpawnEntity" || !strings.Contains(found[0].VersionNames(), "1.21.8 (") {
		t.Errorf("%s, and elsewhere %v", describe(failed.Reading), found)
	}
}

func TestAPacketThatFitsOnePlaceIsTakenForThat(t *testing.T) {
	b := newBench(t)
	random, m := sample.NewRandom(b.codec, 1), b.codec.NewMessage()
	for _, version := range []string{"47", "latest"} {
		q := b.query(version)
		for _, p := range b.version(version).Packets {
			made, err := random.Next(p)
			if err != nil {
				t.Fatal(err)
			}
			for _, data := range [][]byte{b.example(p), made.Bytes()} {
				fitting := slices.DeleteFunc(slices.Clone(q.Places), func(in connection.Place) bool { return m.Decode(in.Scope(), data) != nil })
				v := b.choose(data, q)
				if passes(v) && (v.Packet != p || v.Wrapping.Framed) || !passes(v) && len(fitting) == 1 {
					t.Errorf("%s %x is %s", p.Name, data, describe(v.Reading))
				}
			}
		}
	}
}

func TestADamagedPacketDoesNotPassAfterAWholeOne(t *testing.T) {
	b := newBench(t)
	m := b.codec.NewMessage()
	for _, p := range b.java.Latest().Packets {
		whole, q := b.example(p), b.query("latest")
		q.Familiar.Add(p, false)
		damaged := [][]byte{append(slices.Clone(whole), 0)}
		for size := 1; size < min(len(whole), 24); size++ {
			damaged = append(damaged, whole[:size])
		}
		for _, data := range damaged {
			if v := b.choose(data, q); passes(v) && m.Decode(codec.ScopeOf(p), data) != nil {
				t.Errorf("%x, a damaged %s, passes for %s", data, p.Name, describe(v.Reading))
			}
		}
	}
}

func TestOnlyACredibleDamagedPacketIsARival(t *testing.T) {
	b, zeros := newBench(t), func(n int) string { return strings.Repeat("00", n) }
	for _, c := range []struct{ version, bytes, packet, rival string }{
		{"1.21.4", "28 00000000 00000000 0a00 c411" + zeros(2244+7), "ChunkData", ""},
		{"1.15.2", "25 00 00 01 00 00 00 8010" + zeros(2048), "UpdateLight", ""}, // it ends in a list without a count
		{"latest", "2d00000000", "Pong", "KeepAlive"},
		{"1.18.2", "0e0200" + zeros(8), "GenerateJigsaw", "ServerDifficulty"},
		// What takes any bytes at all proves nothing by taking many.
		{"1.19.3", "02 ce02 01825bf267f63755b1bfe6c96cad3411" + zeros(26+2000), "LoginPluginResponse", "SpawnPlayer"},
	} {
		v, rival := b.choose(unhex(t, c.bytes), b.query(c.version)), ""
		if v.Rival != nil {
			rival = v.Rival.Packet.Name
		}
		if !passes(v) || v.Packet.Name != c.packet || rival != c.rival {
			t.Errorf("%.40s is %s, rivalled by %q", c.bytes, describe(v.Reading), rival)
		}
	}
}

func TestALoginChannelTravelsInLoginPackets(t *testing.T) {
	b := newBench(t)
	mod := resolvetest.Files(t, map[string]string{
		"protocol.toml": `states = [{ name = "login", channel = "a:b" }]`,
		"login/a.nmp":   "Ask(1, 5) -> Client:\n  v: Bool\n\nAnswer(1, 6) -> Server:\n  v: Bool\n",
	})
	places := connection.Places(mod, mod.Latest())
	for i, want := range []string{"04 07 03613a62 0501", "02 07 01 0601"} {
		w, wire := connection.Wrapping{Java: b.java.Latest(), MessageID: 7}, unhex(t, want)
		if got, err := b.Wrap(w, places[i].Scope(), wire[len(wire)-2:]); err != nil || !bytes.Equal(got, wire) {
			t.Errorf("got %x, %v; want %s", got, err, want)
		}
		if v := b.choose(wire, connection.Query{Places: places}); !passes(v) || v.Wrapping != w {
			t.Errorf("%s is %s", want, describe(v.Reading))
		}
	}
	// Links have been made in which it travels as in play.
	if c, err := b.Unwrap(connection.Wrapping{Java: b.version("763")}, places[0].Scope(), unhex(t, "17 03613a62 0501")); err != nil || len(c.Packet) != 2 {
		t.Errorf("got %x, %v", c.Packet, err)
	}
}

func FuzzReadings(f *testing.F) {
	for _, seed := range []string{"", "\x01\x00\x01\x00", "\x0e\x01\x78\x9c\x62\x00\x04", "\x80\x80\x80", "\x17\x16openboatutils:settings\x00"} {
		f.Add([]byte(seed))
	}
	b := newBench(f)
	q := b.query("latest")
	f.Fuzz(func(t *testing.T, data []byte) {
		before := slices.Clone(data)
		for _, given := range []connection.Wrapping{{}, connection.Framing(4), {Java: b.java.Latest()}} {
			q.Given = given
			if v := b.choose(data, q); v.Fits() && v.Packet == nil || !bytes.Equal(data, before) {
				t.Errorf("%x is %s", before, describe(v.Reading))
			}
		}
	})
}
