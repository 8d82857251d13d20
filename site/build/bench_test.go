package build

import (
	"testing"

	"mcpdoc/site"
)

func BenchmarkColdBuild(b *testing.B) {
	for b.Loop() {
		build(b, site.Bundled(), b.TempDir())
	}
}

func BenchmarkRebuild(b *testing.B) {
	out := b.TempDir()
	build(b, site.Bundled(), out)
	for b.Loop() {
		build(b, site.Bundled(), out)
	}
}
