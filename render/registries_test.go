package render

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/render/registries"
	"mcpdoc/render/subject"
)

var spells = map[string]string{"packets.nmp": `## Casts a [spell], or a [registries/spell].
Cast(1, 0x00) -> Client:
  spells: Array[VInt, SpellId]
  world: VInt of world

SpellId -> VInt of spell + 1

## What a wand can do.
spell -> Registry[mod]:
  fire, (2) light, frost

(2) world -> Registry:
  (3) !sent Cast
  plains
`}

func TestRegistriesAreLinkedInTheReadersVersion(t *testing.T) {
	s := testSite(t, spells)
	for _, c := range []struct{ page, selector, want string }{
		{"/demo/2/clientbound/cast/", ".kind .registry a", "/demo/2/registries/spell/ /demo/2/registries/world/"},
		{"/demo/1/clientbound/cast/", ".kind .registry a", "/demo/1/registries/spell/ /demo/registries/world/"},
		{"/demo/1/clientbound/cast/", "main a.follow", "/demo/1/registries/spell/ /demo/1/registries/spell/"},
		{"/demo/3/types/spell-id/", ".facts .registry a", "/demo/3/registries/spell/"},
		{"/demo/1/registries/", ".listing a", "/demo/1/registries/spell/"},
		{"/demo/2/registries/spell/", "#held-by a", "/demo/2/clientbound/cast/ /demo/2/types/spell-id/"},
		{"/demo/3/registries/spell/", `.facts a[href$=".json"]`, "/demo/2/registries/spell.json"},
		{"/demo/3/registries/world/", ".notice a", "/demo/3/clientbound/cast/ /demo/2/registries/world/"},
		{"/demo/3/registries/world/", ".entry-rows a", ""},
	} {
		var got []string
		for _, link := range visit(t, s, c.page).Find(c.selector).EachIter() {
			got = append(got, strings.TrimPrefix(link.AttrOr("href", ""), "/repo"))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s on %s leads to %q, want %s", c.selector, c.page, got, c.want)
		}
	}
}

func TestRegistriesChangeOnTheirOwn(t *testing.T) {
	s := testSite(t, spells)
	for _, path := range []string{"/demo/2/changes/", "/demo/registries/spell/"} {
		got := strings.Fields(visit(t, s, path).Find(".runs td").AppendHtml(" ").Text())
		if want := []string{"+", "1", "light", "#", "1", "2", "frost"}; !slices.Equal(got, want) {
			t.Errorf("%s shows %q, want %q", path, got, want)
		}
	}
	if visit(t, s, "/demo/2/changes/").Find(".group:not(#registries)").Length() > 0 {
		t.Error("a registry marks the packet that holds its IDs")
	}
}

func TestTheMarkdownOfRegistriesIsChecked(t *testing.T) {
	s := testSite(t, map[string]string{
		"packets.nmp": `Cast(1, 0x00) -> Client: None
## See [One].
spell -> Registry:
  (2) !note See [Two].
  (3) !unknown See [Three].
  ## See [registries/spel].
  fire
`,
		"content/guide.md": "# Guide\n\n```embed\ntable spell\n```\n",
	})
	var got []string
	for _, d := range s.Check(s.Routes()) {
		got = append(got, d.String())
	}
	for _, want := range []string{"called One", "called Two", "called Three", "did you mean registries/spell", "cannot be embedded"} {
		if !strings.Contains(strings.Join(got, "\n"), want) {
			t.Errorf("nothing says %q among %q", want, got)
		}
	}
}

func TestAStateMayBeCalledRegistries(t *testing.T) {
	s := testSite(t, map[string]string{
		"protocol.toml":          "[[states]]\nname = \"registries\"\n",
		"registries/packets.nmp": "Cast(1, 0x00) -> Client:\n  spell: VInt of clientbound\nclientbound -> Registry:\n  fire\n",
	})
	seen := map[string]bool{}
	for _, route := range s.Routes() {
		if seen[route.Path] {
			t.Errorf("two files have the address %s", route.Path)
		}
		seen[route.Path] = true
	}
	if !seen["/demo/1/registries/clientbound/cast/"] || !seen["/demo/1/registries/clientbound/"] {
		t.Error("the packet or the registry has no page")
	}
}

// The script only joins an entry's name to a state of its shape, so that must give what the model says.
func TestALedgerNamesEveryState(t *testing.T) {
	java := resolvetest.Bundled(t, "java")
	states := java.Registries.Find("block_state")
	text, err := json.Marshal(registries.NewLedger(java, states))
	var ledger registries.Ledger
	if err != nil || json.Unmarshal(text, &ledger) != nil {
		t.Fatal("the ledger does not read back", err)
	}
	runs := subject.ListingRuns(states)
	for number := len(runs) - 1; number >= 0; number -= 9 {
		table, err := states.Table(java.Versions[runs[number][0]])
		if err != nil {
			t.Fatal(err)
		}
		listing, count := ledger.Listings[number], int64(0)
		for i, index := range listing.Entries {
			entry := ledger.Entries[index]
			for offset, state := range ledger.Shapes[entry.Shape].States {
				count++
				if want := table.Short(table.Name(listing.IDs[i] + int64(offset))); entry.Name+state != want {
					t.Fatalf("the ledger has %s for %s", entry.Name+state, want)
				}
			}
		}
		if count != table.Len() {
			t.Errorf("listing %d has %d states, want %d", number, count, table.Len())
		}
	}
}
