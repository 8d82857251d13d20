package editor

// Opening a reading can cost far more than decoding its packet: a chunk is inflated, and
// cut into thousands of values. Most keystrokes are elsewhere in the packet, so the form
// goes on showing the value of the earlier message for as long as that reads alike.

// reuse holds the values whose readings the form has opened, by path.
type reuse struct {
	last, next map[string]located // those of the last view, and of the one that is being made
	// holdsCurrent is set if one is of the editor's message, which then must not decode other bytes.
	holdsCurrent bool
}

func (r *reuse) beginView() { r.last, r.next = r.next, map[string]located{} }

// opened returns a value that has a reading, or an equal one whose reading is open already.
func (r *reuse) opened(l located) located {
	earlier, found := r.last[l.path]
	if !found || !earlier.ReadsLike(l.Value) {
		earlier, r.holdsCurrent = l, true
	}
	r.next[l.path] = earlier
	return earlier
}
