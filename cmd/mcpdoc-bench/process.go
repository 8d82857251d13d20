package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"mcpdoc/site/testenv"
)

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// ours returns mcpdoc, in a folder where it finds no project and so uses the bundled one.
func (b *bench) ours(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, b.mcpdoc, args...)
	cmd.Dir = b.dir
	return cmd
}

//go:embed peer.cjs
var peerScript []byte

// peer returns Node.js, running the peers' script with some packages.
func (b *bench) peer(packages testenv.Packages, args ...string) *exec.Cmd {
	file := b.path("peer.cjs")
	modules, err := packages.Install(b.ctx)
	cmd := exec.CommandContext(b.ctx, "node", append([]string{file}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "NODE_PATH="+modules), os.Stderr
	cmd.Err = cmp.Or(cmd.Err, err, os.WriteFile(file, peerScript, 0o644))
	return cmd
}

// timeLines returns the milliseconds that a command takes to turn one file into
// another, which must then have so many lines.
func timeLines(cmd *exec.Cmd, input, output string, lines int) (float64, error) {
	// A file that is emptied and written again would go to the disk during the next run.
	if err := os.RemoveAll(output); err != nil {
		return 0, err
	}
	in, err := os.Open(input)
	if err != nil {
		return 0, err
	}
	defer in.Close()
	out, err := os.Create(output)
	if err != nil {
		return 0, err
	}
	defer out.Close()
	cmd.Stdin, cmd.Stdout = in, out
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return 0, fmt.Errorf("%s: %w", cmd, err)
	}
	elapsed := time.Since(start)
	var found lineCounter
	_, err = io.Copy(&found, io.NewSectionReader(out, 0, math.MaxInt64))
	if err == nil && int(found) != lines {
		err = fmt.Errorf("%s wrote %d lines, not %d", cmd, found, lines)
	}
	return elapsed.Seconds() * 1000, err
}

type lineCounter int

func (c *lineCounter) Write(text []byte) (int, error) {
	*c += lineCounter(bytes.Count(text, []byte("\n")))
	return len(text), nil
}

// streamJob is one side of a row that turns a file into lines.
type streamJob struct {
	command func() *exec.Cmd
	input   string
	lines   int
}

// withFloor completes the row of a stream, and adds that of its floor.
func (b *bench) withFloor(r row, prepare func() (pair[streamJob], error)) []row {
	const output = "answers"
	timed := func(job streamJob) func() (float64, error) {
		return func() (float64, error) { return timeLines(job.command(), job.input, b.path(output), job.lines) }
	}
	jobs := sync.OnceValues(prepare)
	r.unit, r.measure = "ms", sync.OnceValues(func() (pair[float64], error) {
		j, err := jobs()
		if err != nil {
			return pair[float64]{}, err
		}
		runs := b.runs
		if j.ours.lines == 1 { // so short a run varies more
			runs *= 10
		}
		samples, err := alternate(runs, timed(j.ours), timed(j.theirs))
		return medians(samples, func(ms float64) []float64 { return []float64{ms} }), err
	})
	floor := row{name: r.name + "-floor", work: "only reading and writing that much", peer: r.peer, unit: r.unit}
	floor.measure = func() (pair[float64], error) {
		times, err := r.measure()
		if err != nil {
			return times, err
		}
		j, _ := jobs() // they have just run
		if _, err := timed(j.ours)(); err != nil {
			return times, err
		}
		// The best of all: a virtual machine may first have to get memory back from its host.
		times.ours = math.Inf(1)
		for i := 0; i <= b.runs && err == nil; i++ {
			var ms float64
			ms, err = streamFloor(j.ours.input, b.path(output))
			times.ours = min(times.ours, ms)
		}
		return times, err
	}
	return []row{r, floor}
}
