package diff_test

import (
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/model/resolve/resolvetest"
)

func TestRegistriesChangeInRuns(t *testing.T) {
	p := resolvetest.Text(t, `
Set(1, 0) -> Client:
  state: VInt of state
  held: Held
Held -> Struct:
  block: VInt of block
block -> Registry[mod]:
  air, (2) ash, (2) elm, a, b, c, (..<2) old, log
  grass
    (2) !was weed
  {20} last
state -> States[block]:
  log:
    axis: x, [y]
    (2) wet: true, [false]
biome -> Registry:
  (2) !sent Set
  plains
`)
	var differ diff.Differ
	from, to := p.Versions[0], p.Versions[1]
	whole := differ.Protocol(p, from, to)
	if len(whole.Packets)+len(whole.Types) > 0 {
		t.Error("a registry marks what holds its IDs")
	}
	var lines []string
	for _, e := range whole.Registries {
		lines = append(lines, e.Registry.Name+": "+e.Summary())
		for run := range e.Runs() {
			lines = append(lines, run.Sign()+" "+e.Names(run)+": "+strings.Join(e.Remarks(run, true), "; "))
		}
	}
	const want = `biome: was fixed by the version, now sent by each server in Set
block: adds 2, removes 1, renames 1, renumbers 5
+ ash, elm: added as 1–2
~ a … c: renumbered from 1–3 to 3–5
- old: removed (was 4)
~ log: renumbered from 5 to 6
~ grass: renamed from weed; renumbered from 6 to 7
state: adds 2, removes 1, renames 1, renumbers 6, changes the properties of 1
+ ash, elm: added as 1–2
~ a … c: renumbered from 1–3 to 3–5
- old: removed (was 4)
~ log: gains wet; renumbered from 5–6 to 6–9
~ grass: renamed from weed; renumbered from 7 to 10
~ last: renumbered from 8 to 11`
	if got := strings.Join(lines, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	held := differ.Packet(p.Packets[0], from, to).Report(p, from, to).Registries
	if len(held) != 2 || !held[0].Distant || held[1].Distant {
		t.Errorf("the packet should hold block from afar, and state itself: %+v", held)
	}
}

func TestRunsTurnOneTableIntoTheOther(t *testing.T) {
	p := resolvetest.Bundled(t, "java")
	var differ diff.Differ
	random := rand.New(rand.NewPCG(1, 2))
	firstIDs := func(table *model.Table) map[string]int64 {
		ids := map[string]int64{}
		for _, e := range table.Entries {
			ids[e.Name] = e.ID
		}
		return ids
	}
	for range 12 {
		from, to := p.Versions[random.IntN(len(p.Versions))], p.Versions[random.IntN(len(p.Versions))]
		for _, r := range p.Registries.All() {
			e := differ.Registry(r, from, to)
			if e.From == nil || e.To == nil || e.From.Table == nil || e.To.Table == nil {
				continue
			}
			ids := firstIDs(e.From.Table())
			for run := range e.Runs() {
				for _, entry := range run.From {
					delete(ids, entry.Name)
				}
			}
			for run := range e.Runs() {
				for i, entry := range run.To {
					ids[entry.Name] = entry.ID
					if run.Change != diff.Added {
						ids[entry.Name] = run.From[i].ID + run.To[0].ID - run.From[0].ID
					}
				}
			}
			if !maps.Equal(ids, firstIDs(e.To.Table())) {
				t.Errorf("the runs of %s do not lead from %d to %d", r.Name, from.Number, to.Number)
			}
		}
	}
}
