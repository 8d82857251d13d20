package serve

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	"mcpdoc"
	"mcpdoc/site"
	"mcpdoc/site/internal/sitetest"
)

const (
	spawnEntity     = "java/play/clientbound/spawn-entity.nmp"
	spawnEntityPage = "/java/765/play/clientbound/spawn-entity/"
)

// edit puts a text in the place of another, and the next save undoes it.
type edit struct{ name, file, old, new, page string }

// edits are those that people make to the bundled project.
var edits = []edit{
	{"description", spawnEntity, "\nSpawnEntity(", "\n## Edited.\nSpawnEntity(", spawnEntityPage},
	{"field", "java/play/clientbound/keep-alive.nmp", "  id:", "  edited: Optional[VInt]\n  id:", "/java/765/play/clientbound/keep-alive/"},
	{"packet", spawnEntity, "\n", "\nEdited(765, 0xF0 -> 766, None) -> Client:\n  item: Slot\n\n", spawnEntityPage},
	{"mistake", spawnEntity, ": VInt", ": VItn", spawnEntityPage},
	{"item stack", "java/types/items.nmp", "\nSlot ->", "\n## Edited.\nSlot ->", "/java/765/types/slot/"},
	{"common type", "java/types/common.nmp", "\n", "\n\n", spawnEntityPage},
	{"registry", "java/types/registries/items.nmp", "\n", "\n\n", spawnEntityPage},
	{"bedrock packet", "bedrock/game/boss-bar.nmp", "\n", "\n\n", "/bedrock/"},
	{"bedrock mistake", "bedrock/game/boss-bar.nmp", ": String", ": Unheard", "/bedrock/"},
	{"bedrock common type", "bedrock/types/common.nmp", "\n", "\n\n", "/bedrock/"},
	{"mod", "openboatutils/settings/jumping.nmp", "\n", "\n\n", "/openboatutils/"},
}

// borrower is a mod that takes the largest of the game's types, in all its forms.
var borrower = sitetest.Files{
	"definitions/borrower/protocol.toml": `runs_on = "1.20..latest"`,
	"definitions/borrower/packets.nmp":   "Give(1, 0) -> Client:\n  item: Slot\n  at: Position\n",
}

// BenchmarkSave is what a server does between a save and the new page.
func BenchmarkSave(b *testing.B) {
	dir := b.TempDir()
	sitetest.Must(b, os.CopyFS(dir, mcpdoc.Bundled))
	p, err := site.Open(dir)
	sitetest.Must(b, err)
	benchmarkEdits(b, p, edits)
}

func BenchmarkSaveOfBorrower(b *testing.B) {
	benchmarkEdits(b, sitetest.NewProject(b, borrower), []edit{{"packet", "borrower/packets.nmp", "\n", "\n\n", "/borrower/"}})
}

func benchmarkEdits(b *testing.B, p *site.Project, edits []edit) {
	time.Sleep(2 * time.Second) // files that are newer are read again on every save
	s := p.Load(site.LoadOptions{Enter: func(string) {}})
	for _, edit := range edits {
		original, err := os.ReadFile(p.Path("definitions/" + edit.file))
		sitetest.Must(b, err)
		texts := []string{strings.Replace(string(original), edit.old, edit.new, 1), string(original)}
		if texts[0] == texts[1] {
			b.Fatalf("%s has no %q", edit.file, edit.old)
		}
		save := func(b *testing.B, text string) {
			sitetest.WriteFiles(b, p.Path("definitions"), sitetest.Files{edit.file: text})
			s = p.Load(site.LoadOptions{Earlier: s})
			if s.HasFaultyValues() {
				b.Fatal("an example does not encode")
			}
			route, found := newEdition(s).find(edit.page)
			if found {
				sitetest.Must(b, route.Render(new(bytes.Buffer)))
			} else if !strings.Contains(edit.name, "mistake") {
				b.Fatal("there is no page:", s.Problems)
			}
		}
		b.Run(edit.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				save(b, texts[i%2])
			}
		})
		save(b, texts[1])
	}
}
