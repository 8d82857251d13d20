package resolve_test

import (
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
)

func TestEveryVersionListsTheLayoutsThatItsPacketsUse(t *testing.T) {
	protocols := []*model.Protocol{resolvetest.Bundled(t, "java")}
	// Sets of versions are kept 64 to a word.
	long := "A(1, 0) -> Client:\n  item: Item\nItem -> VInt\n(64) Item -> Bool\n(65) Item -> VInt\n(129) Item -> Bool\n"
	protocols = append(protocols, resolvetest.Text(t, long+numbered(200, "(%d) Spare%d -> Bool\n")))
	for seed := range uint64(100) {
		protocols = append(protocols, resolvetest.Files(t, resolvetest.RandomFiles(seed)))
	}
	for i, p := range protocols {
		for _, v := range p.Versions {
			seen := map[*model.Def]bool{}
			var visit func(*model.Def)
			visit = func(def *model.Def) {
				if seen[def] {
					return
				}
				seen[def] = true
				if def.History != nil {
					if listed := def.History.In[v.Index]; listed == nil || listed != def && def.TypeArgs == nil {
						t.Fatalf("protocol %d lists another %s than it uses in version %s", i, def.Key, v.Key())
					}
				}
				for _, used := range def.Uses {
					visit(used)
				}
			}
			for _, packet := range v.Packets {
				visit(packet.Def)
			}
		}
	}
}

func TestATypeIsListedOnlyWhileAPacketNeedsIt(t *testing.T) {
	p := resolvetest.Text(t, `A(1, 0 -> 2, 1 -> 3, None -> 4, 0 -> 5, None) -> Client:
  item: Item
B(1, 5) -> Client: None
Item -> VInt`)
	for i, want := range []int{1, 1, 0, 1, 0} {
		if v := p.Versions[i]; len(v.Types) != want {
			t.Errorf("version %s has %d types, want %d", v.Key(), len(v.Types), want)
		}
	}
}
