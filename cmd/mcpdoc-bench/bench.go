package main

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
)

// bench is what the rows share.
type bench struct {
	runs      int
	hugoPages int
	hugo      string

	// These are set by the time a row is measured.
	ctx    context.Context
	dir    string // scratch space, removed at the end
	mcpdoc string // the program, compiled from the checkout

	screened map[string][][]byte // the small packets of each protocol that a row has needed
}

// row is one comparison.
type row struct {
	name, work, peer, unit string

	goal    float64 // how many times better than the peer mcpdoc should be
	isRate  bool    // more is better; otherwise less is
	measure func() (pair[float64], error)

	table func(io.Writer) error // in place of all that, for work that has no peer
}

// pair has one of something for mcpdoc and one for its peer.
type pair[T any] struct{ ours, theirs T }

func (b *bench) compile() error {
	b.mcpdoc = filepath.Join(b.dir, "mcpdoc.exe") // Windows needs the suffix, and no system minds it
	return runQuietly(exec.CommandContext(b.ctx, "go", "build", "-o", b.mcpdoc, "mcpdoc/cmd/mcpdoc"))
}

// runQuietly shows a command's output only if it fails.
func runQuietly(cmd *exec.Cmd) error {
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}

// alternate measures the two sides in turn, so that both see the same machine.
func alternate[T any](runs int, ours, theirs func() (T, error)) (samples pair[[]T], err error) {
	samples = pair[[]T]{make([]T, runs), make([]T, runs)}
	for i := 0; i < runs && err == nil; i++ {
		samples.ours[i], err = ours()
		if err == nil {
			samples.theirs[i], err = theirs()
		}
	}
	return samples, err
}

// medians reduces each side's samples to the median of their figures.
func medians[T any](samples pair[[]T], figures func(T) []float64) pair[float64] {
	median := func(side []T) float64 {
		var all []float64
		for _, sample := range side {
			all = append(all, figures(sample)...)
		}
		slices.Sort(all)
		return (all[(len(all)-1)/2] + all[len(all)/2]) / 2
	}
	return pair[float64]{median(samples.ours), median(samples.theirs)}
}

// medianOf makes a row's measure from samples, which several rows may share.
func medianOf[T any](sample func() (pair[[]T], error), figures func(T) []float64) func() (pair[float64], error) {
	return func() (pair[float64], error) {
		samples, err := sample()
		if err != nil {
			return pair[float64]{}, err
		}
		return medians(samples, figures), nil
	}
}
