package save

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcpdoc/model/author/journal"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const aFolder = "a folder"

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		found[name] = aFolder
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil && !entry.IsDir() {
			found[name] = string(data)
		}
		return nil
	}))
	return found
}

var (
	before  = map[string]string{"grows": "one two", "shrinks": "three four five", "goes": "eight"}
	after   = map[string]string{"grows": "ONE TWO AND MORE", "shrinks": "SIX", "new": aFolder, "new/file": "SEVEN"}
	changes = []Change{
		{Name: "goes", IsRemoval: true, Before: []byte(before["goes"])},
		{Name: "grows", Before: []byte(before["grows"]), After: []byte(after["grows"])},
		Create("new/file", []byte(after["new/file"])),
		{Name: "shrinks", Before: []byte(before["shrinks"]), After: []byte(after["shrinks"])},
	}
)

func newFolder(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range before {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o640))
	}
	return dir
}

func wantContents(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	if got := contents(t, dir); !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The same file has the same owner, permissions and links.
func TestAFileStaysTheSameFile(t *testing.T) {
	dir, link := newFolder(t), filepath.Join(t.TempDir(), "link")
	must(t, os.Link(filepath.Join(dir, "grows"), link))
	must(t, All(t.Context(), dir, changes))
	wantContents(t, dir, after)
	wantContents(t, filepath.Dir(link), map[string]string{"link": after["grows"]})
}

func TestAFailureChangesNothing(t *testing.T) {
	for reason, last := range map[string]Change{
		"a new file exists":    Create("grows", nil),
		"a file was edited":    {Name: "grows", Before: []byte("something else")},
		"a name leads outside": Create("../outside", nil),
		"a write fails":        Create("new/file/in/a file", nil),
	} {
		dir := newFolder(t)
		err := All(t.Context(), dir, append(changes[:4:4], last))
		if err == nil || !strings.HasPrefix(err.Error(), "nothing was changed") {
			t.Errorf("%s: got %v", reason, err)
		}
		wantContents(t, dir, before)
	}
}

func TestAnInterruptLeavesNoNewFolder(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	parent := t.TempDir()
	if All(ctx, filepath.Join(parent, "a", "b"), []Change{Create("c/d", nil), Create("e", nil)}) == nil {
		t.Error("it went on")
	}
	wantContents(t, parent, nil)
}

// killedAt leaves a folder as a process does that is killed after some bytes of a change.
func killedAt(t *testing.T, change, written int) string {
	t.Helper()
	dir := newFolder(t)
	log, err := journal.Open[batch](filepath.Join(dir, JournalName))
	must(t, err)
	defer log.Close()
	must(t, log.Add(batch{Changes: changes, NewFolders: []string{"new"}}))
	for _, c := range changes[:change] {
		must(t, c.apply(dir))
	}
	c := changes[change]
	c.After = append(c.After[:written:written], c.Before[min(written, len(c.Before)):]...)
	must(t, c.apply(dir))
	return dir
}

func TestAKillAtAnyByteIsUndone(t *testing.T) {
	for i, change := range changes {
		for written := range len(change.After) + 1 {
			dir := killedAt(t, i, written)
			must(t, Repair(dir))
			wantContents(t, dir, before)
		}
	}
}

func TestRepairKeepsWhatTheUserHasBuiltOn(t *testing.T) {
	dir := killedAt(t, 3, 1)
	must(t, os.WriteFile(filepath.Join(dir, "grows"), []byte("mine"), 0o640))
	must(t, Repair(dir))
	wantContents(t, dir, map[string]string{"grows": "mine", "shrinks": before["shrinks"], "new": aFolder, "new/file": after["new/file"]})
}
