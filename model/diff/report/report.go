// Package report writes a comparison as text, Markdown or JSON.
//
// All three go to a terminal, and one on to a pull request, so an author's text
// must stay text: no control character is written, and no markup gets through.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/model/prose"
)

// NoteWriter rewrites a note as one line. It is the site that knows where a
// note's links lead. The packet is nil for the note of a type.
type NoteWriter interface {
	NoteText(p *model.Protocol, packet *model.PacketHistory, note model.Note) string
	NoteMarkdown(p *model.Protocol, packet *model.PacketHistory, note model.Note) string
}

// Formats holds the writer of each format, by name.
var Formats = map[string]func(*diff.Report, NoteWriter) string{
	"text":     Text,
	"markdown": Markdown,
	"json":     func(r *diff.Report, _ NoteWriter) string { return JSON(r) },
}

// Text is for a terminal.
func Text(r *diff.Report, notes NoteWriter) string {
	var out lines
	out.add("%s: %s -> %s", r.Protocol.Title, label(r.From), label(r.To))
	if len(r.Remarks) > 0 {
		out.add("")
	}
	for _, v := range r.Remarks {
		out.add("Note on %s: %s", step(r, &v.Milestone), prose.OneLine(v.Note))
	}
	groups := filledGroups(r)
	out.addVerdict(r, groups)
	for _, group := range groups {
		out.add("")
		out.add("%s (%d)", group.Title(), len(group.Entries))
		for _, e := range group.Entries {
			out.add("  %s%s  %s", e.Path(), otherWay(e), address(e, "->"))
			eachChange(details(e), 0, func(row *diff.Row, depth int) {
				out.add("    %s%s %s: %s", strings.Repeat("  ", depth), row.Sign(), row.Name(), remarks(row))
			})
			for _, note := range e.Notes {
				out.add("    note on %s: %s", step(r, note.Version), notes.NoteText(r.Protocol, e.Packet, note))
			}
			if len(e.NotedTypes) > 0 {
				out.add("    see the notes of %s", strings.Join(notedTypes(e), ", "))
			}
		}
	}
	out.addRegistriesAsText(r, notes)
	out.addLegendsAsText(r, notes)
	return out.String()
}

// Markdown is for a changelog or a pull request.
func Markdown(r *diff.Report, notes NoteWriter) string {
	var out lines
	out.add("# %s: %s → %s", escape(r.Protocol.Title), escape(label(r.From)), escape(label(r.To)))
	if len(r.Remarks) > 0 {
		out.add("")
	}
	for _, v := range r.Remarks {
		out.add("- Note on %s: %s", step(r, &v.Milestone), escape(v.Note))
	}
	groups := filledGroups(r)
	out.addVerdict(r, groups)
	for _, group := range groups {
		out.add("")
		out.add("## %s (%d)", group.Title(), len(group.Entries))
		out.add("")
		for _, e := range group.Entries {
			out.add("- **%s** `%s`%s %s", escape(e.Def().Title), e.Path(), otherWay(e), escape(address(e, "→")))
			eachChange(details(e), 0, func(row *diff.Row, depth int) {
				out.add("  %s- `%s %s` %s", strings.Repeat("  ", depth), row.Sign(), row.Name(), prose.Escape(remarks(row)))
			})
			for _, note := range e.Notes {
				out.add("  - Note on %s: %s", step(r, note.Version), notes.NoteMarkdown(r.Protocol, e.Packet, note))
			}
			if len(e.NotedTypes) > 0 {
				out.add("  - See the notes of `%s`", strings.Join(notedTypes(e), "`, `"))
			}
		}
	}
	out.addRegistriesAsMarkdown(r, notes)
	out.addLegendsAsMarkdown(r, notes)
	return out.String()
}

// lines is output to which nothing can add a control character or a line of its own.
type lines struct{ strings.Builder }

func (l *lines) add(format string, args ...any) {
	for _, r := range strings.TrimRight(fmt.Sprintf(format, args...), " ") {
		switch {
		case r == '\n' || r == '\t':
			r = ' '
		case drivesTerminal(r):
			r = unicode.ReplacementChar
		}
		l.WriteRune(r)
	}
	l.WriteByte('\n')
}

// drivesTerminal is true of control characters, and of those that reorder the rest of a line.
func drivesTerminal(r rune) bool {
	return unicode.IsControl(r) || '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

// addVerdict says so if there are no groups.
func (l *lines) addVerdict(r *diff.Report, groups []diff.Group) {
	if len(groups)+len(r.Registries)+len(r.Legends) > 0 {
		return
	}
	l.add("")
	if len(r.Remarks) > 0 {
		l.add("No packet or type differs.")
	} else {
		l.add("Nothing differs.")
	}
}

func escape(text string) string { return prose.Escape(prose.OneLine(text)) }

// step names the version that a note is about. A note tells of the way to it.
func step(r *diff.Report, v *model.Milestone) string {
	if r.Backwards() {
		return v.Key() + ", which is undone"
	}
	return v.Key()
}

func notedTypes(e diff.Entry) (paths []string) {
	for _, h := range e.NotedTypes {
		paths = append(paths, diff.Entry{Type: h}.Path())
	}
	return paths
}

func filledGroups(r *diff.Report) []diff.Group {
	return slices.DeleteFunc(r.Groups(), func(g diff.Group) bool { return len(g.Entries) == 0 })
}

func label(v *model.Version) string {
	text := v.Label()
	if len(v.Names) > 0 {
		text = strconv.Itoa(v.Number) + " (" + text + ")"
	}
	if v.Game != nil { // a change may then be the game's
		text += " on " + v.Game.Label()
	}
	return text
}

// otherWay follows a path, which names one direction only.
func otherWay(e diff.Entry) string {
	if e.GoesBothWays() {
		return " (both ways)"
	}
	return ""
}

// address spells a packet's ID, and its channel if that is its own or has changed.
func address(e diff.Entry, arrow string) string {
	switch {
	case e.ChangesChannel():
		return strings.TrimSpace(ids(e, arrow) + "  " + e.FromChannel + " " + arrow + " " + e.ToChannel)
	case e.Packet != nil && e.Packet.State.Single:
		return max(e.FromChannel, e.ToChannel)
	}
	return ids(e, arrow)
}

// ids spells a packet's ID, or both if they differ.
func ids(e diff.Entry, arrow string) string {
	switch id := max(e.FromID, e.ToID); {
	case e.Renumbered():
		return model.Hex(int64(e.FromID)) + " " + arrow + " " + model.Hex(int64(e.ToID))
	case id == diff.NoID || e.Packet.State.IDType == nil:
		return ""
	default:
		return model.Hex(int64(id))
	}
}

// details returns the rows worth reading. For what came or went whole, those
// are only the fields of a new packet.
func details(e diff.Entry) []diff.Row {
	switch {
	case e.Status == diff.New && e.Packet != nil:
		return e.Rows()[1:]
	case e.Status == diff.New || e.Status == diff.Gone:
		return nil
	}
	return e.Rows()
}

func eachChange(rows []diff.Row, depth int, visit func(*diff.Row, int)) {
	for i := range rows {
		if rows[i].Differs() {
			visit(&rows[i], depth)
			eachChange(rows[i].Body, depth+1, visit)
		}
	}
}

func remarks(row *diff.Row) string {
	remarks := row.Remarks(true)
	for _, chain := range row.Through {
		remarks = append(remarks, "changed through "+strings.Join(chain.Names(), " > "))
	}
	if len(remarks) == 0 {
		return "changed through its fields' types"
	}
	return strings.Join(remarks, "; ")
}
