package main

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

// Under a limit that it has outgrown, a program would do little but collect.
func TestCollectLateGivesWayToALargeHeap(t *testing.T) {
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	const size = 128 << 20
	limit := func() int64 { return debug.SetMemoryLimit(-1) }
	collectLate(size)
	if runtime.GC(); limit() != size {
		t.Fatalf("with a small heap, the limit is %d", limit())
	}
	live := make([]byte, size)
	for deadline := time.Now().Add(time.Minute); limit() < 2*size; runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatal("with a large heap, the limit stays")
		}
	}
	runtime.KeepAlive(live)
}
