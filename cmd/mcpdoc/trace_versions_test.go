package main

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gopacket/gopacket/layers"

	"mcpdoc/model/connection/capture/capturetest"
	"mcpdoc/site"
)

// --only has all versions resolved at once, and here leaves no packet out.
func TestATraceIsTheSameWithItsVersionsResolvedOnDemand(t *testing.T) {
	protocols, _ := site.Bundled().Protocols(usualProtocol)
	whole := protocols[0]
	var everyPacket []string
	for _, h := range whole.Packets {
		everyPacket = append(everyPacket, h.Path())
	}
	var segments []capturetest.Segment
	for i, v := range whole.Versions {
		talk := capturetest.NewTalk(whole, v.Key()).Greet().Join().Say("JoinGame", "EntityMetadata", "play/clientbound/KeepAlive")
		segments = append(segments, capturetest.Segments(fmt.Sprint("192.0.2.1:", 40000+i), "192.0.2.2:25565", talk.Writes, 1400)...)
	}
	file := capturetest.Pcap(layers.LinkTypeEthernet, 1<<16, segments)

	t.Chdir(t.TempDir())
	var alone, together, stderr strings.Builder
	code := run([]string{"trace", "--explain", "-"}, streams{bytes.NewReader(file), &alone, &stderr})
	run([]string{"trace", "--explain", "--only", strings.Join(everyPacket, ","), "-"}, streams{bytes.NewReader(file), &together, &stderr})
	if code != exitDone || alone.String() != together.String() || !strings.Contains(alone.String(), fmt.Sprint(len(whole.Versions), " connections")) {
		t.Errorf("exits with %d and %s, and prints\n%s\nwant\n%s", code, &stderr, &alone, &together)
	}
}
