package main

import (
	"os"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/connection/capture/capturetest"
)

func TestEveryVersionOfJavaIsResolvedOnDemand(t *testing.T) {
	java := newBundledJava()
	for _, v := range java.whole().Versions {
		if got := java.with(v.Key()).Versions[v.Index]; got.Key() != v.Key() || len(got.Packets) != len(v.Packets) {
			t.Errorf("version %s has %d packets, want %d", v.Key(), len(got.Packets), len(v.Packets))
		}
	}
	if len(java.byVersion) > mostResolvedAlone {
		t.Errorf("%d versions were resolved alone", len(java.byVersion))
	}
}

// --only has all versions resolved at once, and here leaves no packet out.
func TestATraceIsTheSameWithItsVersionResolvedAlone(t *testing.T) {
	whole := newBundledJava().whole()
	var everyPacket []string
	for _, h := range whole.Packets {
		everyPacket = append(everyPacket, h.Path())
	}
	t.Chdir(t.TempDir())
	for _, release := range []string{"1.8", "1.16.5", "1.20.1", whole.Latest().Names[0]} {
		talk := capturetest.NewTalk(whole, release).Greet().Compress(256).Join()
		args := []string{"trace", "--explain"}
		for to, receiver := range receivers {
			if err := os.WriteFile(receiver, talk.Bytes(model.Direction(to)), 0o644); err != nil {
				t.Fatal(err)
			}
			args = append(args, "--to-"+receiver, receiver)
		}
		var alone, together, stderr strings.Builder
		code := run(args, streams{nil, &alone, &stderr})
		run(append(args, "--only", strings.Join(everyPacket, ",")), streams{nil, &together, &stderr})
		if code != exitDone || alone.String() != together.String() {
			t.Errorf("%s: exits with %d and %s, and prints\n%s\nwant\n%s", release, code, &stderr, &alone, &together)
		}
	}
}
