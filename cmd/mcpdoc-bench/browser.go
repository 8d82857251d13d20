package main

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/chromedp/chromedp"
)

//go:embed browser.js
var browserScript string

// timing is a measurement of browser.js, and the page on which it is made.
type timing struct{ name, page, work string }

const spawnEntityPage = "/java/770/play/clientbound/spawn-entity/"

var timings = []timing{
	{"paint", spawnEntityPage, "first paint of a packet page"},
	{"search", spawnEntityPage, "a keystroke in the search"},
	{"registry-key", "/java/770/registries/block_state/", "a keystroke in the filter of the block states"},
	{"compare-open", "/java/compare/?from=1.20.4&to=1.21.5", "opening the compare page"},
	{"compare-redraw", "/java/compare/", "comparing an early version with the latest"},
	{"wasm-start", spawnEntityPage, "from a click on the example to the encoder"},
	{"chunk-key", "/java/770/play/clientbound/chunk-data/", "a keystroke in the encoder, on a chunk of 100 KB"},
	{"item-key", "/java/770/play/clientbound/set-slot/", "the same on a box of 27 items with names and lore"},
}

func (b *bench) browserRow() row {
	return row{name: "browser", work: "pages, search and the encoder in Chromium, without a peer", table: b.browserTable}
}

// browserTable times the built site in Chromium, which the variable CHROMIUM
// names if it is in no usual place.
func (b *bench) browserTable(w io.Writer) error {
	out := filepath.Join(b.dir, "browsed")
	build := exec.CommandContext(b.ctx, b.mcpdoc, "build", "--out", out)
	build.Dir = b.dir // no project is there, so this is the bundled one
	if err := runQuietly(build); err != nil {
		return err
	}
	flushDisk()

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WindowSize(1360, 900), chromedp.DisableGPU,
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	if path := os.Getenv("CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, release := chromedp.NewExecAllocator(b.ctx, options...)
	defer release()
	browser, cancel := chromedp.NewContext(allocator)
	defer cancel()
	if err := chromedp.Do(browser); err != nil {
		return fmt.Errorf("starting Chromium: %w", err)
	}

	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "\nIn Chromium\tMedian ms\t95% ms\tWorst ms\tWork")
	for _, r := range timings {
		log.Printf("  %s", r.name)
		var times []float64
		for range b.runs {
			run, err := r.measure(browser, out)
			if err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
			times = append(times, run...)
		}
		slices.Sort(times)
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", r.name, figure(times[len(times)/2]), figure(times[len(times)*95/100]), figure(slices.Max(times)), r.work)
	}
	return nil
}

// measure uses a new tab and a new address, so that nothing is in a cache.
func (r timing) measure(browser context.Context, site string) ([]float64, error) {
	host := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer host.Close()
	tab, closeTab := chromedp.NewContext(browser)
	defer closeTab()
	if err := chromedp.Do(tab); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(tab, time.Minute)
	defer cancel()
	if err := chromedp.Do(ctx, chromedp.Navigate(host.URL+r.page)); err != nil {
		return nil, err
	}
	script := fmt.Sprintf("%s\nmeasurements[%q]()", browserScript, r.name)
	return chromedp.Run(ctx, chromedp.Evaluate[[]float64](script, chromedp.EvalAwaitPromise))
}
