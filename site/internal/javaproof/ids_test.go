package javaproof

import (
	"os"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
)

var directions = []model.Direction{model.Clientbound, model.Serverbound}

func TestIDsHaveNoGaps(t *testing.T) {
	java := resolvetest.Bundled(t, "java")
	for _, v := range java.Versions {
		for _, state := range java.States {
			if state.Name == "legacy" { // two packets are all that is left of the protocol before 1.7
				continue
			}
			for _, to := range directions {
				for id, packet := range packetsOf(v, state, to) {
					if packet.ID != id {
						t.Errorf("%d: %s/%s has no packet %s", v.Number, state.Name, to, model.Hex(int64(id)))
						break
					}
				}
			}
		}
	}
}

func TestIDsAndNamesMatchOtherProjects(t *testing.T) {
	java := resolvetest.Bundled(t, "java")
	for list, names := range nameLists(t, java) {
		packets := packetsOf(list.version, list.state, list.to)
		if len(packets) != len(names) {
			t.Errorf("%d: %s/%s has %d packets, and %d according to %s",
				list.version.Number, list.state.Name, list.to, len(packets), len(names), list.source)
		}
		for _, packet := range packets {
			if packet.ID < len(names) && !slices.Contains(packet.Aliases, names[packet.ID]) {
				t.Errorf("%d: %s is %s, which is %s according to %s",
					list.version.Number, packet.History.Path(), model.Hex(int64(packet.ID)), names[packet.ID], list.source)
			}
		}
	}
}

type nameList struct {
	source  string
	version *model.Version
	state   *model.State
	to      model.Direction
}

// nameLists gives the packet names, by ID, of every version that a source covers.
func nameLists(t *testing.T, java *model.Protocol) map[nameList][]string {
	t.Helper()
	text, err := os.ReadFile("testdata/packet-names.txt")
	if err != nil {
		t.Fatal(err)
	}
	lists := map[nameList][]string{}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		words := strings.Fields(line)
		list := nameList{source: words[0], state: java.FindState(words[1])}
		if words[2] == model.Serverbound.String() {
			list.to = model.Serverbound
		}
		first, err := java.FindVersion(words[3])
		if err != nil {
			t.Fatal(err)
		}
		versions := java.Versions[first.Index:]
		if list.source == "mojang" {
			versions = versions[:1]
		}
		for _, list.version = range versions {
			lists[list] = words[4:]
		}
	}
	return lists
}

// packetsOf lists the packets of a state and direction, by ID.
func packetsOf(v *model.Version, state *model.State, to model.Direction) []*model.Packet {
	return slices.DeleteFunc(slices.Clone(v.Packets), func(p *model.Packet) bool { return p.State != state || p.To != to })
}
