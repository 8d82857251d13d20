package main

import (
	"io/fs"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"mcpdoc"
)

func TestImportsFollowTheArchitecturePage(t *testing.T) {
	page, err := fs.ReadFile(mcpdoc.Bundled, "content/manual/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	table, _, _ := strings.Cut(string(page), "\n## ")
	rows := map[string]int{"mcpdoc": -1}
	for i, row := range regexp.MustCompile("(?m)^\\| (`.*?`) \\|").FindAllStringSubmatch(table, -1) {
		for name := range strings.SplitSeq(row[1], ", ") {
			rows["mcpdoc/"+strings.Trim(name, "`")] = i
		}
	}
	// A package is in the row of the nearest folder above it that has one.
	rowOf := func(pkg string) int {
		for {
			if row, listed := rows[pkg]; listed {
				return row
			}
			pkg = pkg[:strings.LastIndex(pkg, "/")]
		}
	}
	graph, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "mcpdoc/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(graph)) {
		names := strings.Fields(line)
		for _, imported := range names[1:] {
			if strings.HasPrefix(imported, "mcpdoc/") && rowOf(imported) > rowOf(names[0]) {
				t.Errorf("%s imports %s, which the page lists below it", names[0], imported)
			}
		}
	}
}
