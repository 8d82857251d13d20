package proof

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path"
	"testing"

	"mcpdoc/model"
	"mcpdoc/site/testenv"
)

// A Peer is another implementation, running as a process of its own.
// testdata/serve.cjs describes what the two say to each other.
type Peer struct {
	packets  map[int][]peerPacket // by protocol number
	tables   map[int]nameTable
	requests *json.Encoder
	answers  *json.Decoder
}

type peerPacket struct {
	State, Name string
	To          string // empty if the peer does not tell directions apart
	ID          int
	Layout      string // a hash of the packet's type and all that it uses
}

func (p peerPacket) path() string { return path.Join(p.State, p.To, p.Name) }

// A reading is what the peer made of one body.
type reading struct {
	Leaves    []peerLeaf
	NewTables map[int]nameTable
	Size      int // in bytes
	Error     string
}

type peerLeaf struct {
	At, Size    int    // in bits
	Type        string // as the peer names it
	Encoding    string // as leaf.encoding names ours
	Name, Value string
	Table       int // in Peer.tables, or 0
}

// A nameTable names the tags of an enum or the masks of flags.
type nameTable map[string]string

// StartNode runs a script that needs some npm packages as a peer, until the test ends.
func StartNode(t *testing.T, script string, packages testenv.Packages) *Peer {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Node(t), script)
	cmd.Env = append(os.Environ(), "NODE_PATH="+testenv.NodeModules(t, packages))
	return start(t, cmd)
}

func start(t *testing.T, cmd *exec.Cmd) *Peer {
	t.Helper()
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

	p := &Peer{tables: map[int]nameTable{}, requests: json.NewEncoder(stdin), answers: json.NewDecoder(stdout)}
	if err := p.answers.Decode(&p.packets); err != nil {
		t.Fatalf("listing the peer's packets: %v", err)
	}
	return p
}

// packetsOf lists the peer's packets in a version, or returns nil if it lacks the version.
func (p *Peer) packetsOf(v *model.Version) []peerPacket { return p.packets[v.Number] }

// read has the peer read bodies as the packet at an index of packetsOf.
func (p *Peer) read(t *testing.T, v *model.Version, index int, bodies [][]byte) []reading {
	t.Helper()
	if err := p.requests.Encode(map[string]any{"version": v.Number, "packet": index, "bodies": bodies}); err != nil {
		t.Fatal(err)
	}
	var readings []reading
	if err := p.answers.Decode(&readings); err != nil {
		t.Fatalf("reading %s in %s: %v", p.packetsOf(v)[index].path(), v.Key(), err)
	}
	for _, r := range readings {
		maps.Copy(p.tables, r.NewTables)
	}
	return readings
}
