// Package openboatutils_test holds the bundled definitions of OpenBoatUtils to
// the facts in the mod's source and documentation, by o7Moon and contributors.
package openboatutils_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
)

func version(t *testing.T, p *model.Protocol, number int) *model.Version {
	t.Helper()
	v, err := p.FindVersion(fmt.Sprint(number))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// wire spells a type by its bytes alone.
func wire(t *model.Type) string {
	t = t.Underlying()
	switch {
	case t.Kind == model.KindList:
		return wire(t.Elem) + "[]"
	case t.Kind == model.KindNamed && t.Def.Form == model.Enum:
		return wire(t.Def.Base)
	case t.Kind == model.KindNamed:
		return layout(t.Def)
	}
	return t.Name()
}

func layout(def *model.Def) string {
	var types []string
	for field := range model.Fields(def.Items) {
		types = append(types, wire(field.Type))
	}
	return strings.Join(types, " ")
}

func TestProtocol9HasTheOriginalPackets(t *testing.T) {
	want := []string{
		"0 Reset: ",
		"1 Set Step Height: Float32",
		"2 Set Default Slipperiness: Float32",
		"3 Set Block(s) Slipperiness: Float32 String",
		"4 Set Boat Fall Damage: Bool",
		"5 Set Boat Water Elevation: Bool",
		"6 Set Boat Air Control: Bool",
		"7 Set Boat Jump Force: Float32",
		"8 Set Mode: SInt16",
		"9 Set Gravity: Float64",
		"10 Set Yaw Acceleration: Float32",
		"11 Set Forward Acceleration: Float32",
		"12 Set Backward Acceleration: Float32",
		"13 Set Turning Forward Acceleration: Float32",
		"14 Allow Acceleration Stacking: Bool",
		"15 Resend Version: ",
		"16 Set Underwater Control: Bool",
		"17 Set Surface Water Control: Bool",
		"18 Set Exclusive Mode: SInt16",
		"19 Set Coyote Time: SInt32",
		"20 Set Water Jumping: Bool",
		"21 Set Swim Force: Float32",
		"22 Clear Blocks Slipperiness: String",
		"23 Clear All Slipperiness: ",
		"24 Apply Mode Series: SInt16 SInt16[]",
		"25 Apply Exclusive Mode Series: SInt16 SInt16[]",
		"26 Set Per-Block Setting: SInt16 Float32 String",
		"0 Version: SInt32",
	}
	var got []string
	for _, packet := range version(t, resolvetest.Bundled(t, "openboatutils"), 9).Packets {
		got = append(got, fmt.Sprintf("%d %s: %s", packet.ID, packet.Title, layout(packet.Def)))
		if packet.State.Channel != "openboatutils:settings" || packet.State.IDType.Name() != "SInt16" ||
			(packet.To == model.Serverbound) != (packet.Name == "Version") {
			t.Errorf("%s is %s on %s, with an ID of type %s", packet.Name, packet.To, packet.State.Channel, packet.State.IDType.Name())
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestPacketsKeepTheirIDsFromTheirFirstVersions(t *testing.T) {
	// Each row names packets whose IDs count on from id.
	arrivals := []struct {
		folder    string
		since, id int
		slugs     string
	}{
		{"settings/clientbound", 0, 0, "reset set-step-height set-default-slipperiness set-blocks-slipperiness set-boat-fall-damage " +
			"set-boat-water-elevation set-boat-air-control set-boat-jump-force set-mode"},
		{"settings/clientbound", 1, 9, "set-gravity set-yaw-acceleration set-forward-acceleration set-backward-acceleration " +
			"set-turning-forward-acceleration allow-acceleration-stacking"},
		{"settings/clientbound", 3, 15, "resend-version"},
		{"settings/clientbound", 4, 16, "set-underwater-control set-surface-water-control set-exclusive-mode set-coyote-time " +
			"set-water-jumping set-swim-force"},
		{"settings/clientbound", 6, 22, "clear-blocks-slipperiness clear-all-slipperiness apply-mode-series " +
			"apply-exclusive-mode-series set-per-block-setting"},
		{"settings/clientbound", 10, 27, "set-collision-mode"},
		{"settings/clientbound", 11, 28, "set-step-while-falling"},
		{"settings/clientbound", 14, 29, "set-interpolation-compat"},
		{"settings/clientbound", 15, 30, "set-collision-resolution add-to-collision-filter clear-collision-filter"},
		{"settings/clientbound", 19, 33, "compound set-walltap-multiplier set-jumps set-scale set-step-up-slipperiness set-reset-on-world-load"},
		{"settings/clientbound", 20, 39, "set-fix-double-water-elevation set-lateral-slipperiness set-brake-slipperiness apply-impulse " +
			"apply-impulse-relative set-multi-stepping set-max-speed set-max-speed-resistance set-honey-compatibility"},
		{"settings/clientbound", 20, 32767, "transaction-wrapper"},
		{"settings/serverbound", 0, 0, "version"},
		{"settings/serverbound", 20, 32767, "transaction-response"},
		{"context/clientbound", 19, 0, "reset-context switch-context drop-context store-context entity-context"},
		{"configuration/serverbound", 19, 0, "version"},
	}
	p := resolvetest.Bundled(t, "openboatutils")
	for number := range 23 {
		var want, got []string
		for _, row := range arrivals {
			for i, slug := range strings.Fields(row.slugs) {
				if row.since <= number {
					want = append(want, fmt.Sprint(row.folder, "/", slug, " ", row.id+i))
				}
			}
		}
		for _, packet := range version(t, p, number).Packets {
			got = append(got, fmt.Sprint(packet.History.Path(), " ", packet.ID))
		}
		if !slices.Equal(got, want) {
			t.Errorf("protocol %d has\n%s\nwant\n%s", number, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestNamesPassBetweenNumbers(t *testing.T) {
	p := resolvetest.Bundled(t, "openboatutils")
	for _, c := range []struct {
		enum    string
		version int
		member  string
		value   int64
		members int
	}{
		{"Mode", 0, "RALLY", 0, 4},
		{"Mode", 3, "BA", 2, 5},
		{"Mode", 4, "BA", 6, 8},
		{"Mode", 4, "BA_NOFD", 2, 8},
		{"Mode", 5, "BA", 14, 16},
		{"Mode", 5, "BROKEN_SLIME_BA_BLUE_NOFD", 4, 16},
		{"Mode", 13, "DEFAULT_BLUE_ICE", 19, 24},
		{"Mode", 14, "DEFAULT_BLUE_ICE", 24, 25},
		{"PerBlockSetting", 18, "turnForwardsAccel", 4, 5},
		{"PerBlockSetting", 19, "TURN_FORWARDS_ACCEL", 4, 9},
		{"PerBlockSetting", 20, "MAX_SPEED_RESISTANCE", 12, 13},
		{"CollisionMode", 14, "NO_ENTITIES", 2, 3},
		{"CollisionMode", 15, "NO_BOATS_OR_PLAYERS_PLUS_FILTER", 4, 5},
	} {
		members := p.FindType(c.enum).In[version(t, p, c.version).Index].Members
		found := slices.ContainsFunc(members, func(m *model.Member) bool { return m.Name == c.member && m.Value == c.value })
		if !found || len(members) != c.members {
			t.Errorf("%s in %d has %d members, want %d with %s = %d", c.enum, c.version, len(members), c.members, c.member, c.value)
		}
	}
}
