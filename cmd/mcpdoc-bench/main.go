// Mcpdoc-bench measures mcpdoc beside its peers and prints the ratios. Run it
// in a checkout, on an idle machine:
//
//	go run ./cmd/mcpdoc-bench [flags] [ROW...]
//
// It installs the peers into the user's cache folder.
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	b := &bench{screened: map[string][][]byte{}}
	flag.IntVar(&b.runs, "runs", 5, "how often each side is measured; the median counts")
	flag.IntVar(&b.hugoPages, "hugo-pages", 10_000, "how many pages Hugo's site has")
	flag.StringVar(&b.hugo, "hugo", "", "the `path` of Hugo (default: install "+string(hugoPackage)+" from conda-forge with micromamba)")
	rows := slices.Concat(b.hugoRows(), b.codecRows(), b.streamRows(), []row{b.scaleRow(), b.editorRow(), b.browserRow()})
	flag.Usage = func() {
		log.Print("usage: mcpdoc-bench [flags] [ROW...]\n\nA ROW selects the rows whose names start with it:")
		for _, r := range rows {
			log.Printf("  %-14s %s", r.name, r.work)
		}
		log.Print("\nFlags:")
		flag.PrintDefaults()
	}
	flag.Parse()

	chosen, err := choose(rows, flag.Args())
	if err == nil && (b.runs < 1 || b.hugoPages < 1) {
		err = fmt.Errorf("--runs and --hugo-pages must be at least 1")
	}
	if err != nil {
		log.Print(err)
		flag.Usage()
		os.Exit(2)
	}
	if err := b.run(chosen); err != nil {
		log.Fatal(err)
	}
}

func choose(rows []row, prefixes []string) ([]row, error) {
	for _, prefix := range prefixes {
		if !slices.ContainsFunc(rows, func(r row) bool { return strings.HasPrefix(r.name, prefix) }) {
			return nil, fmt.Errorf("there is no row %q", prefix)
		}
	}
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
		return len(prefixes) > 0 && !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(r.name, prefix) })
	}), nil
}

// run prints the rows that it could measure, even when one fails.
func (b *bench) run(rows []row) (err error) {
	var stop context.CancelFunc
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b.dir, err = os.MkdirTemp("", "mcpdoc-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if err := b.compile(); err != nil {
		return err
	}

	var results []result
	var tables bytes.Buffer
	defer func() {
		printTable(os.Stdout, results)
		fmt.Print(&tables)
	}()
	for _, r := range rows {
		log.Printf("measuring %s", r.name)
		if r.table != nil {
			if err := r.table(&tables); err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
			continue
		}
		measured, err := r.measure()
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		results = append(results, result{r, measured})
	}
	return nil
}
