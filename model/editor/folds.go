package editor

import "mcpdoc/model/codec"

// folds says, by path, which values of the form show their parts.
type folds struct {
	open  map[string]bool
	first map[string]int // of a long value, the first part on show; of a map, its layer

	brushes     map[string]string // what a click on each map sets
	typingBrush string            // the one that is offered completions
}

func newFolds() folds {
	return folds{open: map[string]bool{}, first: map[string]int{}, brushes: map[string]string{}}
}

// openTo opens all that lies around a path.
func (f *folds) openTo(path string) {
	for i := range len(path) {
		if path[i] == '.' || path[i] == '[' {
			f.open[path[:i]] = true
		} else if list, index, found := cutIndex(path[:i+1]); found {
			f.first[list] = index / listPage * listPage
		}
	}
}

// Fold opens or closes a value.
func (e *Editor) Fold(path string, open bool) { e.folds.open[path] = open }

// Scroll shows the parts of a long value from an index on.
func (e *Editor) Scroll(path string, first int) { e.folds.first[path] = max(0, first) }

// Reveal opens the way to the value that holds a byte.
func (e *Editor) Reveal(offset int) {
	if e.packet() == nil {
		return
	}
	for outer, deeper := fieldsOf(e.message), true; deeper; {
		deeper = false
		for i, part := range outer.parts(0) {
			if start, end := e.content.Locate(part.Span()); start <= offset && offset < end {
				e.folds.open[outer.path], e.folds.first[outer.path] = true, i/listPage*listPage
				outer, deeper = part, part.inner().Kind() != codec.KindNBT || e.folds.open[part.path]
				break
			}
		}
	}
}
