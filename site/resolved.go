package site

import (
	"slices"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/author/ties"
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
	examples    *exampleMemory // shared with the earlier and later results of this protocol
	// checkTies finds the enums that disagree with their registries, once.
	checkTies func() []source.Diagnostic

	asLender *lender
	// restsOn names the protocol that the result also depends on, if any, and lender is
	// what the project had under that name.
	restsOn string
	lender  *lender
}

// resolveAll resolves protocols in parallel, apart from those for which the earlier
// snapshot has a result that still holds.
func resolveAll(inputs []resolve.Input, lenders lenders, options LoadOptions) []*resolved {
	results, before := make([]*resolved, len(inputs)), make([]*resolved, len(inputs))
	for i, input := range inputs {
		before[i] = options.Earlier.resultFor(input.Name)
		results[i] = succeed(before[i], input, options.isFollowing())
		lenders[input.Name] = results[i].asLender
	}
	var group sync.WaitGroup
	for i, earlier := range before {
		if earlier != nil && earlier.asLender == results[i].asLender && earlier.lender == lenders[earlier.restsOn] {
			results[i] = earlier
		} else {
			group.Go(func() { results[i].resolve(lenders) })
		}
	}
	group.Wait()
	return results
}

// succeed starts a result with what it can take over from an earlier one, which may be nil.
func succeed(earlier *resolved, input resolve.Input, isFollowing bool) *resolved {
	r := &resolved{input: input, examples: new(exampleMemory)}
	if earlier != nil {
		r.input.Cache, r.examples = earlier.input.Cache, earlier.examples
	}
	if isFollowing && r.input.Cache == nil {
		r.input.Cache = new(resolve.Cache)
	}
	r.asLender = lenderOf(r.input)
	if earlier != nil && earlier.input.Manifest == input.Manifest && slices.Equal(earlier.input.Files, input.Files) {
		r.asLender = earlier.asLender
	}
	return r
}

func (r *resolved) resolve(lenders lenders) {
	r.protocol, r.problems = resolve.Protocol(r.input)
	r.checkValues = sync.OnceValue(func() []source.Diagnostic { return checkValues(r.protocol, r.examples) })
	r.checkTies = sync.OnceValue(func() []source.Diagnostic { return ties.Check(r.protocol) })
	if r.protocol != nil {
		dropUnfitExamples(r.protocol.Variants)
	}
	r.restsOn = resolve.Uses(r.input)
	if r.restsOn == "" && len(r.problems) > 0 {
		r.restsOn = resolve.UsualLender
	}
	r.lender = lenders[r.restsOn]
}

// resultFor returns what came of a protocol, or nil. The snapshot may be nil.
func (s *Snapshot) resultFor(name string) *resolved {
	if s == nil {
		return nil
	}
	i := slices.IndexFunc(s.resolved, func(r *resolved) bool { return r.input.Name == name })
	if i < 0 {
		return nil
	}
	return s.resolved[i]
}
