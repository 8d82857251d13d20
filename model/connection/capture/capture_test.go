package capture_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gopacket/gopacket/layers"

	"mcpdoc/model"
	"mcpdoc/model/connection/capture"
	"mcpdoc/model/connection/capture/capturetest"
	"mcpdoc/site"
)

var java = sync.OnceValue(func() *model.Protocol {
	protocols, _ := site.Bundled().Protocols("java")
	return protocols[0]
})

var secret = []byte("0123456789abcdef")

const client, server = "192.0.2.1:50000", "192.0.2.2:4711"

// game is an encrypted connection that ends with a large packet between four small ones.
func game() *capturetest.Talk {
	const ping = "play/clientbound/KeepAlive"
	large := `play/clientbound/PluginMessage {"channel":"a:b","data":"` + strings.Repeat("01", 500) + `"}`
	talk := capturetest.NewTalk(java(), "1.21.4").Greet().Say("EncryptionRequest", "EncryptionResponse").Encrypt(secret)
	return talk.Compress(1000).Join().Say("play/serverbound/KeepAlive", ping, large, ping, ping, ping)
}

func pcap(segments []capturetest.Segment) []byte {
	return capturetest.Pcap(layers.LinkTypeEthernet, 1<<16, segments)
}

// read returns the log of a capture, with any error as its last line.
func read(file []byte) *capturetest.Log {
	f, log := capturetest.NewLog(java(), secret)
	if err := capture.Follow(bytes.NewReader(file), f); err != nil {
		log.Lines = append(log.Lines, "error: "+err.Error())
	}
	return log
}

func expectWhole(t *testing.T, name string, log *capturetest.Log, connections int) {
	t.Helper()
	const notices = 2 // the connection, and its encryption
	if packets := len(game().Writes); len(log.Explained) != connections*packets || len(log.Lines) != connections*(packets+notices) || len(log.With("failed")) > 0 {
		t.Fatalf("%s:\n%v", name, log)
	}
}

func TestEveryLinkAndAddress(t *testing.T) {
	for _, link := range []layers.LinkType{layers.LinkTypeEthernet, layers.LinkTypeNull, layers.LinkTypeLoop, layers.LinkTypeLinuxSLL, layers.LinkTypeLinuxSLL2, layers.LinkTypeRaw} {
		for _, ends := range [][2]string{{client, server}, {"[2001:db8::1]:50000", "[2001:db8::2]:80"}} {
			log := read(capturetest.Pcap(link, 1<<16, capturetest.Segments(ends[0], ends[1], game().Writes, 100)))
			expectWhole(t, fmt.Sprint(link, ends), log, 1)
			if !strings.Contains(log.Lines[0], ends[0]+" to "+ends[1]) {
				t.Errorf("got %s", log.Lines[0])
			}
		}
	}
}

func TestRepeatedOverlappingAndReorderedSegments(t *testing.T) {
	writes := game().Writes
	want := read(pcap(capturetest.Segments(client, server, writes, 1400)))
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		segments := capturetest.Segments(client, server, writes, 1+random.IntN(60))
		opening, rest := segments[:2], slices.Clone(segments[2:])
		for _, again := range capturetest.Segments(client, server, writes, 1+random.IntN(60)) {
			if random.IntN(3) == 0 {
				rest = append(rest, again)
			}
		}
		random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		if got := read(pcap(slices.Concat(opening, rest))); got.String() != want.String() {
			t.Fatalf("seed %d:\n%v", seed, got)
		}
	}
}

func TestConnectionsAmongOtherTraffic(t *testing.T) {
	other := func(port string, to model.Direction, text string) []capturetest.Segment {
		return capturetest.Segments(client, "192.0.2.2:"+port, slices.Repeat([]capturetest.Write{{To: to, Data: []byte(text)}}, 20), 1400)
	}
	first := capturetest.Segments(client, server, game().Writes, 50)
	all := [][]capturetest.Segment{
		slices.Concat(first, first), // the second time, the ports are used again
		capturetest.Segments("192.0.2.1:50001", server, game().Writes, 70)[2:],
		other("80", model.Serverbound, "GET / HTTP/1.1\r\n\r\n"),
		other("22", model.Clientbound, "SSH-2.0-x\r\n"),
		other("443", model.Serverbound, "\x17\x03\x03\x00\x04abcd")[5:],
	}
	var mixed []capturetest.Segment
	for i := range all[0] {
		for _, segments := range all {
			mixed = append(mixed, segments[min(i, len(segments)):min(i+1, len(segments))]...)
		}
	}
	expectWhole(t, "mixed", read(pcap(mixed)), 3)
}

