package resolve

import "mcpdoc/model/syntax"

// Versions, generic types and splices each multiply what the text of a protocol
// expands to, so that a few lines can stand for billions. Two limits, both far
// above what Java Edition needs, stop that early.
const (
	// maxWork bounds time. It counts the lines that are looked at.
	maxWork = 3_000_000
	// maxParts bounds memory. It counts the fields, members, types and operands
	// that are built, each of which takes a few hundred bytes.
	maxParts = 1_000_000

	partsOfDef   = 8
	bytesPerPart = 64 // of text that is copied for each layout
)

// spend counts lines against the limit, and reports whether to go on.
func (r *resolver) spend(at place, lines int) bool {
	r.work += lines
	r.expanding(at)
	if r.work > maxWork {
		r.giveUp(r.lastExpanded, "the protocol expands to more than the limit of %d lines over all its layouts", maxWork)
	}
	return !r.gaveUp
}

// build counts parts against the limit, and reports whether to go on.
func (r *resolver) build(at place, parts int) bool {
	r.parts += parts
	r.expanding(at)
	if r.parts > maxParts {
		r.giveUp(r.lastExpanded, "the protocol expands to more than the limit of %d fields, members, types and operands over all its layouts", maxParts)
	}
	return !r.gaveUp
}

// expanding notes where to point if a limit is reached: never at the prelude,
// which the author cannot change.
func (r *resolver) expanding(at place) {
	if at.file != prelude().Source || r.lastExpanded.file == nil {
		r.lastExpanded = at
	}
}

// budget is what has been used of the limits.
type budget struct {
	work, parts  int
	lastExpanded place
	wentTooDeep  bool
}

// parts counts what is built each time that a line is resolved.
func (l *line) parts() int {
	parts := 1 + partsOf(l.Expr)
	for _, param := range l.Params {
		parts += partsOf(param)
	}
	for _, a := range l.attrs {
		if a.Name.Text == "alias" || a.Name.Text == "title" { // the texts of the others are shared
			parts += 1 + len(a.Text.Text)/bytesPerPart
		}
	}
	return parts
}

func partsOf(e *syntax.Expr) int {
	if e == nil {
		return 0
	}
	parts := 1
	for _, arg := range e.Args {
		parts += partsOf(arg)
	}
	return parts
}
