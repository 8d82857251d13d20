package guard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcpdoc/model"
)

// surroundings compares what protocol.toml puts around the packets of a state.
func (g *guard) surroundings(old, state *model.State, before, after *model.Version) {
	const startAState = "keep it, and start a state for the new packets"
	name := cmp.Or(state.Name, g.edited.Main().Name)
	changed := func(key string, from, to any, advice string) {
		what := fmt.Sprintf("the %s of %s would change from %v to %v in", key, name, from, to)
		g.report(finding{about: name, at: g.manifest, what: what, advice: advice})
	}
	none := &model.Type{Builtin: "None"}
	if from, to := cmp.Or(old.IDType, none), cmp.Or(state.IDType, none); from.Number != to.Number {
		changed("id_type", from, to, startAState)
	}
	if from, to := headerBits(old), headerBits(state); from != to {
		changed("header", from, to, startAState)
	}
	switch {
	case old.Framing != state.Framing:
		changed("framing", model.FramingNames[old.Framing], model.FramingNames[state.Framing], startAState)
	case old.Framing == model.Batches && old.MarksBatches(before) != state.MarksBatches(after):
		from, to := g.released.Versions[old.MarkedFrom], g.edited.Versions[state.MarkedFrom]
		changed("marked_from", from.Key(), to.Key(), "keep it")
	}
}

// headerBits spells where the fields of a header lie. Their names and their order change no byte.
func headerBits(state *model.State) string {
	byShift := func(a, b model.HeaderField) int { return a.Shift - b.Shift }
	var runs []string
	for _, f := range slices.SortedFunc(slices.Values(state.Header), byShift) {
		runs = append(runs, fmt.Sprintf("%d..%d", f.Shift, f.Shift+f.Bits-1))
	}
	if runs == nil {
		return "no fields"
	}
	return "bits " + strings.Join(runs, ", ")
}
