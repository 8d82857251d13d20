package resolve_test

import (
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/model/source"
)

var rounds = flag.Int("rounds", 1, "how many times the usual number of random edits to make")

// follower resolves a protocol after each edit, as a server does.
type follower struct {
	t     *testing.T
	name  string
	cache resolve.Cache
	files []*source.File
}

// load stops the test unless the result is that of a load without a cache.
func (f *follower) load(texts map[string]string) (*model.Protocol, []source.Diagnostic) {
	f.t.Helper()
	in := resolvetest.Input(f.t, f.name, texts)
	want, wantMistakes := resolve.Protocol(in)

	files := append(slices.Clone(in.Files), in.Manifest)
	for i, file := range files {
		for _, earlier := range f.files {
			if file != nil && earlier != nil && earlier.Name == file.Name && earlier.Text == file.Text {
				files[i] = earlier
			}
		}
	}
	f.files = files
	in.Files, in.Manifest, in.Cache = files[:len(files)-1], files[len(files)-1], &f.cache
	got, mistakes := resolve.Protocol(in)
	if !slices.Equal(mistakes, wantMistakes) {
		f.t.Fatalf("the mistakes are\n%v\nand from nothing\n%v", mistakes, wantMistakes)
	}
	c := &comparison{partners: map[any]any{}, laysOutTables: f.name == "test"}
	if where := c.difference(reflect.ValueOf(got), reflect.ValueOf(want)); where != "" {
		f.t.Fatalf("the protocol differs from one that is loaded from nothing, at %s", where)
	}
	return got, mistakes
}

// comparison goes through two models. What one of them shares, the other must too.
type comparison struct {
	partners      map[any]any
	laysOutTables bool
}

// difference returns the path to the first, or "".
func (c *comparison) difference(a, b reflect.Value) string {
	//exhaustive:ignore
	switch a.Kind() {
	case reflect.Pointer, reflect.Func:
		if a.IsNil() != b.IsNil() {
			return " (nil in one)"
		}
		if a.IsNil() {
			return ""
		}
		return c.differenceBehind(a, b)
	case reflect.Struct:
		for i := range a.NumField() {
			if !a.Field(i).CanInterface() {
				continue
			}
			if where := c.difference(a.Field(i), b.Field(i)); where != "" {
				return "." + a.Type().Field(i).Name + where
			}
		}
	case reflect.Slice:
		if a.Len() != b.Len() {
			return " (in length)"
		}
		for i := range a.Len() {
			if where := c.difference(a.Index(i), b.Index(i)); where != "" {
				return fmt.Sprintf("[%d]%s", i, where)
			}
		}
	case reflect.Map:
		if !reflect.DeepEqual(a.Interface(), b.Interface()) {
			return " (a map)"
		}
	default:
		if !a.Equal(b) {
			return fmt.Sprintf(" (%v, not %v)", a, b)
		}
	}
	return ""
}

func (c *comparison) differenceBehind(a, b reflect.Value) string {
	switch ours := a.Interface(); ours.(type) {
	case model.Registries, model.Legends:
		return c.difference(a.Call(nil)[0], b.Call(nil)[0])
	case func() *model.Table:
		if !c.laysOutTables {
			return ""
		}
		return c.difference(a.Call(nil)[0], b.Call(nil)[0])
	case *model.Def, *model.TypeHistory, *model.Packet, *model.PacketHistory, *model.Version, *model.State,
		*model.Registry, *model.Listing, *model.Legend, *model.Class:
		theirs := b.Interface()
		if c.partners[ours] == theirs {
			return ""
		}
		if c.partners[ours] != nil || c.partners[theirs] != nil {
			return " (shared in one)"
		}
		c.partners[ours], c.partners[theirs] = theirs, ours
	}
	return c.difference(a.Elem(), b.Elem())
}

// followEdits returns how many of the edits left no mistake.
func followEdits(t *testing.T, name string, seed uint64, files map[string]string, edits int) (sound int) {
	t.Helper()
	f, author := &follower{t: t, name: name}, resolvetest.NewAuthor(seed, files)
	for range edits + 1 {
		_, mistakes := f.load(author.Files)
		if len(mistakes) == 0 {
			sound++
		}
		author.Edit(len(mistakes) == 0)
	}
	return sound - 1
}

func TestACacheChangesNoResultOfRandomEdits(t *testing.T) {
	const edits = 40
	sound, seeds := 0, 16**rounds
	for seed := range uint64(seeds) {
		files := resolvetest.Scattered(seed)
		if seed%4 == 0 { // the versions come from the definitions
			files["protocol.toml"], _, _ = strings.Cut(files["protocol.toml"], "versions")
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { sound += followEdits(t, "test", seed, files, edits) })
	}
	if sound < seeds*edits/5 {
		t.Errorf("only %d of the edits left no mistake", sound)
	}
}

