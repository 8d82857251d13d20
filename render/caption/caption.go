// Package caption words the names of versions, groups and IDs, so that they read
// the same on every page. A version may have several release names, share one with
// another version, or have only its number.
package caption

import (
	"strconv"
	"strings"

	"mcpdoc/model"
)

// ProtocolVersion heads a page of one version: "Java Edition 1.20.2".
func ProtocolVersion(p *model.Protocol, v *model.Version) string { return p.Title + " " + v.Label() }

// Version stands alone in a sentence or a menu, where a bare number would not.
func Version(v *model.Version) string {
	if len(v.Names) == 0 {
		return "protocol " + strconv.Itoa(v.Number)
	}
	return v.Label()
}

// NumberedVersion tells apart versions that share a release name: "1.20.2 (764)".
func NumberedVersion(v *model.Version) string {
	if len(v.Names) == 0 {
		return v.Label()
	}
	return v.Label() + " (" + strconv.Itoa(v.Number) + ")"
}

// FirstRelease names a version by the oldest of its releases.
func FirstRelease(v *model.Version) string {
	if len(v.Names) == 0 {
		return Version(v)
	}
	return v.Names[0]
}

// ReleaseEnds names the oldest and the newest release of a version.
func ReleaseEnds(v *model.Version) (first, last string) {
	if len(v.Names) == 0 {
		return v.Label(), v.Label()
	}
	return v.Names[0], v.Names[len(v.Names)-1]
}

// Group heads the packets of one state and direction: "Play clientbound".
func Group(state *model.State, to model.Direction) string {
	return UpperFirst(strings.TrimSpace(state.Name + " " + to.String()))
}

// UpperFirst starts a word with a capital.
func UpperFirst(ascii string) string {
	if ascii == "" {
		return ""
	}
	return strings.ToUpper(ascii[:1]) + ascii[1:]
}

// PacketID is in hex, or empty where packets carry no ID.
func PacketID(packet *model.Packet) string {
	if packet.State.IDType == nil {
		return ""
	}
	return model.Hex(int64(packet.ID))
}

// ShowsChannel reports whether a packet's channel is worth naming beside its ID:
// it is the packet's own, or it has had several names.
func ShowsChannel(h *model.PacketHistory) bool {
	return h.State.Single || len(h.State.FormerChannels) > 0 && len(h.Channels()) > 1
}

// Address is a packet's ID, its channel, or both.
func Address(packet *model.Packet) string {
	if !ShowsChannel(packet.History) {
		return PacketID(packet)
	}
	return strings.TrimSpace(PacketID(packet) + " " + packet.Channel)
}
