package build

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"mcpdoc/site/internal/sitetest"
)

func outputOf(texts sitetest.Files) (list []outputFile) {
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		list = append(list, fixedFile(name, []byte(texts[name])))
	}
	return list
}

func mustPublish(t *testing.T, out string, texts sitetest.Files) {
	t.Helper()
	_, err := publish(out, outputOf(texts), nil)
	sitetest.Must(t, err)
}

func wantFiles(t *testing.T, out string, want sitetest.Files) {
	t.Helper()
	got := sitetest.ReadFiles(t, out)
	delete(got, manifestName)
	if !maps.Equal(got, want) {
		t.Fatalf("the folder has\n%v\nwant\n%v", got, want)
	}
}

func TestPublishRefusesThePlaceOfAUsersFile(t *testing.T) {
	for _, own := range []string{"index.html", "a", "a/b/index.html", "a/b/index.html/notes.txt"} {
		out := t.TempDir()
		mustPublish(t, out, sitetest.Files{"old.html": "old"})
		sitetest.WriteFiles(t, out, sitetest.Files{own: "mine"})
		_, err := publish(out, outputOf(sitetest.Files{"index.html": "new", "a/b/index.html": "new", "other.html": "new"}), nil)
		if err == nil || !strings.Contains(err.Error(), "did not write: "+strings.TrimSuffix(own, "/notes.txt")+";") {
			t.Errorf("with the user's %s: got %v", own, err)
		}
		wantFiles(t, out, sitetest.Files{"old.html": "old", own: "mine"})
	}
}

func TestAUsersFileWithTheSameBytesStaysTheirs(t *testing.T) {
	out := t.TempDir()
	sitetest.WriteFiles(t, out, sitetest.Files{"a/index.html": "same"})
	mustPublish(t, out, sitetest.Files{"a/index.html": "same"})
	mustPublish(t, out, nil)
	wantFiles(t, out, sitetest.Files{"a/index.html": "same"})
}

// stopAfter publishes files and then fails, with the manifest still behind.
func stopAfter(t *testing.T, out string, list []outputFile) {
	t.Helper()
	stopped := errors.New("stopped")
	list = append(list, outputFile{name: "last", render: func(*bytes.Buffer) error { return stopped }})
	if _, err := publish(out, list, nil); !errors.Is(err, stopped) {
		t.Fatalf("got %v, want the build to stop", err)
	}
}

func TestAFileThatTheUserWritesAfterAFailedBuildIsTheirs(t *testing.T) {
	out, site := t.TempDir(), sitetest.Files{"CNAME": "built"}
	stopAfter(t, out, outputOf(site))
	sitetest.WriteFiles(t, out, sitetest.Files{"CNAME": "mine"})
	if _, err := publish(out, outputOf(site), nil); err == nil {
		t.Error("the build replaced it")
	}
	mustPublish(t, out, nil)
	wantFiles(t, out, sitetest.Files{"CNAME": "mine"})
}

func TestBuildsAtOnceTakeTurns(t *testing.T) {
	out := t.TempDir()
	var sites []sitetest.Files
	var builds sync.WaitGroup
	for i := range 4 {
		site := sitetest.Files{fmt.Sprint("only", i): ""}
		for page := range 2 * batchSize {
			site[fmt.Sprint("page", page)] = fmt.Sprint(i)
		}
		sites = append(sites, site)
		builds.Go(func() {
			if _, err := publish(out, outputOf(site), nil); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	last, err := strconv.Atoi(sitetest.ReadFiles(t, out)["page0"])
	sitetest.Must(t, err)
	wantFiles(t, out, sites[last])
}

func TestPublishLeavesAStaleFileThatWasEdited(t *testing.T) {
	out := t.TempDir()
	mustPublish(t, out, sitetest.Files{"edited.html": "built", "plain.html": "built"})
	sitetest.WriteFiles(t, out, sitetest.Files{"edited.html": "mine!"})
	mustPublish(t, out, nil)
	wantFiles(t, out, sitetest.Files{"edited.html": "mine!"})
}

func TestPublishFollowsNoLink(t *testing.T) {
	for _, link := range []string{"a", "a/index.html"} {
		out, outside := t.TempDir(), t.TempDir()
		mustPublish(t, out, sitetest.Files{"a/index.html": "built"})
		sitetest.WriteFiles(t, outside, sitetest.Files{"a/index.html": "built"})
		sitetest.Must(t, os.RemoveAll(filepath.Join(out, link)))
		sitetest.Symlink(t, filepath.Join(outside, link), filepath.Join(out, link))

		if _, err := publish(out, outputOf(sitetest.Files{"a/index.html": "changed"}), nil); err == nil {
			t.Errorf("wrote through or over the link %s", link)
		}
		mustPublish(t, out, nil)
		wantFiles(t, outside, sitetest.Files{"a/index.html": "built"})
		if _, err := os.Readlink(filepath.Join(out, link)); err != nil {
			t.Errorf("the link is gone: %v", err)
		}
	}
}

func TestPublishIgnoresManifestLinesThatLeadOutside(t *testing.T) {
	parent := t.TempDir()
	sitetest.WriteFiles(t, parent, sitetest.Files{"notes.txt": "mine", "out/" + manifestName: "- \"../notes.txt\"\n<<<<<<< HEAD\n- \".\"\n"})
	mustPublish(t, filepath.Join(parent, "out"), sitetest.Files{"index.html": "new"})
	if got := sitetest.ReadFiles(t, parent); got["notes.txt"] != "mine" || got["out/index.html"] != "new" {
		t.Errorf("got %v", got)
	}
}

// Each site has files where others have folders. Most builds stop at a random
// file and leave it cut short, as a kill or a full disk does.
func TestAnyInterruptedBuildIsRepairedByTheNext(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	out, own := t.TempDir(), sitetest.Files{"notes.txt": "mine", "d0/notes.txt": "mine"}
	sitetest.WriteFiles(t, out, own)
	for range 80 {
		site := sitetest.Files{}
		for i := range 24 {
			name := fmt.Sprintf("d%d/n%d", i%3, i) + []string{"", "/index.html", "/deep/er.json"}[random.IntN(3)]
			if random.IntN(4) > 0 {
				site[name] = strings.Repeat(fmt.Sprint("text ", random.IntN(2)), 200)
			}
		}
		list := outputOf(site)
		if random.IntN(3) == 0 {
			mustPublish(t, out, site)
			maps.Copy(site, own)
			wantFiles(t, out, site)
			continue
		}

		last := random.IntN(len(list) - 1)
		list[last] = fixedFile(list[last].name, bytes.Repeat(fmt.Append(nil, random.Uint64()), 200))
		stopAfter(t, out, list[:last+1])
		sitetest.Must(t, os.Truncate(filepath.Join(out, list[last].name), int64(startSize*random.IntN(3))))
		sitetest.WriteFiles(t, out, sitetest.Files{manifestName + ".new": "half a manif"})
	}
}
