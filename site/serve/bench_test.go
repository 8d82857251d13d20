package serve

import (
	"bytes"
	"fmt"
	"os"
	"testing"
	"time"

	"mcpdoc"
	"mcpdoc/site"
	"mcpdoc/site/internal/sitetest"
)

// BenchmarkSave is what a server does between a save and the new page.
func BenchmarkSave(b *testing.B) {
	const file, page = "definitions/java/play/clientbound/spawn-entity.nmp", "/java/765/play/clientbound/spawn-entity/"
	dir := b.TempDir()
	sitetest.Must(b, os.CopyFS(dir, mcpdoc.Bundled))
	p, err := site.Open(dir)
	sitetest.Must(b, err)
	time.Sleep(2 * time.Second) // files that are newer are read again on every save
	s := p.Load(site.LoadOptions{})
	original, err := os.ReadFile(p.Path(file))
	sitetest.Must(b, err)
	for i := 0; b.Loop(); i++ {
		sitetest.WriteFiles(b, p.Path("."), sitetest.Files{file: fmt.Sprintf("## Save %d.\n%s", i, original)})
		s = p.Load(site.LoadOptions{Earlier: s})
		if s.HasFaultyValues() {
			b.Fatal("an example does not encode")
		}
		route, _ := newEdition(s).find(page)
		sitetest.Must(b, route.Render(new(bytes.Buffer)))
	}
}
