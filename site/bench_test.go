package site

import (
	"bytes"
	"fmt"
	"os"
	"testing"

	"mcpdoc"
)

func bundledOnDisk(b *testing.B) *Project {
	dir := b.TempDir()
	must(b, os.CopyFS(dir, mcpdoc.Bundled))
	p, err := Open(dir)
	must(b, err)
	return p
}

func BenchmarkColdBuild(b *testing.B) {
	for b.Loop() {
		build(b, Bundled(), b.TempDir())
	}
}

func BenchmarkRebuild(b *testing.B) {
	out := b.TempDir()
	build(b, Bundled(), out)
	for b.Loop() {
		build(b, Bundled(), out)
	}
}

// BenchmarkSave is what a server does between a save and the new page.
func BenchmarkSave(b *testing.B) {
	const file, page = "definitions/java/play/clientbound/spawn-entity.nmp", "/java/765/play/clientbound/spawn-entity/"
	p := bundledOnDisk(b)
	s := p.newReader().load(nil)
	original := s.texts[file].raw
	for i := 0; b.Loop(); i++ {
		writeFiles(b, p.root, files{file: fmt.Sprintf("## Save %d.\n%s", i, original)})
		s = p.newReader().load(s)
		route, _ := newEdition(s).find(page)
		must(b, route.Render(new(bytes.Buffer)))
	}
}
