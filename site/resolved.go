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

	// These checks run when they are first asked for.
	checkValues func() []source.Diagnostic // finds the wrong examples and defaults
	checkTies   func() []source.Diagnostic // finds the enums that disagree with their registries

	examples *exampleMemory // shared with the earlier and later results of this protocol
	// asLender is the protocol as others borrow from it. It is the same pointer while the files are the same.
	asLender *lender
	// The result also depends on the protocol that it borrows from, or is advised to. This
	// is its name, and the project's own protocol of that name, which is nil for a bundled one.
	lenderName string
	lender     *lender
}

// resolveAll resolves protocols in parallel, apart from those for which the earlier
// snapshot has a result that still holds. It first adds each to the lenders.
func resolveAll(inputs []resolve.Input, lenders lenders, options LoadOptions) []*resolved {
	results := make([]*resolved, len(inputs))
	for i, input := range inputs {
		results[i] = newResolved(input, options)
		lenders[input.Name] = results[i].asLender
	}
	var group sync.WaitGroup
	for i, result := range results {
		earlier := options.Earlier.resultFor(result.input.Name)
		if earlier.hasFilesOf(result.input) && earlier.lender == lenders[earlier.lenderName] {
			results[i] = earlier
		} else {
			group.Go(func() { result.resolve(lenders) })
		}
	}
	group.Wait()
	return results
}

// newResolved starts a result with what it can take over from the earlier snapshot.
func newResolved(input resolve.Input, options LoadOptions) *resolved {
	r := &resolved{input: input, examples: new(exampleMemory)}
	earlier := options.Earlier.resultFor(input.Name)
	if earlier != nil {
		r.input.Cache, r.examples = earlier.input.Cache, earlier.examples
	}
	if r.input.Cache == nil && options.isFollowing() {
		r.input.Cache = new(resolve.Cache)
	}
	r.asLender = lenderOf(r.input)
	if earlier.hasFilesOf(input) {
		r.asLender = earlier.asLender
	}
	return r
}

// hasFilesOf reports whether a result, which may be nil, is of the same files as an input.
func (r *resolved) hasFilesOf(input resolve.Input) bool {
	return r != nil && r.input.Manifest == input.Manifest && slices.Equal(r.input.Files, input.Files)
}

func (r *resolved) resolve(lenders lenders) {
	r.protocol, r.problems = resolve.Protocol(r.input)
	r.checkValues = sync.OnceValue(func() []source.Diagnostic { return checkValues(r.protocol, r.examples) })
	r.checkTies = sync.OnceValue(func() []source.Diagnostic { return ties.Check(r.protocol) })
	if r.protocol != nil {
		dropUnfitExamples(r.protocol.Variants)
	}
	r.lenderName = resolve.Uses(r.input)
	if r.lenderName == "" && len(r.problems) > 0 {
		r.lenderName = resolve.UsualLender // the advice may be to borrow a type of that
	}
	r.lender = lenders[r.lenderName]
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
