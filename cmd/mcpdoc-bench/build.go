package main

import (
	"bytes"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

type buildRun struct {
	out           string
	pages         int
	elapsed       time.Duration
	floor         time.Duration // for mcpdoc, what only writing its files takes; for the peer, elapsed
	peakMegabytes float64
}

func (r buildRun) pagesPerSecond(over time.Duration) []float64 {
	return []float64{float64(r.pages) / over.Seconds()}
}

func (b *bench) buildOurs() (buildRun, error) {
	run, err := b.build(b.mcpdoc, "build", b.ourSite(), "--out")
	if err == nil {
		run.floor, err = b.floor(run.out)
	}
	return run, err
}

func (b *bench) buildHugo() (buildRun, error) {
	return b.build(b.hugo, "build", "--source", b.hugoSite(), "--destination")
}

// build runs a command that ends with the flag for its output folder. That is
// new each time, and stays, because deleting it would slow the next run.
func (b *bench) build(program string, args ...string) (buildRun, error) {
	out, err := os.MkdirTemp(b.dir, "out-")
	if err != nil {
		return buildRun{}, err
	}
	cmd := exec.CommandContext(b.ctx, program, append(args, out)...)
	flushDisk()
	start := time.Now()
	if err := runQuietly(cmd); err != nil {
		return buildRun{}, err
	}
	elapsed := time.Since(start)
	pages, err := countPages(out)
	log.Printf("  %s: %d pages in %s", filepath.Base(program), pages, elapsed.Round(time.Millisecond))
	return buildRun{out, pages, elapsed, elapsed, peakBytes(cmd.ProcessState) / 1e6}, err
}

// countPages counts HTML files, but not redirects. Whatever else a build
// writes adds to its time and not to its pages.
func countPages(dir string) (pages int, err error) {
	files := os.DirFS(dir)
	err = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".html" {
			return err
		}
		page, err := fs.ReadFile(files, name)
		if !bytes.Contains(page, []byte(`http-equiv="refresh"`)) {
			pages++
		}
		return err
	})
	return pages, err
}
