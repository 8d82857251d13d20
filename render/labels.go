package render

import (
	"strconv"
	"strings"

	"mcpdoc/model"
)

func versionTitle(p *model.Protocol, v *model.Version) string { return p.Title + " " + v.Label() }

// versionName stands alone in a sentence or a menu, where a bare number would not.
func versionName(v *model.Version) string {
	if len(v.Names) == 0 {
		return "protocol " + strconv.Itoa(v.Number)
	}
	return v.Label()
}

func firstRelease(v *model.Version) string {
	if len(v.Names) == 0 {
		return versionName(v)
	}
	return v.Names[0]
}

// sameLayoutLabel says how long a layout lasts: "since 1.19", "1.9 to 1.12.2".
func sameLayoutLabel(p *model.Protocol, run [2]int) string {
	first, last := p.Versions[run[0]], p.Versions[run[1]]
	switch {
	case last == p.Latest():
		return "since " + firstRelease(first)
	case first == last:
		return "only " + versionName(first)
	case len(last.Names) == 0:
		return firstRelease(first) + " to " + strconv.Itoa(last.Number)
	}
	return firstRelease(first) + " to " + last.Names[len(last.Names)-1]
}

// groupTitle heads the packets of one state and direction: "Play clientbound".
func groupTitle(state *model.State, to model.Direction) string {
	return upperFirst(strings.TrimSpace(state.Name + " " + to.String()))
}

func upperFirst(ascii string) string {
	if ascii == "" {
		return ""
	}
	return strings.ToUpper(ascii[:1]) + ascii[1:]
}

// packetGroup is the packets of one state and direction.
type packetGroup struct {
	state   *model.State
	to      model.Direction
	packets []*model.Packet
}

// groupPackets splits packets that are in the order of Version.Packets.
func groupPackets(packets []*model.Packet) []packetGroup {
	var groups []packetGroup
	start := 0
	for i, packet := range packets {
		if i+1 == len(packets) || packets[i+1].State != packet.State || packets[i+1].To != packet.To {
			groups = append(groups, packetGroup{packet.State, packet.To, packets[start : i+1]})
			start = i + 1
		}
	}
	return groups
}

// packetID is in hex, or empty where packets carry no ID.
func packetID(packet *model.Packet) string {
	if packet.State.IDType == nil {
		return ""
	}
	return model.Hex(int64(packet.ID))
}
