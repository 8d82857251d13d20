package serve

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"mcpdoc/site/internal/sitetest"
)

func TestRapidSavesWithReaders(t *testing.T) {
	// Enough packets that each edition that was kept would weigh something.
	var others strings.Builder
	for id := 1; id <= 100; id++ {
		fmt.Fprintf(&others, "Other%d(1, %d) -> Client:\n  name: String\n  values: Array[VInt, Vec3[Float64]]\n", id, id)
	}
	p := sitetest.NewProject(t, sitetest.Files{sitetest.PingFile: sitetest.Ping("Save 0."), "definitions/demo/others.nmp": others.String()})
	v := visit(t, p)
	random := rand.New(rand.NewPCG(3, 4))

	storm := func(first, last int) (heap uint64, goroutines int) {
		var readers sync.WaitGroup
		over := make(chan struct{})
		for _, path := range []string{sitetest.PingPage, sitetest.PingPage, "demo/1/", "demo/1/protocol.json"} {
			readers.Go(func() {
				for {
					select {
					case <-over:
						return
					case <-time.After(time.Millisecond):
					}
					if got := v.get("/" + path); got.Code != http.StatusOK {
						t.Errorf("%s has status %d", path, got.Code)
					}
				}
			})
		}
		for i := first; i <= last; i++ {
			saveByRename(t, p, sitetest.PingFile, sitetest.Ping(fmt.Sprintf("Save %d.", i)))
			time.Sleep(time.Duration(random.IntN(8000)) * time.Microsecond)
		}
		v.awaitText(sitetest.PingPage, fmt.Sprintf("Save %d.", last))
		close(over)
		readers.Wait()

		// The second collection empties the pools.
		runtime.GC()
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		return memory.HeapAlloc, runtime.NumGoroutine()
	}

	heap, goroutines := storm(1, 50)
	heapAfter, goroutinesAfter := storm(51, 500)
	t.Logf("heap %d then %d bytes, goroutines %d then %d", heap, heapAfter, goroutines, goroutinesAfter)
	if heapAfter > heap+2<<20 || goroutinesAfter > goroutines+8 {
		t.Error("the server grows with each save")
	}
}
