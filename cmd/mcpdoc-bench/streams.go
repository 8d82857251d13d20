package main

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/connection/capture/capturetest"
	"mcpdoc/site/testenv"
)

func (b *bench) streamRows() []row {
	return slices.Concat(
		b.withFloor(row{name: "trace", work: "trace --json on a connection of a million small packets", peer: java.peer, goal: 8}, b.traceJobs),
		b.withFloor(row{name: "chunks-count", work: "decode --json --count block_state on 2,000 captured chunks", peer: "prismarine-chunk", goal: 10},
			func() (pair[streamJob], error) { return b.chunkJobs("--count", "block_state") }),
		b.withFloor(row{name: "chunks-explain", work: "decode --json --explain on those, while the peer prints nothing more", peer: "prismarine-chunk"},
			func() (pair[streamJob], error) { return b.chunkJobs("--explain") }),
	)
}

// traceJobs has both sides read all that a server sent, from its login on.
func (b *bench) traceJobs() (jobs pair[streamJob], err error) {
	const packets, threshold = 1_000_000, 256
	lines, err := b.smallPackets(java)
	if err != nil {
		return jobs, err
	}
	protocol, err := bundled(java.protocol)
	if err != nil {
		return jobs, err
	}
	talk := capturetest.NewTalk(protocol, java.release).Greet().Compress(threshold).Join()
	login := len(talk.Writes)
	for i := range packets {
		packet, err := hex.AppendDecode(nil, bytes.TrimSpace(lines[i%len(lines)]))
		if err != nil {
			return jobs, err
		}
		talk.Frame(capturetest.Write{To: model.Clientbound, Data: packet})
	}
	toClient, toServer := b.path("to-client"), b.path("to-server")
	err = cmp.Or(os.WriteFile(toClient, talk.Bytes(model.Clientbound), 0o644), os.WriteFile(toServer, talk.Bytes(model.Serverbound), 0o644))
	if err != nil {
		return jobs, err
	}
	ours := func() *exec.Cmd { return b.ours("trace", "--json", "--to-client", toClient, "--to-server", toServer) }
	theirs := func() *exec.Cmd { return b.peer(java.packages, "trace", java.protocol, java.release) }
	return pair[streamJob]{streamJob{ours, toClient, login + packets}, streamJob{theirs, toClient, packets}}, nil
}

// chunkJobs has both sides unpack every block state. The peer adds them up.
func (b *bench) chunkJobs(flags ...string) (jobs pair[streamJob], err error) {
	const columns = 2000
	packages := slices.Concat(testenv.Minecraft, testenv.Chunks)
	modules, err := packages.Install(b.ctx)
	if err != nil {
		return jobs, err
	}
	captures, err := readCaptures(modules, java.release, "map_chunk")
	if err != nil {
		return jobs, err
	}
	var text []byte
	for i := range columns {
		text = fmt.Appendf(text, "%x\n", captures[i%len(captures)])
	}
	input := b.path("chunks")
	if err := os.WriteFile(input, text, 0o644); err != nil {
		return jobs, err
	}
	ours := func() *exec.Cmd {
		cmd := b.ourCodec(java, "decode")
		cmd.Args = append(cmd.Args, flags...)
		return cmd
	}
	theirs := func() *exec.Cmd { return b.peer(packages, "chunks", java.protocol, java.release) }
	return pair[streamJob]{streamJob{ours, input, columns}, streamJob{theirs, input, columns}}, nil
}
