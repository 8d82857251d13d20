package javaproof

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"testing"

	"mcpdoc/site/testenv"
)

// peer is node-minecraft-protocol, running under testdata/peer.cjs.
type peer struct {
	packets  map[int][]peerPacket // by protocol number
	tables   map[int]nameTable
	requests *json.Encoder
	answers  *json.Decoder
}

type peerPacket struct {
	State, To, Name string
	ID              int
	Layout          string // a hash of the packet's type and all that it uses
}

func (p peerPacket) path() string { return p.State + "/" + p.To + "/" + p.Name }

// A reading is what the peer made of one body.
type reading struct {
	Leaves    []peerLeaf
	NewTables map[int]nameTable
	Size      int // in bytes
	Error     string
}

type peerLeaf struct {
	At, Size          int // in bits
	Type, Name, Value string
	Table             int // in peer.tables, or 0
}

// A nameTable names the tags of an enum or the masks of flags.
type nameTable map[string]string

func startPeer(t *testing.T) *peer {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Node(t), "testdata/peer.cjs")
	cmd.Env = append(os.Environ(), "NODE_PATH="+testenv.NodeModules(t, testenv.Minecraft))
	cmd.Stderr = os.Stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// The end of the test's context kills it, which Wait reports as an error.
	t.Cleanup(func() { _ = cmd.Wait() })

	p := &peer{tables: map[int]nameTable{}, requests: json.NewEncoder(stdin), answers: json.NewDecoder(stdout)}
	if err := p.answers.Decode(&p.packets); err != nil {
		t.Fatalf("listing minecraft-data's packets: %v", err)
	}
	return p
}

// read has the peer read bodies as the packet at an index of p.packets[version].
func (p *peer) read(t *testing.T, version, index int, bodies [][]byte) []reading {
	t.Helper()
	if err := p.requests.Encode(map[string]any{"version": version, "packet": index, "bodies": bodies}); err != nil {
		t.Fatal(err)
	}
	var readings []reading
	if err := p.answers.Decode(&readings); err != nil {
		t.Fatalf("reading %s in %d: %v", p.packets[version][index].path(), version, err)
	}
	for _, r := range readings {
		maps.Copy(p.tables, r.NewTables)
	}
	return readings
}