func TestWhatACaptureLacks(t *testing.T) {
	segments := capturetest.Segments(client, server, game().Writes, 200)
	large := slices.IndexFunc(segments, func(s capturetest.Segment) bool { return len(s.Data) == 200 })
	without := func(i int) []byte { return pcap(slices.Delete(slices.Clone(segments), i, i+1)) }
	whole := pcap(segments)
	var gzipped bytes.Buffer
	w := gzip.NewWriter(&gzipped)
	_, _ = w.Write(whole)
	_ = w.Close()
	plain := capturetest.NewTalk(java(), "1.8").Say("play/clientbound/KeepAlive", "play/serverbound/KeepAlive", "play/clientbound/KeepAlive")

	cases := map[string]struct {
		file []byte
		ends []string
	}{
		"nothing":               {gzipped.Bytes(), []string{"PluginMessage", "KeepAlive", "KeepAlive", "KeepAlive"}},
		"the middle of a frame": {without(large + 1), []string{"fault: a gap: the capture lacks 200 bytes to the client, from byte 2", "KeepAlive", "KeepAlive", "KeepAlive"}},
		"the start of a frame":  {without(large), []string{"a gap", "the packets to the client go on at byte", "KeepAlive", "KeepAlive", "KeepAlive"}},
		"the last bytes":        {without(len(segments) - 3), []string{"KeepAlive", "KeepAlive", "a gap: the capture lacks 11 bytes"}},
		"the ends of records":   {capturetest.Pcap(layers.LinkTypeRaw, 140, segments), []string{"lacks 100 bytes", "lacks 100 bytes", "lacks 8 bytes", "go on at byte", "KeepAlive"}},
		"its start":             {pcap(capturetest.Segments(client, server, plain.Writes, 200)[2:]), []string{"under way", "fault: the capture starts after the handshake"}},
		"its start, encrypted":  {pcap(segments[8:]), []string{"error: no connection starts with a handshake; the capture starts late for 1 of"}},
		"its start, on 25565":   {pcap(capturetest.Segments(client, "192.0.2.2:25565", game().Writes, 200)[8:]), []string{"the capture starts after the handshake"}},
		"its end":               {whole[:len(whole)-5], []string{"KeepAlive", "error: the capture is cut short"}},
		"a known link":          {capturetest.Pcap(layers.LinkTypeIEEE802_11, 1<<16, segments), []string{"error: cannot read the link type 105"}},
		"a header":              {[]byte("hello"), []string{"error: this is no pcap"}},
	}
	for name, c := range cases {
		if log := read(c.file); !log.EndsWith(c.ends...) || len(log.With("failed")) > 0 {
			t.Errorf("without %s:\n%v", name, log)
		}
	}
}

func FuzzFollow(f *testing.F) {
	f.Add(game().Pcap())
	follower, log := capturetest.NewLog(java(), secret)
	f.Fuzz(func(t *testing.T, file []byte) {
		log.Lines, log.Explained = nil, nil
		found := follower.Found()
		_ = capture.Follow(bytes.NewReader(file), follower)
		if (follower.Found() > found) != (len(log.Lines) > 0) {
			t.Errorf("%d connections have the lines %q", follower.Found()-found, log.Lines)
		}
	})
}

func TestDamageLeavesEarlierPacketsAlone(t *testing.T) {
	talk := capturetest.NewTalk(java(), "1.21.4").Greet().Compress(16).Join("RegistryData", "serverbound/KnownPacks")
	greeting := len(capturetest.NewTalk(java(), "1.21.4").Greet().Pcap())
	whole := talk.Say("JoinGame", "SpawnEntity", "EntityMetadata", "ChunkData", "DestroyEntities").Pcap()
	want := read(whole).Lines[:3]
	for seed := range uint64(300) {
		random, file := rand.New(rand.NewPCG(seed, 1)), slices.Clone(whole)
		for range 1 + random.IntN(8) {
			file[greeting+random.IntN(len(file)-greeting)] = byte(random.Uint32())
		}
		if got := read(file); !slices.Equal(got.Lines[:min(len(got.Lines), len(want))], want) {
			t.Fatalf("seed %d:\n%v", seed, got)
		}
	}
}
