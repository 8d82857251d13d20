package resolve

import (
	"slices"

	"mcpdoc/model"
)

// shape is a Def's place in the search for groups of types that contain each other.
type shape struct {
	index, low int
	height     int // the most types in a chain that starts here, each inside the one before
	onStack    bool
}

// checkShapes visits each group of types that contain each other, after the
// groups that it contains, by Tarjan's algorithm.
func (r *resolver) checkShapes() {
	if r.gaveUp {
		return
	}
	var stack []*defInfo
	visited := 0
	var visit func(*defInfo)
	visit = func(info *defInfo) {
		visited++
		base := len(stack)
		info.index, info.low, info.onStack, stack = visited, visited, true, append(stack, info)
		model.WalkInside(info.Def, func(t *model.Type) bool {
			if t.Kind != model.KindNamed {
				return true
			}
			part := r.infos[t.Def]
			if part.index == 0 {
				visit(part)
			}
			if part.onStack {
				info.low = min(info.low, part.low)
			} else {
				info.height = max(info.height, part.height)
			}
			return false
		})
		if info.low == info.index {
			r.finishGroup(stack[base:])
			stack = stack[:base]
		}
	}
	for _, info := range r.made {
		if info.index == 0 {
			visit(info)
		}
	}
	// Only now is the size known of a type that a mistake kept out of the layout that names it.
	for _, info := range r.made {
		r.checkUses(info)
		for _, s := range info.scopes {
			s.checkAfterRest()
		}
	}
}

func (r *resolver) finishGroup(group []*defInfo) {
	r.measure(group)
	r.fingerprint(group)
	r.checkHeight(group)
	for _, info := range group {
		info.onStack = false
	}
}

// maxHeight keeps the "through" chains of a diff, one for each type on the way,
// from growing with the square of the text.
const maxHeight = 1024

func (r *resolver) checkHeight(group []*defInfo) {
	below := slices.MaxFunc(group, func(a, b *defInfo) int { return a.height - b.height }).height
	for _, info := range group {
		info.height = below + len(group)
	}
	if below <= maxHeight && below+len(group) > maxHeight {
		r.errorf(group[0].line.namePlace(), "%s holds types nested deeper than the limit of %d", group[0].Key, maxHeight)
	}
}
