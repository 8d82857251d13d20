package main

import (
	"runtime/debug"
	"runtime/metrics"
)

// collectorPace is the percentage by which the heap may grow before the garbage
// collector runs again. Each run traces all the definitions, which are most of
// what is in use and never become garbage. So where a command's heap is small, or
// a person is waiting, it spends some memory to run less often than Go's 100.
type collectorPace int

const (
	// Nearly all that loading allocates stays in use.
	whileLoading collectorPace = 800
	// While its lines are short, a stream holds little but the definitions.
	whileStreaming collectorPace = 400
	// A line of megabytes takes many times its size, and that must not be multiplied.
	withHugeLines collectorPace = 100
	// A collection beside an edit would take a core that the edit needs.
	whileEditing collectorPace = 200
	// A build has [limitMemory] to hold it back.
	whileBuilding collectorPace = 200
)

// set changes the pace, and returns a function that puts the earlier one back.
func (p collectorPace) set() (restore func()) {
	earlier := debug.SetGCPercent(int(p))
	return func() { debug.SetGCPercent(earlier) }
}

// buildMemory is the soft limit of a build, unless it has most of that in use.
const buildMemory = 154 << 20

// limitMemory has the collector run early in a build. Pages allocate in bursts, and at
// its pace alone the heap would grow to twice the highest of them. The limit must stay
// well above what is in use, so renew is to be called as the build goes on.
func limitMemory() (renew, restore func()) {
	given := debug.SetMemoryLimit(-1) // by GOMEMLIMIT, or else none
	renew = func() {
		inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(inUse)
		debug.SetMemoryLimit(min(given, max(buildMemory, int64(inUse[0].Value.Uint64())*3/2)))
	}
	return renew, func() { debug.SetMemoryLimit(given) }
}
