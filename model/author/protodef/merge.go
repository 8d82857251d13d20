package protodef

import (
	"fmt"
	"slices"
	"strings"

	"mcpdoc/model"
)

// history collects each declaration through all versions.
type history struct {
	releases []release
	order    []string
	byName   map[string][]*declaration // by version; nil where it is absent
}

func newHistory(releases []release) *history {
	return &history{releases: releases, byName: map[string][]*declaration{}}
}

func (h *history) add(v int, declarations []*declaration) {
	for _, d := range declarations {
		name := d.key
		if d.to != "" {
			name = d.file
		}
		if h.byName[name] == nil {
			h.byName[name], h.order = make([]*declaration, len(h.releases)), append(h.order, name)
		}
		h.byName[name][v] = d
	}
}

func (h *history) packets() (count int) {
	for _, name := range h.order {
		if strings.HasSuffix(name, ".nmp") {
			count++
		}
	}
	return count
}

// files writes each declaration into the file that held it last. A packet
// comes first in its file, and so does the type that a file is named after.
func (h *history) files() map[string]string {
	files := map[string]string{}
	for _, name := range h.order {
		lines, last := make([]*line, len(h.releases)), &declaration{}
		for v, d := range h.byName[name] {
			if d != nil {
				lines[v], last = &d.line, d
			}
		}
		var out strings.Builder
		if last.to != "" {
			fmt.Fprintf(&out, "%s(%s) -> %s:\n", last.key, h.chain(h.byName[name]), receiverOf(h.byName[name]))
			h.writeBlock(&out, lines, "  ")
		} else {
			h.writeSlot(&out, lines, lines, "")
		}
		if last.to != "" || last.file == "types/"+model.Slug(last.key)+".nmp" {
			files[last.file] = out.String() + "\n" + files[last.file]
		} else {
			files[last.file] += out.String() + "\n"
		}
	}
	return files
}

// receiverOf is Both for a packet that has gone both ways, even if never at once.
func receiverOf(packet []*declaration) (to string) {
	for _, d := range packet {
		switch {
		case d == nil:
		case to == "":
			to = d.to
		case to != d.to:
			return "Both"
		}
	}
	return to
}

func (h *history) chain(packet []*declaration) string {
	var steps []string
	previous := "None"
	for v, d := range packet {
		id := "None"
		if d != nil {
			id = model.Hex(d.id)
		}
		if id != previous {
			steps, previous = append(steps, h.releases[v].key()+", "+id), id
		}
	}
	return strings.Join(steps, " -> ")
}

// slot is one position of a merged block.
type slot struct {
	key   string
	lines []*line // by version
}

// writeBlock merges the bodies of a line's versions.
func (h *history) writeBlock(out *strings.Builder, holder []*line, indent string) {
	var slots, current []*slot
	newest := map[string]int{} // the last version that has a key
	for v, l := range holder {
		if l == nil {
			continue
		}
		if slices.EqualFunc(current, l.body, func(s *slot, child line) bool { return s.key == child.key }) {
			// Most versions change nothing, and need not look at every slot that ever was.
			for i, s := range current {
				s.lines[v] = &l.body[i]
			}
		} else {
			// A field that has moved never returns to its older slot, since the
			// language reads all the lines of one name as one field's history.
			slots = align(slots, l.body, func(s *slot) bool { return s.lines[newest[s.key]] != nil }, v, len(holder))
			current = slices.DeleteFunc(slices.Clone(slots), func(s *slot) bool { return s.lines[v] == nil })
		}
		for _, child := range l.body {
			newest[child.key] = v
		}
	}
	for i, s := range slots {
		if i > 0 && slots[i-1].key == s.key {
			// Side by side, they would read as one slot.
			out.WriteString(indent + h.marker(holder, 0, len(holder), true) + ":\n")
			h.writeSlot(out, s.lines, holder, indent+"  ")
		} else {
			h.writeSlot(out, s.lines, holder, indent)
		}
	}
}

// align files one version's lines under the open slots that keep the most of
// them in order, and makes new slots for the rest.
func align(slots []*slot, lines []line, open func(*slot) bool, v, versions int) (merged []*slot) {
	matches := func(i, j int) bool { return slots[i].key == lines[j].key && open(slots[i]) }
	wanted := make(map[string]bool, len(lines))
	for _, l := range lines {
		wanted[l.key] = true
	}
	longest := make([][]int, len(slots)+1)
	for i := len(slots); i >= 0; i-- {
		if i < len(slots) && (!wanted[slots[i].key] || !open(slots[i])) {
			longest[i] = longest[i+1] // most slots are long over
			continue
		}
		longest[i] = make([]int, len(lines)+1)
		for j := len(lines) - 1; j >= 0 && i < len(slots); j-- {
			longest[i][j] = max(longest[i+1][j], longest[i][j+1])
			if matches(i, j) {
				longest[i][j] = longest[i+1][j+1] + 1
			}
		}
	}
	i := 0
	for j := range lines {
		for i < len(slots) && !matches(i, j) && longest[i+1][j] >= longest[i][j+1] {
			merged, i = append(merged, slots[i]), i+1
		}
		s := &slot{lines[j].key, make([]*line, versions)}
		if i < len(slots) && matches(i, j) {
			s, i = slots[i], i+1
		}
		s.lines[v], merged = &lines[j], append(merged, s)
	}
	return append(merged, slots[i:]...)
}

// writeSlot writes one line for each run of versions in which a slot reads the
// same. Versions in which its holder is absent make no difference.
func (h *history) writeSlot(out *strings.Builder, lines, holder []*line, indent string) {
	for start := 0; start < len(lines); {
		first, end := lines[start], start+1
		if first == nil {
			start++
			continue
		}
		run := make([]*line, len(lines))
		for end < len(lines) && (holder[end] == nil || lines[end] != nil && lines[end].text == first.text && lines[end].tag == first.tag) {
			end++
		}
		copy(run[start:end], lines[start:end])
		until := end
		if end < len(lines) && lines[end] != nil && !strings.HasPrefix(first.text, "@") {
			until = len(lines) // the next line ends this one
		}
		parts := []string{h.marker(holder, start, until, false), "", first.text}
		if first.tag != "" {
			parts[1] = "{" + first.tag + "}"
		}
		out.WriteString(indent + strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " ") + "\n")
		h.writeBlock(out, run, indent+"  ")
		start = end
	}
}

// marker spells a range, leaving out an end that its holder has anyway.
func (h *history) marker(holder []*line, start, end int, required bool) string {
	from, to := "", ""
	if slices.ContainsFunc(holder[:start], func(l *line) bool { return l != nil }) || required {
		from = h.releases[start].key()
	}
	if end < len(holder) {
		to = "..<" + h.releases[end].key()
	}
	if from+to == "" {
		return ""
	}
	return "(" + from + to + ")"
}
