//go:build !unix

package main

import (
	"math"
	"os"
)

func flushDisk() {}

// peakBytes is unknown on this system.
func peakBytes(*os.ProcessState) float64 { return math.NaN() }
