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
	lent     resolve.Input   // the project's protocol whose types it uses, if any
	protocol *model.Protocol // nil if the problems leave it unusable
	problems []source.Diagnostic

	// checkValues finds the wrong examples and defaults, once.
	checkValues func() []source.Diagnostic
}

// resolveAll resolves protocols in parallel, apart from those whose files, and whose
// lender's files, are the ones of an earlier result.
func resolveAll(inputs []resolve.Input, earlier []*resolved) []*resolved {
	results := make([]*resolved, len(inputs))
	var group sync.WaitGroup
	for i, input := range inputs {
		result := &resolved{input: input, lent: inputNamed(inputs, resolve.Uses(input))}
		before := slices.IndexFunc(earlier, func(r *resolved) bool { return r.input.Name == input.Name && sameFiles(r.lent, result.lent) })
		if before >= 0 && sameFiles(earlier[before].input, input) {
			results[i] = earlier[before]
			continue
		}
		if before >= 0 && result.lent.Name != "" {
			result.input.Lender = earlier[before].input.Lender // it has resolved those files already
		}
		result.input.Cache = cacheOf(earlier, input.Name)
		results[i] = result
		group.Go(result.resolve)
	}
	group.Wait()
	return results
}

func (r *resolved) resolve() {
	r.protocol, r.problems = resolve.Protocol(r.input)
	r.checkValues = sync.OnceValue(func() []source.Diagnostic { return checkValues(r.protocol) })
	if r.protocol != nil {
		dropUnfitExamples(r.protocol.Variants)
	}
}

// cacheOf returns the cache that a protocol had, or a new one.
func cacheOf(earlier []*resolved, name string) *resolve.Cache {
	for _, r := range earlier {
		if r.input.Name == name {
			return r.input.Cache
		}
	}
	return new(resolve.Cache)
}

func inputNamed(inputs []resolve.Input, name string) resolve.Input {
	i := slices.IndexFunc(inputs, func(in resolve.Input) bool { return in.Name == name })
	if i < 0 {
		return resolve.Input{}
	}
	return inputs[i]
}

func sameFiles(a, b resolve.Input) bool {
	return a.Manifest == b.Manifest && slices.Equal(a.Files, b.Files)
}
