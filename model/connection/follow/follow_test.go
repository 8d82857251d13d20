package follow_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"mcpdoc/model"
	"mcpdoc/model/connection/capture/capturetest"
	"mcpdoc/model/connection/follow"
	"mcpdoc/site"
)

var java = sync.OnceValue(func() *model.Protocol {
	protocols, _ := site.Bundled().Protocols("java")
	return protocols[0]
})

var secret, otherSecret = []byte("0123456789abcdef"), []byte("fedcba9876543210")

const (
	ping = "play/clientbound/KeepAlive"
	pong = "play/serverbound/KeepAlive"
)

func talk(version string) *capturetest.Talk { return capturetest.NewTalk(java(), version) }

func encrypted(version string) *capturetest.Talk {
	return talk(version).Greet().Say("EncryptionRequest", "EncryptionResponse").Encrypt(secret)
}

func inOrder(t *capturetest.Talk, secrets ...[]byte) *capturetest.Log {
	f, log := capturetest.NewLog(java(), secrets...)
	c := f.Open(follow.Origin{Expected: true})
	for _, w := range t.Writes {
		c.Write(w.To, w.Data, time.Time{})
	}
	c.Close()
	return log
}

func apart(t *capturetest.Talk, secrets ...[]byte) *capturetest.Log {
	f, log := capturetest.NewLog(java(), secrets...)
	_ = f.Merge(iotest.OneByteReader(bytes.NewReader(t.Bytes(model.Serverbound))), bytes.NewReader(t.Bytes(model.Clientbound)))
	return log
}

func TestEveryVersionIsFollowedWithOrWithoutItsOrder(t *testing.T) {
	for i, v := range java().Versions {
		conversation := talk(v.Key()).Greet()
		if v.Number >= 393 {
			conversation.Say("LoginPluginRequest", "LoginPluginResponse")
		}
		if i%2 == 0 {
			conversation.Say("EncryptionRequest", "EncryptionResponse").Encrypt(secret)
		}
		if v.Number >= 47 && i%3 > 0 {
			conversation.Compress(i % 3 * 8)
		}
		conversation.Join("configuration/serverbound/ClientSettings").Say("JoinGame", ping, pong)
		if v.Number >= 764 {
			conversation.Say("StartConfiguration", pong, "AcknowledgeConfiguration", "clientbound/FinishConfiguration", "AcknowledgeFinishConfiguration", ping, pong)
		}
		ordered, merged := inOrder(conversation, otherSecret, secret), apart(conversation, otherSecret, secret)
		if len(ordered.Explained) != len(conversation.Writes) || len(ordered.With("failed")) > 0 || !ordered.EndsWith("play/clientbound KeepAlive", "play/serverbound KeepAlive") {
			t.Fatalf("version %d:\n%v", v.Number, ordered)
		}
		for _, part := range []string{"/clientbound", "/serverbound", "login/"} {
			if !slices.Equal(ordered.With(part), merged.With(part)) {
				t.Fatalf("version %d, in order:\n%v\nmerged:\n%v", v.Number, ordered, merged)
			}
		}
	}
}

