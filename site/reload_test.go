package site_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"
	"weak"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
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
		followed = loadAndCompare(t, project, followed, edit)
		if source.Usable(followed.Problems) {
			usable++
		}
		name := names[random.IntN(len(names))]
		sitetest.WriteFiles(t, project.Path("definitions"), sitetest.Files{name: drafts[name][random.IntN(len(drafts[name]))]})
	}
	if usable < int(*seeds)/2 {
		t.Errorf("only %d of the loads had all their pages", usable)
	}
}

func TestALoadAfterRandomEditsEqualsAFreshOne(t *testing.T) {
	usable := 0
	for seed := range *seeds / 8 {
		author := resolvetest.NewAuthor(seed, resolvetest.Scattered(seed))
		project := sitetest.NewProject(t, sitetest.Files{"definitions/game/protocol.toml": ""})
		followed := project.Load(site.LoadOptions{})
		for edit := range uint64(12) {
			sitetest.Must(t, os.RemoveAll(project.Path("definitions/game")))
			sitetest.WriteFiles(t, project.Path("definitions/game"), author.Files)
			followed = loadAndCompare(t, project, followed, edit)
			if source.Usable(followed.Problems) {
				usable++
			}
			author.Edit(len(followed.Problems) == 0)
		}
	}
	if usable < int(*seeds)/4 {
		t.Errorf("only %d of the loads had all their pages", usable)
	}
}

// loadAndCompare returns the next snapshot, whose mistakes and pages must be those of a fresh one.
func loadAndCompare(t *testing.T, project *site.Project, earlier *site.Snapshot, edits uint64) *site.Snapshot {
	t.Helper()
	followed, fresh := project.Load(site.LoadOptions{Earlier: earlier}), project.Load(site.LoadOptions{})
	got, want := render.New(followed.Input), render.New(fresh.Input)
	routes := want.Routes()
	if got, want := followed.Check(got, got.Routes()), fresh.Check(want, routes); !slices.Equal(got, want) {
		t.Fatalf("after %d edits, the mistakes are %v, not %v", edits, got, want)
	}
	for _, route := range slices.DeleteFunc(routes, isOfNoProtocol) {
		if !bytes.Equal(served(t, got, route.Path), rendered(t, route)) {
			t.Fatalf("after %d edits, %s differs from a fresh one", edits, route.Path)
		}
	}
	return followed
}

func TestAnExampleIsCheckedAgainWhenWhatItNamesIsGone(t *testing.T) {
	const item = "definitions/game/item.nmp"
	project := sitetest.NewProject(t, sitetest.Files{
		"definitions/game/give.nmp": "Give(1, 0) -> Client:\n  !example {\"item\": \"stone\"}\n  item: VInt of item\n",
	})
	var s *site.Snapshot
	for _, entry := range []string{"stone", "stone, log", "log", "stone"} {
		sitetest.WriteFiles(t, project.Path("."), sitetest.Files{item: "item -> Registry:\n  " + entry})
		s = project.Load(site.LoadOptions{Earlier: s})
		if got := s.HasFaultyValues(); got != (entry == "log") {
			t.Errorf("with %s, the example is faulty: %v", entry, got)
		}
	}
}

// Each save is of another file, so what is kept comes from many loads, and must hold on to none of them.
func TestAThousandSavesLeaveNothingBehind(t *testing.T) {
	const files, saves = 40, 1000
	text := func(file, save int) string {
		return fmt.Sprintf(`## Save %d.
P%[2]d(1, %[2]d) -> Client:
  !example {"part": {"id": "stone", "more": null}}
  (2) !note It changed.
  part: T%[2]d
T%[2]d -> Struct:
  (2) !note So did this.
  id: VInt of r%[2]d
  more: Optional[IdOr[String]]
  (3) !was Old%[2]d
U%[2]d -> Struct:
  a: VInt
  (2) b: VInt
r%[2]d -> Registry:
  (2) !note And this.
  stone
`, save, file)
	}
	name := func(file int) string { return fmt.Sprintf("definitions/game%d/p%d.nmp", file%2, file) }
	texts := sitetest.Files{}
	for file := range files {
		texts[name(file)] = text(file, 0)
	}
	project := sitetest.NewProject(t, texts)
	var s *site.Snapshot
	var loaded []weak.Pointer[model.Version]
	heapAfter := func(count int) uint64 {
		for save := range count {
			sitetest.WriteFiles(t, project.Path("."), sitetest.Files{name(save % files): text(save%files, len(loaded))})
			s = project.Load(site.LoadOptions{Earlier: s})
			if len(s.Problems) > 0 || s.HasFaultyValues() {
				t.Fatal(site.Check(project))
			}
			loaded = append(loaded, weak.Make(s.Input.Protocols[save%2].Versions[1]))
		}
		runtime.GC()
		runtime.GC() // the second empties the pools
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		return memory.HeapAlloc
	}
	before, after := heapAfter(2*files), heapAfter(saves)
	alive := slices.DeleteFunc(loaded, func(v weak.Pointer[model.Version]) bool { return v.Value() == nil })
	if len(alive) != len(s.Input.Protocols) || after > before+1<<20 {
		t.Errorf("%d loads are still in memory, and the heap went from %d to %d bytes", len(alive), before, after)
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

func TestAServerFindsEveryFileOfABuild(t *testing.T) {
	pages := render.New(site.Bundled().Load(site.LoadOptions{}).Input)
	near := map[*render.Route]map[string]bool{} // the paths of each list, by its first route
	for _, route := range pages.Routes() {
		routes := pages.RoutesNear(route.Path)
		paths := near[&routes[0]]
		if paths == nil {
			paths = map[string]bool{}
			for _, other := range routes {
				paths[other.Path] = true
			}
			near[&routes[0]] = paths
		}
		if !paths[route.Path] {
			t.Errorf("%s is built, but not served", route.Path)
		}
	}
}
