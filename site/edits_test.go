package site_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/render"
	"mcpdoc/site"
	"mcpdoc/site/internal/sitetest"
)

const (
	game  = "definitions/game/"
	types = game + "types/"
	play  = game + "play/"
	mod   = "definitions/mod/"
)

func interwovenProject() sitetest.Files {
	files := sitetest.Files{
		"content/guide.md":    "# Guide\n\nSee [game/Place].\n",
		play + "linked.nmp":   "## Like [mod/Mark]. See [the guide](/guide/).\nLinked(1, 6) -> Client: None\n",
		mod + "protocol.toml": "uses = \"game\"\nruns_on = \"2..3\"\n",
		mod + "mark.nmp":      "Mark(1, 0) -> Server:\n  !example {\"at\": 200, \"kind\": \"stone\"}\n  at: Coordinate\n  kind: VInt of block\n",
	}
	for name, text := range resolvetest.Interwoven() {
		files[game+name] = text
	}
	return files
}

// change replaces a text in a file, which need not exist. An empty text is its start.
type change struct{ file, old, new string }

// Each edit changes something in a file that it does not touch. The mistake is a part of one that it brings.
var farReachingEdits = []struct {
	name    string
	changes []change
	mistake string
}{
	{"an alias narrows under an example", []change{{types + "coordinate.nmp", "UInt8", "SInt8"}}, "spot.x"},
	{"an alias widens", []change{{types + "coordinate.nmp", "UInt8", "VLong"}}, ""},
	{"a built-in is shadowed", []change{{types + "new.nmp", "", "CString -> String[3]"}}, ""},
	{"the prelude is shadowed", []change{{types + "new.nmp", "", "Identifier -> String[9]"}}, ""},
	{"a borrowed type is shadowed", []change{{mod + "new.nmp", "", "Coordinate -> VInt"}}, ""},
	{"a member of a condition moves", []change{{types + "kind.nmp", "Small", "Tiny, Small"}}, ""},
	{"a member of an effect goes", []change{{types + "kind.nmp", "Large", "Huge"}}, "kind has no member Large"},
	{"an entry that has states goes", []change{{types + "blocks.nmp", "log", "wood"}}, "block has no entry log"},
	{"the entries of an enum move", []change{{types + "blocks.nmp", "air,", "air, (3) sand,"}}, "Material has no member for"},
	{"a property of an example goes", []change{{types + "states.nmp", ", z", ""}}, "axis of"},
	{"a row of an example goes", []change{{types + "legend.nmp", "age", "years"}}, "index:"},
	{"a registry takes a legend's name", []change{{types + "new.nmp", "", "trait -> Registry:\n  a"}}, "also the name of a registry"},
	{"a nested packet changes", []change{{play + "biomes.nmp", "first", "one"}}, "inner.fields"},
	{"the sender of a registry ends", []change{{play + "biomes.nmp", "1, 3", "1, 3 -> 3, None"}}, "Biomes does not exist in version 3"},
	{"a type is needed earlier", []change{{play + "new.nmp", "", "Early(1, 8) -> Client:\n  spot: Spot"}}, ""},
	{"a state is added", []change{{game + "config/new.nmp", "", "Setting(1, 0) -> Client: None"}}, ""},
	{"a version is added", []change{{game + "protocol.toml", "3 }", "3 }, { number = 4 }"}}, ""},
	{"the target of a link is renamed", []change{{mod + "mark.nmp", "Mark(", "Flag("}}, "is called mod/Mark"},
	{"a declaration moves", []change{
		{types + "coordinate.nmp", "Coordinate -> UInt8", ""}, {types + "kind.nmp", "", "Coordinate -> UInt8\n"},
	}, ""},
	{"a packet stops going both ways", []change{
		{play + "sized.nmp", "1, 1)", "1, 1 -> 3, None)"}, {play + "new.nmp", "", "Measure(3, 1) -> Client: None"},
	}, ""},
}

func TestEditsReachAllThatDependsOnThem(t *testing.T) {
	original := interwovenProject()
	project := sitetest.NewProject(t, original)
	followed := project.Load(site.LoadOptions{Enter: func(string) {}})
	for _, edit := range farReachingEdits {
		t.Run(edit.name, func(t *testing.T) {
			edited := maps.Clone(original)
			for _, c := range edit.changes {
				edited[c.file] = strings.Replace(edited[c.file], c.old, c.new, 1)
			}
			replaceFiles(t, project, edited)
			followed = loadAndCompare(t, project, followed, 1)
			if said := fmt.Sprint(site.Check(project)); !strings.Contains(said, edit.mistake) || edit.mistake == "" && said != "[]" {
				t.Errorf("got %s, want %q", said, edit.mistake)
			}
			replaceFiles(t, project, original)
			followed = loadAndCompare(t, project, followed, 2)
		})
	}
}

// A server goes on drawing one load while it makes the next, and the two share layouts.
func TestEditsLeaveAnEarlierLoadAsItWas(t *testing.T) {
	files := interwovenProject()
	project := sitetest.NewProject(t, files)
	want := pagesOf(t, project.Load(site.LoadOptions{}))
	first := project.Load(site.LoadOptions{Enter: func(string) {}})

	var editing sync.WaitGroup
	editing.Go(func() {
		s := first
		for _, edit := range farReachingEdits {
			unsaved := map[string]string{}
			for _, c := range edit.changes {
				path, _ := site.RealPath(project.Path(c.file))
				unsaved[path] = strings.Replace(files[c.file], c.old, c.new, 1)
			}
			s = project.Load(site.LoadOptions{Earlier: s, Unsaved: unsaved})
			s.HasFaultyValues()
		}
	})
	during := pagesOf(t, first)
	editing.Wait()
	if !maps.EqualFunc(during, want, bytes.Equal) || !maps.EqualFunc(pagesOf(t, first), want, bytes.Equal) {
		t.Error("the pages of the first load have changed")
	}
}

// pagesOf renders the files of a snapshot's protocols.
func pagesOf(t *testing.T, s *site.Snapshot) map[string][]byte {
	t.Helper()
	pages := map[string][]byte{}
	for _, route := range slices.DeleteFunc(render.New(s.Input).Routes(), isOfNoProtocol) {
		pages[route.Path] = rendered(t, route)
	}
	return pages
}

func isOfNoProtocol(route render.Route) bool {
	return !strings.HasPrefix(route.Path, "/game/") && !strings.HasPrefix(route.Path, "/mod")
}

func replaceFiles(t *testing.T, project *site.Project, files sitetest.Files) {
	t.Helper()
	sitetest.Must(t, os.RemoveAll(project.Path("definitions")))
	sitetest.WriteFiles(t, project.Path("."), files)
}
