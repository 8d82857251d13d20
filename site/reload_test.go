package site_test

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model/source"
	"mcpdoc/render"
	"mcpdoc/site"
	"mcpdoc/site/internal/sitetest"
)

// Each file has several texts, which differ in something that a load may keep or
// that rests on it.
var drafts = map[string][]string{
	"game/protocol.toml": {
		"versions = [{ number = 1 }, { number = 2 }, { number = 3 }]",
		"versions = [{ number = 1 }, { number = 3 }, { number = 2 }]",
		"versions = [{ number = 9 }, { number = 1 }, { number = 2 }, { number = 3 }]",
	},
	"game/types/blocks.nmp": {
		"block -> Registry[game]:\n  air, log, (2) dirt, (3) sand, stone\n",
		"block -> Registry[game]:\n  air, (3) sand, stone, (2) dirt, log\n",
		"block -> Registry[game]:\n  ## Hard.\n  stone\n  log\n",
		"block -> Registry[game]:\n  air, (3) sand, log, (2) stone\n",
	},
	"game/types/states.nmp": {
		"state -> States[block]:\n  log:\n    axis: x, [y], z\n",
		"state -> States[block]:\n  log:\n    axis: [x], y\n    (2) wet: [no], yes\n",
	},
	"game/types/more.nmp": {"", "sound -> Registry:\n  step, (2) fall\n", "Unused -> VInt\n"},
	"game/types/spot.nmp": {
		"Spot -> Struct:\n  x: VInt\n  held: VInt of state\n",
		"## A place.\nSpot -> Struct:\n  x: UInt8\n  held: VInt of block\n",
	},
	"game/other.nmp": {
		"Other(1, 0x05) -> Client:\n  !example {\"kind\": \"sand\"}\n  kind: String\n  (3) kind: VInt of block\n",
		"Other(1, 0x05) -> Client: None\n",
	},
	"game/place.nmp": {
		"Place(1, 0x00) -> Client:\n  !example {\"spot\": {\"x\": 1, \"held\": \"stone\"}}\n  spot: Spot\n",
		"## Sets a [Spot].\nPlace(1, 0x00) -> Client:\n  (2) !was Put\n  spot: Spot\n  (3) loud: Bool\n",
		"## See [Nothing].\nPlace(2, 0x01) -> Client:\n  spot: Spot\n",
		"Place(1, 0x00) -> Client:\n  spot: Spot\n  @ spot.x > 300:\n    far: Bool\n",
		"Place(1, 0x00) -> Client:\n  spot: [\n",
	},
	"mod/protocol.toml": {"uses = \"game\"\nruns_on = \"2\"", "uses = \"game\"\nruns_on = \"1, 3\""},
	"mod/mark.nmp":      {"Mark(1, 0x00) -> Server:\n  spot: Spot\n", "Mark(1, 0x00) -> Server:\n  kind: VInt of block\n"},
}

func TestALoadAfterEditsEqualsAFreshOne(t *testing.T) {
	random, names, texts := rand.New(rand.NewPCG(1, 1)), slices.Sorted(maps.Keys(drafts)), sitetest.Files{}
	for _, name := range names {
		texts["definitions/"+name] = drafts[name][0]
	}
	project := sitetest.NewProject(t, texts)
	var followed *site.Snapshot
	usable := 0
	for edit := range 2 * *seeds {
		followed = project.Load(site.LoadOptions{Earlier: followed})
		fresh := project.Load(site.LoadOptions{})
		got, want := render.New(followed.Input), render.New(fresh.Input)
		routes := want.Routes()
		if got, want := followed.Check(got, got.Routes()), fresh.Check(want, routes); !slices.Equal(got, want) {
			t.Fatalf("after %d edits, the mistakes are %v, not %v", edit, got, want)
		}
		for _, route := range routes {
			isOfProtocol := strings.HasPrefix(route.Path, "/game/") || strings.HasPrefix(route.Path, "/mod")
			if isOfProtocol && !bytes.Equal(served(t, got, route.Path), rendered(t, route)) {
				t.Fatalf("after %d edits, %s differs from a fresh one", edit, route.Path)
			}
		}
		if source.Usable(fresh.Problems) {
			usable++
		}
		name := names[random.IntN(len(names))]
		sitetest.WriteFiles(t, project.Path("definitions"), sitetest.Files{name: drafts[name][random.IntN(len(drafts[name]))]})
	}
	if usable < int(*seeds)/2 {
		t.Errorf("only %d of the loads had all their pages", usable)
	}
}

// served renders a file as a server finds it.
func served(t *testing.T, pages *render.Site, path string) []byte {
	t.Helper()
	near := pages.RoutesNear(path)
	i := slices.IndexFunc(near, func(route render.Route) bool { return route.Path == path })
	if i < 0 {
		t.Fatalf("there is no route to %s", path)
	}
	return rendered(t, near[i])
}

func rendered(t *testing.T, route render.Route) []byte {
	t.Helper()
	var out bytes.Buffer
	sitetest.Must(t, route.Render(&out))
	return out.Bytes()
}
