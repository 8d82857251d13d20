package resolve

import (
	"slices"

	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// Format returns the canonical text of each of a protocol's files, in the order
// of in.Files. It needs only that they parse. It is here, and not in syntax,
// because only the order of versions tells an override from a move.
func Format(in Input) ([]string, []source.Diagnostic) {
	r := parse(in, syntax.Parse)
	if !source.Usable(r.mistakes) {
		return nil, source.Sort(r.mistakes)
	}
	texts := make([]string, len(r.files))
	for i, file := range r.files {
		syntax.Walk(file.Decls, func(n *syntax.Node) { n.Body = r.gather(n.Body, file) })
		texts[i] = syntax.Format(file)
	}
	return texts, nil
}

// gather moves each override of a block up to the line that it changes, unless
// that would bring lines together that then mean something else.
func (r *resolver) gather(block []*syntax.Node, file *syntax.File) []*syntax.Node {
	slots := r.groupSlots(block, file)
	gathered := make([]*syntax.Node, 0, len(block))
	for _, s := range slots {
		for _, l := range s.lines {
			if l.invalid {
				return block
			}
			gathered = append(gathered, l.Node)
		}
	}
	if slices.Equal(gathered, block) || len(r.groupSlots(gathered, file)) != len(slots) {
		return block
	}
	follows := map[*syntax.Node]*syntax.Node{}
	for i, n := range block[1:] {
		follows[n] = block[i]
	}
	for i, n := range gathered[1:] {
		if follows[n] != gathered[i] {
			n.Joined, n.Gap = false, false
		}
	}
	return gathered
}