func TestUnusualConnections(t *testing.T) {
	toClient := func(data ...byte) capturetest.Write { return capturetest.Write{To: model.Clientbound, Data: data} }
	playing := func() *capturetest.Talk { return talk("1.21.4").Greet().Compress(64).Join() }
	handshake := func(number int, host, intent string) string {
		return fmt.Sprintf(`Handshake {"protocolVersion":%d,"host":%q,"intent":%q}`, number, host, intent)
	}
	cases := map[string]struct {
		talk func() *capturetest.Talk
		ends []string
	}{
		"a bad packet": {func() *capturetest.Talk { return playing().Frame(toClient(0x27, 1, 2)).Say(ping) },
			[]string{"KeepAlive failed: id at offset 1", "KeepAlive"}},
		"an unknown ID": {func() *capturetest.Talk { return playing().Frame(toClient(0xff, 0x01)).Say(ping) },
			[]string{"failed: at offset 0: version 769 has no play/clientbound packet with the ID 0xFF", "KeepAlive"}},
		"bad zlib": {func() *capturetest.Talk { return playing().Send(toClient(4, 100, 1, 2, 3)).Say(ping) },
			[]string{"failed: at offset 2: cannot inflate", "KeepAlive"}},
		"an end inside a frame": {func() *capturetest.Talk { return playing().Send(toClient(10, 0, 0x27, 1)) },
			[]string{"KeepAlive failed: at offset 0: the frame is cut short"}},
		"a damaged change of state": {func() *capturetest.Talk { return talk("1.20.1").Greet().Frame(toClient(2, 0)).Say(ping) },
			[]string{"LoginSuccess failed", "play/clientbound KeepAlive"}},
		"a bundle": {func() *capturetest.Talk { return playing().Say("BundleDelimiter", "SpawnEntity", "BundleDelimiter") },
			[]string{"BundleDelimiter", "SpawnEntity bundled", "BundleDelimiter"}},
		"a status query of no version": {func() *capturetest.Talk {
			return talk("latest").Say(handshake(-1, "a", "Status"), "StatusRequest", "StatusResponse")
		}, []string{"notice: protocol -1", "Handshake", "StatusRequest", "StatusResponse"}},
		"an unknown version": {func() *capturetest.Talk {
			return talk("1.15.2").Say(handshake(600, "a", "Login"), "LoginStart", "LoginSuccess", ping)
		}, []string{"fault: java has no version 600: the login state is read as in 1.15.2", "LoginStart", "LoginSuccess"}},
		"a transfer": {func() *capturetest.Talk { return talk("1.21").Say(handshake(767, "a", "Transfer"), "LoginStart") },
			[]string{"login/serverbound LoginStart"}},
		"a handshake that starts like a legacy ping": {func() *capturetest.Talk {
			return talk("1.21").Say(handshake(767, strings.Repeat("a", 246), "Login"), "LoginStart")
		}, []string{"Handshake", "LoginStart"}},
		"a host that a proxy has added to": {func() *capturetest.Talk {
			long := slices.Concat([]byte{0, 47, 0xac, 2}, bytes.Repeat([]byte("a"), 300), []byte{0x63, 0xdd, 2})
			return talk("1.8").Frame(capturetest.Write{To: model.Serverbound, Data: long}).Say("LoginStart")
		}, []string{"Handshake failed: host", "login/serverbound LoginStart"}},
		"a legacy ping": {func() *capturetest.Talk {
			legacy := talk("latest")
			return legacy.Send(legacy.Packet("LegacyPing", `{"marker":1}`)).Send(legacy.Packet("LegacyKick", `{"status":["a"]}`))
		}, []string{"legacy/serverbound LegacyPing", "legacy/clientbound LegacyKick"}},
		"no handshake": {func() *capturetest.Talk { return talk("1.21").Say(pong, ping) },
			[]string{"failed", "fault: the bytes to the server do not start with a handshake"}},
		"no secret": {func() *capturetest.Talk { return encrypted("1.21").Join() },
			[]string{"EncryptionResponse", "locked: encryption begins at byte 44 to the server and byte 6 to the client"}},
		"a question that the client lets pass": {func() *capturetest.Talk { return talk("1.21").Greet().Say("LoginPluginRequest").Compress(64).Join() },
			[]string{"LoginAcknowledged", "FinishConfiguration", "AcknowledgeFinishConfiguration"}},
		"an answer that crosses Set Compression": {func() *capturetest.Talk {
			crossing := talk("1.21").Greet().Compress(64)
			crossing.Threshold = -1
			crossing.Say("LoginPluginResponse").Threshold = 64
			return crossing.Join()
		}, []string{"LoginAcknowledged", "FinishConfiguration", "AcknowledgeFinishConfiguration"}},
		"compression during play": {func() *capturetest.Talk {
			late := talk("1.8").Greet().Join().Say(pong, `play/SetCompression {"threshold":64}`, pong)
			late.Threshold = 64
			return late.Say(ping, pong)
		}, []string{"play/serverbound KeepAlive"}},
	}
	for name, c := range cases {
		failures := strings.Count(strings.Join(c.ends, " "), "failed")
		for _, log := range []*capturetest.Log{inOrder(c.talk()), apart(c.talk())} {
			if !log.EndsWith(c.ends...) || len(log.With("failed")) != failures {
				t.Errorf("%s:\n%v", name, log)
			}
		}
	}
}

func TestAWrongSecretIsOneMessage(t *testing.T) {
	conversation := encrypted("1.21").Compress(64).Join()
	for range 300 {
		conversation.Say(ping, pong)
	}
	for seed := range 100 {
		log := inOrder(conversation, fmt.Appendf(nil, "%016d", seed))
		if !log.EndsWith("EncryptionResponse", "the secret does not fit") {
			t.Fatalf("secret %d:\n%v", seed, log)
		}
	}
}

