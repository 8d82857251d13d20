package addversion_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/author/addversion"
	"mcpdoc/model/resolve"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/model/source"
)

// randomGame makes the reports of a version: some blocks in some order, with gaps between their IDs.
func randomGame(random *rand.Rand) (addversion.RegistryReport, addversion.BlockReport, []string) {
	kinds := [][]*model.Property{
		nil,
		{{Name: "axis", Values: []string{"x", "y"}, Default: "y"}},
		{{Name: "axis", Values: []string{"x", "y"}, Default: "x"}, {Name: "wet", Values: []string{"true", "false"}}},
	}
	registries, blocks := addversion.RegistryReport{}, addversion.BlockReport{}
	var states []string
	var id int64
	for _, n := range random.Perm(12)[:1+random.IntN(11)] {
		name := fmt.Sprint("minecraft:b", n)
		id += int64(random.IntN(5) / 4)
		block := model.Entry{Naming: model.Naming{Key: name, Name: name}, ID: id}
		registries["minecraft:block"] = append(registries["minecraft:block"], block)
		id++
		block.ID, block.Properties = int64(len(states)), kinds[random.IntN(len(kinds))]
		blocks[name] = block
		for state := range block.States() {
			states = append(states, block.StateName(block.ID+state))
		}
	}
	return registries, blocks, states
}

// withVersion adds a version to a protocol of one file, whose one packet is Ping.
func withVersion(t *testing.T, in resolve.Input, request addversion.Request) resolve.Input {
	t.Helper()
	request.Report = addversion.Report{{State: "play", Direction: "clientbound", Name: "ping"}}
	result, err := addversion.Plan(in, request)
	if err != nil {
		t.Fatalf("%v\n%s", err, in.Files[0].Text)
	}
	return applied(in, result)
}

func applied(in resolve.Input, result *addversion.Result) resolve.Input {
	for _, file := range []**source.File{&in.Manifest, &in.Files[0]} {
		if text, changed := result.Texts[*file]; changed {
			*file = &source.File{Name: (*file).Name, Text: text}
		}
	}
	return in
}

func TestEveryVersionKeepsTheStatesOfItsReports(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		in := resolvetest.Input(t, "test", map[string]string{
			"protocol.toml": "versions = [\n  { number = 1 },\n]\n",
			"play/a.nmp":    "Ping(1, 0) -> Client: None\n\nblock -> Registry[minecraft]:\n  b0\n\nblock_state -> States[block]:\n  b0:\n    age: 0\n",
		})
		want := [][]string{{"minecraft:b0[age=0]"}}
		for number := 2; number < 8; number++ {
			request := addversion.Request{Number: number}
			var states []string
			if random.IntN(4) > 0 {
				request.Registries, request.Blocks, states = randomGame(random)
			}
			in = withVersion(t, in, request)
			want = append(want, states)
		}
		p := resolvetest.Must(t, in)
		for i, v := range p.Versions {
			var got []string
			if table, err := p.Registries.Table("block_state", v); err == nil {
				for _, name := range table.All() {
					got = append(got, name)
				}
			}
			if !slices.Equal(got, want[i]) {
				t.Fatalf("version %d has %v, want %v\n%s", v.Number, got, want[i], in.Files[0].Text)
			}
		}
	}
}

func FuzzReports(f *testing.F) {
	f.Add(`{"minecraft:block":{"entries":{"minecraft:b0":{"protocol_id":0},"minecraft:b1":{"protocol_id":1}}}}`,
		`{"minecraft:b0":{"states":[{"id":0}]},"minecraft:b1":{"properties":{"a":["x","y"]},`+
			`"states":[{"id":1,"properties":{"a":"x"}},{"id":2,"default":true,"properties":{"a":"y"}}]}}`)
	f.Fuzz(func(t *testing.T, registries, blocks string) { _ = planReports(t, registries, blocks) })
}

// planReports adds a version from two reports. Unless they are refused, it must have their IDs.
func planReports(t *testing.T, registries, blocks string) error {
	t.Helper()
	request := addversion.Request{Number: 2, Report: addversion.Report{{State: "play", Direction: "clientbound", Name: "ping"}}}
	var registriesErr, blocksErr error
	request.Registries, registriesErr = addversion.ParseRegistries([]byte(registries))
	request.Blocks, blocksErr = addversion.ParseBlocks([]byte(blocks))
	if err := errors.Join(registriesErr, blocksErr); err != nil {
		return err
	}
	in := resolvetest.Input(t, "test", map[string]string{
		"protocol.toml": "versions = [\n  { number = 1 },\n]\n",
		"play/a.nmp":    "Ping(1, 0) -> Client: None\n\nblock -> Registry[minecraft]:\n  b0\n\nblock_state -> States[block]:\n  b0:\n    age: 0\n",
	})
	result, err := addversion.Plan(in, request)
	if err != nil {
		return err
	}
	in = applied(in, result)
	p := resolvetest.Must(t, in)
	for registry, entries := range map[string][]model.Entry{
		"block":       request.Registries["minecraft:block"],
		"block_state": slices.Collect(maps.Values(request.Blocks)),
	} {
		table, unknown := p.Registries.Table(registry, p.Latest())
		for _, e := range entries {
			if want := model.Qualify("minecraft", e.StateName(e.ID)); unknown == nil && table.Name(e.ID) != want {
				t.Fatalf("%s %d is %q, want %q\n%s", registry, e.ID, table.Name(e.ID), want, in.Files[0].Text)
			}
		}
	}
	return nil
}
