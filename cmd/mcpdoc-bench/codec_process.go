package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"time"
)

// processRelease is the newest that has captures.
const processRelease = "1.20.1"

// processRow times whole processes that turn small captures into lines of JSON.
func (b *bench) processRow(name, work string, goal float64, lines int, prepare func() (*captures, error)) row {
	sample := func() (pair[[]float64], error) {
		c, err := prepare()
		if err != nil {
			return pair[[]float64]{}, err
		}
		sets := c.below(smallPacket)
		packets := sets[slices.IndexFunc(sets, func(set captureSet) bool { return set.Release == processRelease })].Packets
		var input []byte
		for i := range lines {
			input = fmt.Appendf(input, "%x\n", packets[i%len(packets)])
		}
		ours := func() (float64, error) {
			cmd := exec.CommandContext(b.ctx, b.mcpdoc, "decode", "--json", "--protocol=java", "--version="+processRelease, "--state=play", "--to=client")
			cmd.Dir = b.dir // where it finds no project, and so uses the bundled one
			return timeLines(cmd, input, lines)
		}
		return alternate(b.runs, ours, func() (float64, error) { return timeLines(c.node("decode", processRelease), input, lines) })
	}
	return row{
		name: name, work: work, peer: codecPeer, unit: "ms", goal: goal,
		measure: medianOf(sample, func(millis float64) []float64 { return []float64{millis} }),
	}
}

// timeLines returns the milliseconds that a command takes to answer every line.
func timeLines(cmd *exec.Cmd, input []byte, lines int) (float64, error) {
	cmd.Stdin = bytes.NewReader(input)
	start := time.Now()
	output, err := cmd.Output()
	elapsed := time.Since(start)
	if answers := bytes.Count(output, []byte("\n")); err != nil {
		return 0, fmt.Errorf("%s: %w", cmd, err)
	} else if answers != lines {
		return 0, fmt.Errorf("%s answered %d of %d lines", cmd, answers, lines)
	}
	return elapsed.Seconds() * 1000, nil
}
