package javaproof

import (
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
)

// minecraft-data leaves these as bare numbers, and a capture decodes under any
// name, so no other test sees a member that comes or goes a release too soon.
func TestMembersComeAndGo(t *testing.T) {
	t.Parallel()
	const today = 1 << 30
	tests := []struct {
		typ, member string
		value       int64
		first, last int
	}{
		{"BossBarFlags", "Fog", 0x04, 401, today},
		{"EntityStatusCode", "ArrowParticles", 0, 107, today},
		{"EntityStatusCode", "Jump", 1, 4, today},
		{"EntityStatusCode", "Hurt", 2, 4, 761},
		{"EntityStatusCode", "TamingFailed", 6, 4, today},
		{"EntityStatusCode", "BadOmenTriggered", 43, 477, 765},
		{"WorldEventKind", "DoorToggle", 1003, 4, 5},
		{"WorldEventKind", "DoorOpen", 1003, 47, 47},
		{"WorldEventKind", "DoorClose", 1006, 47, 47},
		{"WorldEventKind", "IronDoorOpen", 1005, 107, 760},
		{"WorldEventKind", "IronDoorClose", 1011, 107, 760},
		{"WorldEventKind", "StopRecord", 1011, 762, today},
		{"WorldEventKind", "IronTrapdoorOpen", 1037, 107, 760},
		{"WorldEventKind", "EndPortalOpen", 1038, 335, today},
		{"WorldEventKind", "WindChargeShoot", 1051, 767, today},
		{"WorldEventKind", "InstantPotionSplashSound", 1054, 777, today},
		{"WorldEventKind", "BrushFinish", 3008, 762, today},
		{"WorldEventKind", "EggCrack", 3009, 763, today},
		{"WorldEventKind", "GustDust", 3010, 765, 765},
	}
	java := resolvetest.Bundled(t, "java")
	for _, tt := range tests {
		for i, def := range java.FindType(tt.typ).In {
			has := def != nil && slices.ContainsFunc(def.Members, func(m *model.Member) bool {
				return m.Name == tt.member && m.Value == tt.value
			})
			if n := java.Versions[i].Number; has != (tt.first <= n && n <= tt.last) {
				t.Errorf("%s has %s as %d in %d: got %t, want %t", tt.typ, tt.member, tt.value, n, has, !has)
			}
		}
	}
}
