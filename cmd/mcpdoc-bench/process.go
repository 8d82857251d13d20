package main

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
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

// node returns Node.js, running a script that can use some packages.
func (b *bench) node(packages testenv.Packages, script []byte, args ...string) *exec.Cmd {
	file := b.path(fmt.Sprintf("script-%x.cjs", crc32.ChecksumIEEE(script)))
	modules, err := packages.Install(b.ctx)
	cmd := exec.CommandContext(b.ctx, "node", append([]string{file}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "NODE_PATH="+modules), os.Stderr
	cmd.Err = cmp.Or(cmd.Err, err, os.WriteFile(file, script, 0o644))
	return cmd
}

// timeLines returns the milliseconds that a command takes to turn one file into
// another, which must then have so many lines.
func timeLines(cmd *exec.Cmd, input, output string, lines int) (float64, error) {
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
	answers, err := os.ReadFile(output)
	if found := bytes.Count(answers, []byte("\n")); err == nil && found != lines {
		err = fmt.Errorf("%s wrote %d lines, not %d", cmd, found, lines)
	}
	return elapsed.Seconds() * 1000, err
}

// itself is the one figure of a sample that is a number.
func itself(figure float64) []float64 { return []float64{figure} }
