package ties_test

import (
	"fmt"
	"strings"
	"testing"

	"mcpdoc/model/author/ties"
	"mcpdoc/model/resolve/resolvetest"
)

func TestDisagreements(t *testing.T) {
	for name, c := range map[string]struct{ entries, members, want string }{
		"in step":                       {"fire, (2) light, frost", "Fire, (2) Light, Frost", ""},
		"a member's own name":           {"fire, (2) light, frost", "Fire, (2) Light, Ice", ""},
		"only some entries":             {"fire, frost, (2) light", "{1} Frost", ""},
		"a tag that is no ID":           {"fire, (2) light", "{-1} Nothing, Fire, (2) Light", ""},
		"a catch-all for new entries":   {"fire, (2) light", "Fire, {else} Other", ""},
		"an unknown member":             {"fire, (2) light, frost", "Fire: VInt\n  (2) Light\n    !unknown Later.\n  Frost", ""},
		"an unknown registry":           {"(2) !unknown No list.\n  fire, (2) light, frost", "Fire, Frost", ""},
		"a renamed entry":               {"fire, ice\n    (2) !was frost", "Fire, Chill", ""},
		"a name that another one takes": {"old_fire\n    (2) !was fire\n  (2) fire", "(2) OldFire, Fire", ""},

		"a new entry in the middle": {"fire, (2) light, frost", "Fire, Frost", "Frost: Spell has no member for m:light, whose tag is 1 in version 2"},
		"a new entry at the end":    {"fire, (3) light", "Fire", "Fire: Spell has no member for m:light, whose tag is 1 in version 3"},
		"a lost entry":              {"(..<2) fire, frost", "Fire, Frost", "Fire: Spell.Fire stands for m:fire, which spell no longer has in version 2"},
		"a replaced entry":          {"fire, (..<2) frost, (2) light", "Fire, Ice", "Ice: Spell.Ice stands for m:frost, which spell no longer has in version 2"},
		"a wrong order":             {"fire, big/frost", "BigFrost, Fire", "BigFrost: Spell.BigFrost has the tag 0, but that of m:big/frost is 1 in version 1"},
		"an own name left behind":   {"(2) light, fire, frost", "{1} Ice", "Ice: Spell.Ice has the tag 1, but that of m:frost is 2 in version 2"},
		"a shift under a catch-all": {"(2) light, fire", "Fire, {else} Other", "Fire: Spell.Fire has the tag 0, but that of m:fire is 1 in version 2"},
		"a shift while unknown":     {"(2..<3) !unknown No list.\n  (2) light, fire, frost", "{1} Ice", "Ice: Spell.Ice has the tag 1, but that of m:frost is 2 in version 3"},
	} {
		text := fmt.Sprintf("Cast(1, 0) -> Client:\n  spell: Spell\nspell -> Registry[m]:\n  %s\nSpell -> Enum[VInt of spell]:\n  %s\n", c.entries, c.members)
		if got := check(t, text); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTagsWithAnOffsetOrOfStates(t *testing.T) {
	const start = "Cast(1, 0) -> Client:\n  e: E\nblock -> Registry[m]:\n  air, (2) sand, log\nstate -> States[block]:\n  log:\n    axis: x, y\n"
	for enum, want := range map[string]string{
		"E -> Enum[Number]:\n  Empty, Air, (2) Sand, Log\nNumber -> VInt of block + 1": "",
		"E -> Enum[VInt of block + 1]:\n  Air":                                         "Air: E.Air has the tag 0, but that of m:air is 1 in version 1",
		"E -> Enum[VInt of state]:\n  {2} Log\n  (2) {3} Log":                          "",
		"E -> Enum[VInt of state]:\n  {2} Log":                                         "Log: E.Log has the tag 2, but that of m:log is 3 in version 2",
	} {
		if got := check(t, start+enum+"\n"); got != want {
			t.Errorf("%q: got %q, want %q", enum, got, want)
		}
	}
}

// check gives the name that each mistake is at, and its message.
func check(t *testing.T, text string) string {
	t.Helper()
	p := resolvetest.Files(t, map[string]string{"protocol.toml": "versions = [{ number = 1 }, { number = 2 }, { number = 3 }]", "a.nmp": text})
	var found []string
	for _, d := range ties.Check(p) {
		found = append(found, strings.Split(text, "\n")[d.Line-1][d.Column-1:][:d.Length]+": "+d.Message)
	}
	return strings.Join(found, "\n")
}