func TestACacheChangesNoResultOfEditsToReadingsLegendsAndEffects(t *testing.T) {
	const edits = 40
	sound, seeds := 0, 8**rounds
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { sound += followEdits(t, "test", seed, resolvetest.Interwoven(), edits) })
	}
	if sound < seeds*edits/10 {
		t.Errorf("only %d of the edits left no mistake", sound)
	}
}

func TestACacheChangesNoResultOfEditsToBundledProtocols(t *testing.T) {
	for _, name := range []string{"java", "bedrock", "openboatutils", "bungeecord"} {
		t.Run(name, func(t *testing.T) {
			followEdits(t, name, uint64(*rounds), resolvetest.BundledFiles(t, name), 4**rounds)
		})
	}
}

// These rest on the users of a type, which are not outdated when it is.
func TestACacheSeesWhatAnEditDoesToTheTypesThatItUses(t *testing.T) {
	chain := "T0 -> VInt\n"
	for i := range 140 {
		chain += fmt.Sprintf("T%d -> Array[VInt, T%d]\nU%[2]d -> T%[2]d\n", i+1, i)
	}
	for name, test := range map[string]struct{ types, before, after, mistake string }{
		"needed earlier": {
			types:  "Spot -> Struct:\n  x: VInt\n  (2) y: VInt\nPlace -> Struct:\n  spot: Spot",
			before: "A(2, 0) -> Client:\n  at: Place", after: "A(1, 0) -> Client:\n  at: Place",
		},
		"needed where it is wrong": {
			types:  "(2) Late -> VInt\nSpot -> Struct:\n  x: Late",
			before: "A(2, 0) -> Client:\n  at: Spot", after: "A(1, 0) -> Client:\n  at: Spot", mistake: "does not exist in version 1",
		},
		"a parameter is no longer passed a wide value": {
			types:  "Part -> Struct[n: UInt8]:\n  @ n > 300:\n    far: Bool",
			before: "A(1, 0) -> Client:\n  n: VInt\n  part: Part[n]", after: "A(1, 0) -> Client:\n  n: UInt8\n  part: Part[n]", mistake: "can never hold",
		},
		"an argument changes": {
			types:  "Box -> Struct[T]:\n  n: T\nB(1, 1) -> Client:\n  box: Box[UInt8]",
			before: "A(1, 0) -> Client:\n  box: Box[Own]\nOwn -> VInt", after: "A(1, 0) -> Client:\n  box: Box[Own]\nOwn -> Bool",
		},
		"a packet of the same name": {
			types:  "A(2, 0) -> Both:\n  x: VInt\n  y: VInt",
			before: "A(1, 0 -> 2, None) -> Client:\n  x: VInt\n  y: VInt", after: "A(1, 0 -> 2, None) -> Client:\n  x: VInt",
		},
		"a long chain is met from its other end": {
			types:  chain + "B(1, 1) -> Client:\n" + fieldsOfChain(140),
			before: "A(1, 0) -> Client: None", after: "A(1, 0) -> Client:\n  x: T140", mistake: "nests deeper",
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := &follower{t: t, name: "test"}
			files := map[string]string{"protocol.toml": "versions = [{number = 1}, {number = 2}]", "types.nmp": test.types}
			for _, step := range []struct{ text, mistake string }{{test.before, ""}, {test.after, test.mistake}, {test.before, ""}} {
				files["a.nmp"] = step.text
				_, mistakes := f.load(files)
				if said := fmt.Sprint(mistakes); !strings.Contains(said, step.mistake) || step.mistake == "" && len(mistakes) > 0 {
					t.Errorf("got %s, want %q", said, step.mistake)
				}
			}
		})
	}
}

func fieldsOfChain(length int) (lines string) {
	for i := range length {
		lines += fmt.Sprintf("  f%d: U%[1]d\n", i)
	}
	return lines
}

func TestACacheKeepsWhatAnEditCannotChange(t *testing.T) {
	f, files := &follower{t: t, name: "test"}, resolvetest.Scattered(1)
	files["protocol.toml"] = "versions = [{number = 1}, {number = 2}, {number = 3}, {number = 4}]"
	files["other.nmp"] = "Other(1, 0x50) -> Client:\n  kind: Kind"
	files["own.nmp"] = "Own(1, \"game:own\") -> Client:\n  x: VInt"
	before, _ := f.load(files)
	files["own.nmp"] += "\n  y: Unheard"
	f.load(files)
	files["own.nmp"] = "Own(1, \"game:own\") -> Client:\n  x: Bool"
	after, _ := f.load(files)
	layout := func(p *model.Protocol, name string) *model.Def { return p.FindPackets(name, nil)[0].Latest().Def }
	if layout(after, "Own") == layout(before, "Own") {
		t.Error("the edited packet was kept")
	}
	if layout(after, "Other") != layout(before, "Other") || after.Registries.Find("state") != before.Registries.Find("state") ||
		after.Legends.Find("trait") != before.Legends.Find("trait") {
		t.Error("a packet, a registry or a legend was made again")
	}
}
