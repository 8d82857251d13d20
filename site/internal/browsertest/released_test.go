package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// Each line of links.txt is a link of the first release, and a text that it showed.
func TestLinksOfTheFirstReleaseOpen(t *testing.T) {
	archive, err := txtar.ParseFile("../../../cmd/mcpdoc/testdata/released.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	root := Host(t, Project(t, files), "")
	const shown = `document.body.innerText + [...document.querySelectorAll("input, textarea")].map(({value}) => value)`
	for line := range strings.Lines(files["links.txt"]) {
		link, text, _ := strings.Cut(strings.TrimSpace(line), " | ")
		t.Run(link, func(t *testing.T) {
			tab := Open(t, root+link)
			tab.Allow("status of 404") // it is the 404 page that knows "latest" and the names of releases
			tab.Wait(fmt.Sprintf("(%s).includes(%q)", shown, text))
			if _, anchor, found := strings.Cut(link, "#"); found && !strings.HasPrefix(anchor, "hex=") {
				tab.Wait(fmt.Sprintf("location.hash === %q && document.getElementById(%q).checkVisibility()", "#"+anchor, anchor))
			}
		})
	}
}
