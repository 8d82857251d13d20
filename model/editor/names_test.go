package editor_test

import (
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/editor"
	"mcpdoc/model/resolve/resolvetest"
)

const blocks = `
block -> Registry[mod]:
  air, red_oak, oak_log, oak, other:ore, 13
state -> States[block]:
  oak_log:
    axis: x, [y], z
    wet: true, [false]
biome -> Registry:
  !sent Test
`

func (s session) completions(path string) string {
	var values []string
	for _, choice := range s.row(path).Completions {
		values = append(values, choice.Value)
	}
	return strings.Join(values, " ")
}

func TestIDsShowAsNames(t *testing.T) {
	s := editing(t, "block: VInt of block + 1\nbiome: VInt of biome", blocks)
	for _, c := range []struct{ typed, text, note string }{
		{"mod:oak_log", "oak_log", "= 3"},
		{"5", "other:ore", "= 5"},
		{"6", "mod:13", "= 6"},
		{"99", "99", "not in block"},
	} {
		s.Set("block", c.typed)
		s.Commit()
		want(t, c.typed, s.row("block").Text+"; "+s.row("block").Note, c.text+"; "+c.note)
	}
	s.Set("block", "3")
	want(t, "while a number is typed", s.row("block").Text+"; "+s.row("block").Note, "3; oak_log")
	want(t, "a registry that is sent", s.row("biome").Note, "each server sends its own biome registry, in Test")
}

func TestNamesAreCompleted(t *testing.T) {
	s := editing(t, "state: VInt of state", blocks)
	for typed, completions := range map[string]string{
		"OA":                      "oak oak_log red_oak",
		"mod:oak":                 "oak_log red_oak",
		"log oak":                 "oak_log",
		"oak_log[w":               "oak_log[wet=true] oak_log[wet=false]",
		"oak_log[z":               "oak_log[axis=z]",
		"oak_log[axis=,wet=true]": "oak_log[axis=x,wet=true] oak_log[axis=y,wet=true] oak_log[axis=z,wet=true]",
		"oak_log[axis=x":          "oak_log[axis=x] oak_log[axis=x,wet=true] oak_log[axis=x,wet=false]",
		"nothing[":                "",
		"2":                       "",
	} {
		s.Set("state", typed)
		want(t, typed, s.completions("state"), completions)
	}
	s.Set("state", "oak_l")
	want(t, "the error of a name that can still be finished", s.row("state").Error, "")
	s.Commit()
	wantWithin(t, s.row("state").Error, `no entry "oak_l"`)
	want(t, "the completions after the box is left", s.completions("state"), "")
	s.Set("state", "oak_log[axis=z]")
	s.wantHex("00 07")
}

func TestExamplesAndDefaultsTakeNames(t *testing.T) {
	s := editing(t, "!example {\"first\": \"oak\", \"more\": []}\nfirst: VInt of block\nmore: Array[VInt, Placed]",
		blocks+"Placed -> Struct:\n  state: VInt of state\n    !default \"oak_log\"\n")
	s.Add("more")
	s.wantHex("00 03 01 05")
}

func TestANamedDefaultYieldsWhereItsRegistryIsUnknown(t *testing.T) {
	p := resolvetest.Text(t, `
Test(1, 0) -> Client:
  block: VInt of block
    !default "oak"
block -> Registry:
  (2) !unknown Not yet listed.
  (..<2):
    air, oak
`)
	for version, hex := range map[string]string{"1": "00 01", "2": "00 00"} {
		open(t, editor.Page{Schema: "test", Version: version, Packet: "clientbound/test"}, "", p).wantHex(hex)
	}
}

// watchedHost notes what is fetched, and fails for all but the schema if it is offline.
type watchedHost struct {
	host
	fetched *[]string
	offline *bool
}

func (h watchedHost) Fetch(url string) ([]byte, error) {
	*h.fetched = append(*h.fetched, url)
	if *h.offline && len(*h.fetched) > 1 {
		return h.host.Fetch("elsewhere")
	}
	return h.host.Fetch(url)
}

func TestOnlyTheTablesOnShowAreFetched(t *testing.T) {
	p := resolvetest.Text(t, "Test(1, 0) -> Client:\n  block: Optional[VInt of block]\n"+blocks)
	for offline, note := range map[bool]string{false: "= 0", true: "the names of block did not load; the next edit tries again"} {
		var fetched []string
		s := session{editor.New(watchedHost{host{protocols: []*model.Protocol{p}}, &fetched, &offline}), t}
		s.must(s.Open(editor.Page{Schema: "test", Version: "1", Packet: "clientbound/test"}, ""))
		s.View()
		want(t, "files at the start", len(fetched), 1)
		s.SetPresent("block", true)
		want(t, "the note", s.row("block").Note, note)
		want(t, "files", strings.Join(fetched, " "), "test 1/registries/block.json")

		offline = false
		s.Set("block", "oak")
		s.Commit()
		want(t, "the note once online", s.row("block").Note, "= 3")
	}
}

func TestPickingAnEntityNamesItsMetadata(t *testing.T) {
	java := resolvetest.Bundled(t, "java")
	v, err := java.FindVersion("1.21.4")
	if err != nil {
		t.Fatal(err)
	}
	page := func(name string) editor.Page { return pageOf("java", java.FindPackets(name, nil)[0].In[v.Index]) }
	s := open(t, page("EntityMetadata"), "#hex=5d01000009ff", java)
	rows := s.View().Rows
	index := rows[slices.IndexFunc(rows, func(r editor.Row) bool { return r.Label == "index" })].Path
	want(t, "the index of no entity", s.row(index).Text, "0")

	s.Set("$about", "minecraft:zombie")
	if !slices.ContainsFunc(s.View().Rows, func(r editor.Row) bool { return r.Note == "OnFire | Sprinting" }) {
		t.Errorf("the flags have no names: %+v", s.View().Rows)
	}
	s.Set(index, "heal")
	want(t, "the completions", s.completions(index), "health")
	s.Set(index, "health")
	s = open(t, page("EntityMetadata"), s.View().Link, java)
	want(t, "the index in a link", s.row(index).Text+" "+s.row(index).Note, "health = 9, Float")

	if paths := open(t, page("SpawnEntity"), "", java).paths(); strings.Contains(paths, "$about") {
		t.Errorf("a packet that names its entity asks for one: %s", paths)
	}
}