func TestWhatAServerTeachesGivesNames(t *testing.T) {
	const health = `EntityMetadata {"entityId":7,"metadata":[{"index":9,"value":{"Float":{"value":20}}}]}`
	registry := func(name string) string {
		return `RegistryData {"registry":"minecraft:dimension_type","entries":[{"name":"` + name + `","data":null}]}`
	}
	const (
		chunk     = `ChunkData {"data":""}`
		moon      = `RegistryData {"registry":"dimension_type","entries":[{"name":"mod:moon","data":"{min_y:-32,height:64}"}]}`
		corePack  = `serverbound/KnownPacks {"packs":[{"namespace":"minecraft"}]}`
		otherPack = `serverbound/KnownPacks {"packs":[{"namespace":"minecraft"},{"namespace":"mod"}]}`
	)
	sections := func(count int) string {
		return `ChunkData {"data":"` + strings.Repeat("0000000000000000", count) + `"}`
	}
	cases := []struct {
		talk       *capturetest.Talk
		want, lack string
	}{
		{talk: talk("1.21.4").Greet().Join().Say(`SpawnEntity {"entityId":7,"type":"zombie"}`, health), want: "health"},
		{talk: talk("1.21.4").Greet().Join().Say(`JoinGame {"entityId":7}`, health), want: "health"},
		{talk: talk("1.18").Greet().Join().Say(`SpawnMob {"entityId":7,"type":"zombie"}`, health), want: "health"},
		{talk: talk("1.21.4").Greet().Join().Say(`SpawnEntity {"entityId":7,"type":"zombie"}`, `DestroyEntities {"entityIds":[7]}`, health), lack: "$name"},
		{talk: talk("1.21.4").Greet().Join().Say(`OpenWindow {"windowId":3,"type":"Furnace"}`, `WindowProperty {"windowId":3,"property":0}`), want: "$name"},
		{talk: talk("1.21.4").Greet().Join(registry("overworld"), registry("mod:moon")).Say(`Respawn {"dimensionType":1}`), want: "mod:moon"},
		{talk: talk("1.21.4").Greet().Join(registry("overworld")).Say("StartConfiguration", "AcknowledgeConfiguration", registry("mod:moon"),
			"clientbound/FinishConfiguration", `Respawn {"dimensionType":0}`), want: "mod:moon"},
		{talk: talk("1.20.1").Greet().Join().Say(`JoinGame {"registries":"{\"minecraft:damage_type\":{value:[{name:\"mod:cold\",id:4}]}}"}`,
			`DamageEvent {"damageType":4}`), want: "mod:cold"},
		{talk: talk("1.21.4").Greet().Join(corePack, registry("overworld")).Say("JoinGame", sections(24)), want: `"sectionCount":24,"minY":-64`},
		{talk: talk("1.21.4").Greet().Join(otherPack, registry("overworld")).Say("JoinGame", sections(24)), want: "$given", lack: "minY"},
		{talk: talk("1.21.4").Greet().Join(corePack, registry("overworld"), moon).Say("JoinGame", `Respawn {"dimensionType":1}`, sections(4)), want: `"sectionCount":4,"minY":-32`},
		{talk: talk("1.18").Greet().Join().Say(`JoinGame {"dimensionType":"{min_y:16,height:32}"}`, sections(2)), want: `"sectionCount":2,"minY":16`},
		{talk: talk("1.20.1").Greet().Join().Say(`JoinGame {"dimensionType":"a:b","registries":"{dimension_type:{value:[{name:\"a:b\",id:0,element:{min_y:0,height:16}}]}}"}`,
			sections(1)), want: `"sectionCount":1,"minY":0`},
		{talk: talk("1.12.2").Greet().Join().Say(`JoinGame {"dimension":"Overworld"}`, `Respawn {"dimension":"End"}`, chunk), want: `"skyLight":false`},
		{talk: talk("1.8").Greet().Join().Say(`JoinGame {"dimension":0}`, chunk), want: `"skyLight":true`},
		{talk: talk("1.21.4").Greet().Say(`LoginPluginRequest {"messageId":3,"channel":"a:asked"}`, `LoginPluginResponse {"messageId":3,"data":"00"}`), want: "a:asked"},
	}
	for i, c := range cases {
		log := inOrder(c.talk)
		last := log.Explained[len(log.Explained)-1]
		if !strings.Contains(last, c.want) || c.lack != "" && strings.Contains(last, c.lack) {
			t.Errorf("case %d: got %s, want %q and not %q", i, last, c.want, c.lack)
		}
	}
}

func FuzzMerge(f *testing.F) {
	for _, conversation := range []*capturetest.Talk{talk("1.8").Greet().Compress(8).Join().Say(ping, pong), encrypted("1.21").Join("RegistryData").Say("JoinGame", "SpawnEntity")} {
		f.Add(conversation.Bytes(model.Serverbound), conversation.Bytes(model.Clientbound))
	}
	follower, log := capturetest.NewLog(java(), secret)
	f.Fuzz(func(t *testing.T, toServer, toClient []byte) {
		log.Lines, log.Explained = nil, nil
		if err := follower.Merge(bytes.NewReader(toServer), bytes.NewReader(toClient)); err != nil || len(toServer) > 0 && len(log.Lines) == 0 {
			t.Errorf("got %v, and the lines %q", err, log.Lines)
		}
	})
}
