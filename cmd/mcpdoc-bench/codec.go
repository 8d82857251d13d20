package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/site"
	"mcpdoc/site/testenv"
)

const smallPacket = 256 // bytes

// edition is the packets to the client of one release, and the peer that reads them too.
type edition struct {
	protocol, release, state, peer string
	packages                       testenv.Packages
	packets                        func(e edition, modules string) ([][]byte, error)
}

var (
	// Its release is the newest that has captures.
	java    = edition{"java", "1.20.1", "play", "node-minecraft-protocol", testenv.Minecraft, capturedPackets}
	bedrock = edition{"bedrock", "1.21.130", "game", "bedrock-protocol", testenv.Bedrock, examplePackets}
)

// codecRows times whole commands, which read their lines from a file and write another.
func (b *bench) codecRows() []row {
	const million = 1_000_000
	one := b.codecRow("codec-decode-one", "decode --json on one packet", 8, java, "decode", 1)
	return slices.Concat(
		one[:1], // which has no floor to speak of
		b.codecRow("codec-decode", "decode --json on a million small packets", 8, java, "decode", million),
		b.codecRow("codec-encode", "encode on those", 5, java, "encode", million),
		b.codecRow("codec-bedrock-decode", "decode --json on a million small Bedrock packets", 8, bedrock, "decode", million),
		b.codecRow("codec-bedrock-encode", "encode on those", 5, bedrock, "encode", million),
	)
}

func (b *bench) codecRow(name, work string, goal float64, e edition, mode string, lines int) []row {
	return b.withFloor(row{name: name, work: work, peer: e.peer, goal: goal}, func() (jobs pair[streamJob], err error) {
		packets, err := b.smallPackets(e)
		if err != nil {
			return jobs, err
		}
		var hex []byte
		for i := range lines {
			hex = append(hex, packets[i%len(packets)]...)
		}
		inputs := pair[string]{b.path("hex"), b.path("hex")}
		if err := os.WriteFile(inputs.ours, hex, 0o644); err != nil {
			return jobs, err
		}
		if mode == "encode" { // each side reads the JSON that it writes
			json := pair[string]{b.path("our-json"), b.path("their-json")}
			if _, err := timeLines(b.ourCodec(e, "decode"), inputs.ours, json.ours, lines); err != nil {
				return jobs, err
			}
			if _, err := timeLines(b.theirCodec(e, "decode"), inputs.theirs, json.theirs, lines); err != nil {
				return jobs, err
			}
			inputs = json
		}
		jobs.ours = streamJob{func() *exec.Cmd { return b.ourCodec(e, mode) }, inputs.ours, lines}
		jobs.theirs = streamJob{func() *exec.Cmd { return b.theirCodec(e, mode) }, inputs.theirs, lines}
		return jobs, nil
	})
}

func (b *bench) ourCodec(e edition, mode string) *exec.Cmd {
	args := []string{mode, "--protocol", e.protocol, "--version", e.release, "--state", e.state, "--to", "client"}
	if mode == "decode" {
		args = append(args, "--json")
	}
	return b.ours(args...)
}

func (b *bench) theirCodec(e edition, mode string) *exec.Cmd {
	return b.peer(e.packages, mode, e.protocol, e.release)
}

// smallPackets returns a line of hex for each small packet that the peer can decode and encode.
func (b *bench) smallPackets(e edition) ([][]byte, error) {
	if lines, known := b.screened[e.protocol]; known {
		return lines, nil
	}
	modules, err := e.packages.Install(b.ctx)
	if err != nil {
		return nil, err
	}
	packets, err := e.packets(e, modules)
	if err != nil {
		return nil, err
	}
	packets = slices.DeleteFunc(packets, func(packet []byte) bool { return len(packet) >= smallPacket })
	var hex []byte
	for _, packet := range packets {
		hex = fmt.Appendf(hex, "%x\n", packet)
	}
	screen := b.theirCodec(e, "screen")
	screen.Stdin = bytes.NewReader(hex)
	kept, err := screen.Output()
	if err != nil {
		return nil, err
	}
	lines := slices.Collect(bytes.Lines(kept))
	log.Printf("  using the %d of %d small packets that %s can round-trip", len(lines), len(packets), e.peer)
	b.screened[e.protocol] = lines
	return lines, nil
}

// capturedPackets reads the recordings of real servers in minecraft-packets.
func capturedPackets(e edition, modules string) ([][]byte, error) {
	return readCaptures(modules, e.release, "*")
}

func readCaptures(modules, release, packet string) (packets [][]byte, err error) {
	files, err := filepath.Glob(filepath.Join(modules, "minecraft-packets", "minecraft-packets", "data", "pc", release, "from-server", packet, "*.raw"))
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		packets = append(packets, data)
	}
	return packets, nil
}

// examplePackets makes the example of each packet's page.
func examplePackets(e edition, _ string) (packets [][]byte, err error) {
	protocol, err := bundled(e.protocol)
	if err != nil {
		return nil, err
	}
	version, err := protocol.FindVersion(e.release)
	if err != nil {
		return nil, err
	}
	c := codec.New(deflate.Standard{})
	for _, packet := range version.PacketsOf(protocol.FindState(e.state), model.Clientbound) {
		example, err := sample.Example(c, packet)
		if err != nil {
			return nil, err
		}
		packets = append(packets, example.Bytes())
	}
	return packets, nil
}

func bundled(name string) (*model.Protocol, error) {
	protocols, problems := site.Bundled().Protocols(name)
	if len(problems) > 0 {
		return nil, fmt.Errorf("the bundled definitions have mistakes: %s", problems[0])
	}
	return protocols[0], nil
}
