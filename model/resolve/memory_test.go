package resolve

import (
	"strings"
	"testing"

	"mcpdoc/model/source"
)

// What earlier loads have spent may take a later one over the limit at any step.
func TestAMistakeIsFoundWhereverTheBudgetRunsOut(t *testing.T) {
	input := func(cache *Cache, field string) Input {
		file := &source.File{Name: "test/a.nmp", Text: "A(1, 0) -> Client:\n  inner: " + field + "\n"}
		return Input{Name: "test", Dir: "test", Files: []*source.File{file}, Cache: cache}
	}
	for left := range 50 {
		cache := new(Cache)
		Protocol(input(cache, "VInt"))
		cache.memory.spent.work = maxWork - left
		_, mistakes := Protocol(input(cache, "Packet[Client]"))
		if len(mistakes) != 1 || !strings.Contains(mistakes[0].Message, "always holds another") {
			t.Errorf("with %d lines left, the mistakes are %v", left, mistakes)
		}
	}
}
