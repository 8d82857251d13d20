package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/hex"
	"fmt"
	"os"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/connection/capture/capturetest"
	"mcpdoc/site/testenv"
)

//go:embed streams.cjs
var streamsScript []byte

func (b *bench) streamRows() []row {
	return []row{
		{
			name: "trace", work: "trace --json on a connection of a million small packets",
			peer: java.peer, unit: "ms", goal: 8, measure: medianOf(b.traceTimes, itself),
		},
		{
			name: "chunks", work: "decode --json --explain on 2,000 captured chunks",
			peer: "prismarine-chunk", unit: "ms", goal: 10, measure: medianOf(b.chunkTimes, itself),
		},
	}
}

// traceTimes has both sides read all that a server sent, from its login on.
func (b *bench) traceTimes() (times pair[[]float64], err error) {
	const packets, threshold = 1_000_000, 256
	lines, err := b.smallPackets(java)
	if err != nil {
		return times, err
	}
	protocol, err := bundled(java.protocol)
	if err != nil {
		return times, err
	}
	talk := capturetest.NewTalk(protocol, java.release).Greet().Compress(threshold).Join()
	login := len(talk.Writes)
	for i := range packets {
		packet, err := hex.AppendDecode(nil, bytes.TrimSpace(lines[i%len(lines)]))
		if err != nil {
			return times, err
		}
		talk.Frame(capturetest.Write{To: model.Clientbound, Data: packet})
	}
	toClient, toServer := b.path("to-client"), b.path("to-server")
	err = cmp.Or(os.WriteFile(toClient, talk.Bytes(model.Clientbound), 0o644), os.WriteFile(toServer, talk.Bytes(model.Serverbound), 0o644))
	if err != nil {
		return times, err
	}
	return alternate(b.runs,
		func() (float64, error) {
			ours := b.ours("trace", "--json", "--to-client", toClient, "--to-server", toServer)
			return timeLines(ours, os.DevNull, b.path("answers"), login+packets)
		},
		func() (float64, error) {
			return timeLines(b.node(java.packages, streamsScript, "trace", java.release), toClient, b.path("answers"), packets)
		})
}

// chunkTimes has both sides unpack every block state. Only mcpdoc also has to print them.
func (b *bench) chunkTimes() (times pair[[]float64], err error) {
	const columns = 2000
	packages := slices.Concat(testenv.Minecraft, testenv.Chunks)
	modules, err := packages.Install(b.ctx)
	if err != nil {
		return times, err
	}
	captures, err := readCaptures(modules, java.release, "map_chunk")
	if err != nil {
		return times, err
	}
	var text []byte
	for i := range columns {
		text = fmt.Appendf(text, "%x\n", captures[i%len(captures)])
	}
	input := b.path("chunks")
	if err := os.WriteFile(input, text, 0o644); err != nil {
		return times, err
	}
	return alternate(b.runs,
		func() (float64, error) {
			ours := b.ourCodec(java, "decode")
			ours.Args = append(ours.Args, "--explain")
			return timeLines(ours, input, b.path("answers"), columns)
		},
		func() (float64, error) {
			return timeLines(b.node(packages, streamsScript, "chunks", java.release), input, b.path("answers"), columns)
		})
}
