package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/connection/capture/capturetest"
	"mcpdoc/site"
)

//go:generate go test -trimpath -pgo=off -tags netgo,osusergo -run ^$ -bench UsualWork -benchtime 10s -cpuprofile usual.prof
//go:generate go tool pprof -proto -output default.pgo mcpdoc.test usual.prof

// BenchmarkUsualWork is what default.pgo is a profile of. The Go compiler reads that
// file to learn which calls are worth inlining. The packets here are the examples of
// the latest version, so that they are not those on which the speed is measured.
func BenchmarkUsualWork(b *testing.B) {
	const rounds = 500
	protocols, _ := site.Bundled().Protocols(usualProtocol)
	java := protocols[0]
	examples := sample.NewExamples(codec.New(deflate.Standard{}))
	talk := capturetest.NewTalk(java, java.Latest().Key()).Greet().Compress(256).Join()
	var packets [][]byte
	for _, p := range java.Latest().PacketsOf(java.FindState("play"), model.Clientbound) {
		example, err := examples.Of(p)
		if err != nil {
			b.Fatal(err)
		}
		if !p.HasEffect(model.EffectEnter) {
			// A connection has many more short packets than long ones.
			times := max(1, 256/max(len(example.Bytes()), 16))
			packets = append(packets, slices.Repeat([][]byte{bytes.Clone(example.Bytes())}, times)...)
		}
	}
	var hex []byte
	for _, packet := range slices.Repeat(packets, rounds) {
		hex = fmt.Appendf(hex, "%x\n", packet)
		talk.Frame(capturetest.Write{To: model.Clientbound, Data: packet})
	}
	b.Chdir(b.TempDir())
	for name, to := range map[string]model.Direction{"to-client": model.Clientbound, "to-server": model.Serverbound} {
		if err := os.WriteFile(name, talk.Bytes(to), 0o644); err != nil {
			b.Fatal(err)
		}
	}

	const place = " --protocol java --state play --to client"
	var json bytes.Buffer
	mustRun(b, "decode --json"+place, hex, &json)
	for _, work := range []struct {
		name, command string
		stdin         []byte
	}{
		{"decode", "decode --json" + place, hex},
		{"encode", "encode" + place, json.Bytes()},
		{"trace", "trace --json --to-client to-client --to-server to-server", nil},
		{"build", "build", nil},
	} {
		b.Run(work.name, func(b *testing.B) {
			for b.Loop() {
				mustRun(b, work.command, work.stdin, io.Discard)
			}
		})
	}
}

func mustRun(b *testing.B, command string, stdin []byte, stdout io.Writer) {
	b.Helper()
	var stderr strings.Builder
	if code := run(strings.Fields(command), streams{bytes.NewReader(stdin), stdout, &stderr}); code != exitDone {
		b.Fatalf("%s exits with %d: %s", command, code, &stderr)
	}
}
