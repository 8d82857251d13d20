package protodef

import (
	"os"
	"path/filepath"
	"testing"

	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site/testenv"
)

func TestMergingChangesNoRelease(t *testing.T) {
	data, err := findData(os.DirFS(filepath.Join(testenv.NodeModules(t, testenv.Minecraft), "minecraft-data")))
	if err != nil {
		t.Fatal(err)
	}
	releases, err := java.releases(data)
	if err != nil {
		t.Fatal(err)
	}
	all, err := java.importReleases(data, releases)
	if err != nil {
		t.Fatal(err)
	}
	if all.Versions != 47 || all.Packets != 295 || len(all.Skipped) > 0 {
		t.Errorf("got %d versions and %d packets, and skipped %q", all.Versions, all.Packets, all.Skipped)
	}
	merged := resolvetest.Files(t, all.Files)
	for i, version := range merged.Versions {
		one, err := java.importReleases(data, releases[i:i+1])
		if err != nil {
			t.Fatal(err)
		}
		alone := resolvetest.Files(t, one.Files).Latest().Packets
		if len(alone) != len(version.Packets) {
			t.Fatalf("%d has %d packets alone, and %d once merged", version.Number, len(alone), len(version.Packets))
		}
		for j, want := range alone {
			if got := version.Packets[j]; got.Key != want.Key || got.ID != want.ID || got.Fingerprint != want.Fingerprint {
				t.Errorf("merging changes %s in %d", want.History.Path(), version.Number)
			}
		}
	}
}
