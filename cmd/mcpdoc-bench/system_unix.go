//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// flushDisk keeps one run from paying for the writes of the one before.
func flushDisk() { syscall.Sync() }

// peakBytes is the largest that a process's resident set has been.
func peakBytes(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak * 1024
}
