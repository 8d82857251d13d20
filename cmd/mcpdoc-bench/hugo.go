package main

import (
	"fmt"
	"iter"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"mcpdoc"
	"mcpdoc/site/testenv"
)

const hugoPackage testenv.CondaPackage = "hugo=0.162"

// hugoRows compares the bundled project with a Hugo site of much plainer pages.
func (b *bench) hugoRows() []row {
	prepare := sync.OnceValue(b.prepareSites)
	builds := sync.OnceValues(func() (pair[[]buildRun], error) {
		if err := prepare(); err != nil {
			return pair[[]buildRun]{}, err
		}
		return alternate(b.runs, b.buildOurs, b.buildHugo)
	})
	servers := sync.OnceValues(func() (pair[[]serveRun], error) {
		if err := prepare(); err != nil {
			return pair[[]serveRun]{}, err
		}
		return alternate(b.runs, b.serveOurs, b.serveHugo)
	})
	return []row{
		{
			name: "build-speed", work: "a cold build of the bundled site", peer: "hugo", unit: "pages/s", goal: 15, isRate: true,
			measure: medianOf(builds, func(r buildRun) []float64 { return r.pagesPerSecond(r.elapsed) }),
		},
		{
			name: "build-floor", work: "only writing the files of that build", peer: "hugo", unit: "pages/s", isRate: true,
			measure: medianOf(builds, func(r buildRun) []float64 { return r.pagesPerSecond(r.floor) }),
		},
		{
			name: "build-memory", work: "the peak memory of that build", peer: "hugo", unit: "MB", goal: 6,
			measure: medianOf(builds, func(r buildRun) []float64 { return []float64{r.peakMegabytes} }),
		},
		{
			name: "serve-save", work: "a saved definition, until the new page is served", peer: "hugo server", unit: "ms", goal: 20,
			measure: medianOf(servers, func(r serveRun) []float64 { return r.saves }),
		},
		{
			name: "serve-start", work: "starting the server, until the first page", peer: "hugo server", unit: "ms", goal: 25,
			measure: medianOf(servers, func(r serveRun) []float64 { return []float64{r.start} }),
		},
	}
}

func (b *bench) ourSite() string  { return filepath.Join(b.dir, "ours") }
func (b *bench) hugoSite() string { return filepath.Join(b.dir, "hugo") }

// prepareSites puts both sites on disk, so that both programs must read them.
func (b *bench) prepareSites() error {
	if err := b.findHugo(); err != nil {
		return err
	}
	version, err := exec.CommandContext(b.ctx, b.hugo, "version").Output()
	if err != nil {
		return fmt.Errorf("running %s: %w", b.hugo, err)
	}
	log.Printf("%s", version)
	if err := os.CopyFS(b.ourSite(), mcpdoc.Bundled); err != nil {
		return err
	}
	for name, text := range hugoFiles(b.hugoPages) {
		path := filepath.Join(b.hugoSite(), name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) findHugo() (err error) {
	if b.hugo != "" {
		return nil
	}
	b.hugo, err = hugoPackage.Install(b.ctx)
	if err != nil {
		return fmt.Errorf("install micromamba, or name a Hugo with --hugo: %w", err)
	}
	return nil
}

// hugoFiles yields a site that spares Hugo all but its pages: it has no theme,
// menus, lists, feeds or taxonomies, and highlights with classes as mcpdoc does.
func hugoFiles(pages int) iter.Seq2[string, string] {
	const config = `disableKinds = ["taxonomy", "term", "rss", "section"]
[markup.highlight]
noClasses = false
`
	const layout = `<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>{{ .Title }}</title>
<main><h1>{{ .Title }}</h1>{{ .Content }}</main></html>`
	return func(yield func(name, text string) bool) {
		more := yield("hugo.toml", config) && yield("layouts/page.html", layout) && yield("layouts/home.html", layout)
		for i := 0; i < pages && more; i++ {
			more = yield("content"+hugoPagePath(i)+".md", hugoPage(i))
		}
	}
}

func hugoPagePath(i int) string { return fmt.Sprintf("/v%d/packet-%d", i/200, i%200) }

// hugoPage has two tables of twelve rows and a highlighted block.
func hugoPage(i int) string {
	var page strings.Builder
	fmt.Fprintf(&page, "---\ntitle: Packet %d\n---\nSent when thing %d happens.\n", i, i)
	for _, heading := range []string{"Fields", "Changes"} {
		fmt.Fprintf(&page, "\n## %s\n\n| Name | Type | Notes |\n|---|---|---|\n", heading)
		for row := range 12 {
			fmt.Fprintf(&page, "| field%d | `VInt` | Value %d of packet %d |\n", row, row, i)
		}
	}
	fmt.Fprintf(&page, "\n```java\nout.writeShort(%d);\n", i)
	for row := range 6 {
		fmt.Fprintf(&page, "out.writeInt(field%d);\n", row)
	}
	return page.String() + "```\n"
}
