package site

import (
	"slices"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// resolved is a protocol's files and what came of them.
type resolved struct {
	input    resolve.Input
	protocol *model.Protocol // nil if the problems leave it unusable
	problems []source.Diagnostic

	// checkValues finds the wrong examples and defaults, once.
	checkValues func() []source.Diagnostic
}

// resolveAll resolves protocols in parallel, apart from those whose files are
// the ones of an earlier result.
func resolveAll(inputs []resolve.Input, earlier []*resolved) []*resolved {
	results := make([]*resolved, len(inputs))
	var group sync.WaitGroup
	for i, input := range inputs {
		if same := slices.IndexFunc(earlier, func(r *resolved) bool {
			return r.input.Manifest == input.Manifest && slices.Equal(r.input.Files, input.Files)
		}); same >= 0 {
			results[i] = earlier[same]
			continue
		}
		group.Go(func() {
			protocol, problems := resolve.Protocol(input)
			results[i] = &resolved{input, protocol, problems, sync.OnceValue(func() []source.Diagnostic { return checkValues(protocol) })}
		})
	}
	group.Wait()
	return results
}
