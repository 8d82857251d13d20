package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// collectLate lets the program grow to a size before each garbage collection,
// for as long as half of that holds what is live. By default a small heap is
// collected each time that it doubles, which is a tenth of a build's work.
func collectLate(size int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(size)
	var review func(struct{})
	review = func(none struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		if metrics.Read(live); int64(live[0].Value.Uint64()) < size/2 {
			// The next collection finds this object unreachable.
			runtime.AddCleanup(new(*int), review, none)
			return
		}
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
	review(struct{}{})
}
