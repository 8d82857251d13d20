package codec

import "strings"

// ReadingName labels the row of what is inside some bytes.
const ReadingName = "inside"

// Summary says what a reading rests on, or what its packed values are.
func (r *Reading) Summary() string {
	if r.Packed != nil {
		return r.Packed.String()
	}
	var parts []string
	for _, g := range r.Given {
		parts = append(parts, g.String())
	}
	if p := r.Content.Packet(); p != nil && r.Content.at == 0 {
		parts = append(parts, "as in version "+p.Version.Label()+" of the channel")
	}
	return strings.Join(parts, ", ")
}

// opened emits the row of bytes that have a reading, and the rows of their content.
func (a *annotator) opened(row Row, r *Reading) {
	if r.Problem != "" {
		row.Note = strings.TrimPrefix(row.Note+"; no reading: "+r.Problem, "; ")
	}
	if r.Packed != nil {
		row.Text = r.Summary()
	}
	if r.Content.tree == nil {
		a.emit(row)
		return
	}
	end := row.End
	if !r.Inflated {
		row.End = row.Prefix
	}
	a.emit(row)

	inner := *a
	inner.tree, inner.path = r.Content.tree, []byte(row.Path+"."+ReadingKey)
	inner.limit = min(a.limit, a.origin+end)
	if r.Inflated {
		inner.limit = a.pos
	}
	inner.value(Row{Depth: row.Depth + 1, Name: ReadingName, Path: string(inner.path), Note: r.Summary(), Value: r.Content}, r.Content.at)
	a.pos, a.stopped = inner.pos, inner.stopped
}
