package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// collectLate lets the program grow to a size before each garbage collection,
// or to somewhat over twice what is live if that is more. By default a small
// heap is collected each time that it doubles, which is a tenth of a build's work.
func collectLate(size int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	var review func(struct{})
	review = func(none struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetMemoryLimit(max(size, int64(live[0].Value.Uint64())*9/4))
		// The next collection finds this object unreachable.
		runtime.AddCleanup(new(*int), review, none)
	}
	review(struct{}{})
}
