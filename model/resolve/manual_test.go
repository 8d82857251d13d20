package resolve_test

import (
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"mcpdoc/model/resolve/resolvetest"
)

var definitionBlock = regexp.MustCompile("(?ms)^```nmp\n(.*?)^```")

// contentBlocks returns every definition that the site's pages show, by place.
func contentBlocks(t testing.TB) map[string]string {
	blocks, content := map[string]string{}, os.DirFS("../../content")
	err := fs.WalkDir(content, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".md") {
			return err
		}
		text, err := fs.ReadFile(content, name)
		for i, match := range definitionBlock.FindAllStringSubmatch(string(text), -1) {
			blocks[name+"#"+strconv.Itoa(i+1)] = match[1]
		}
		return err
	})
	if err != nil || len(blocks) == 0 {
		t.Fatalf("found %d definitions in content: %v", len(blocks), err)
	}
	return blocks
}

func TestEveryDefinitionInContentResolves(t *testing.T) {
	for name, text := range contentBlocks(t) {
		if strings.HasPrefix(name, "manual/tutorial.md") {
			continue // its files belong together, and TestTutorial checks them as a project
		}
		t.Run(name, func(t *testing.T) {
			if p := resolvetest.Text(t, text); len(p.Packets)+len(p.Types) == 0 {
				t.Error("it declares nothing")
			}
		})
	}
}
