package main

import (
	"runtime"
	"runtime/debug"
	"testing"
)

func TestTheMemoryLimitLeavesRoomAboveWhatIsInUse(t *testing.T) {
	limit := func() int64 { return debug.SetMemoryLimit(-1) }
	const given = 8 * buildMemory
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(given))

	renew, restore := limitMemory()
	held := make([]byte, 2*buildMemory) // never touched, so it takes no real memory
	runtime.GC()
	renew()
	if got := limit(); got < int64(len(held))*5/4 || got >= given {
		t.Errorf("with %d bytes in use the limit is %d", len(held), got)
	}
	runtime.KeepAlive(held)
	restore()
	if limit() != given {
		t.Errorf("the limit is left at %d", limit())
	}
}
