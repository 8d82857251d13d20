// Package report writes a comparison as text, Markdown or JSON.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/diff"
)

// Formats holds the writer of each format, by name.
var Formats = map[string]func(*diff.Report) string{"text": Text, "markdown": Markdown, "json": JSON}

const nothingDiffers = "Nothing differs."

// Text is for a terminal.
func Text(r *diff.Report) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s -> %s\n", r.Protocol.Title, label(r.From), label(r.To))
	groups := filledGroups(r)
	if len(groups) == 0 {
		fmt.Fprintf(&out, "\n%s\n", nothingDiffers)
	}
	for _, group := range groups {
		fmt.Fprintf(&out, "\n%s (%d)\n", group.Title(), len(group.Entries))
		for _, e := range group.Entries {
			fmt.Fprintln(&out, strings.TrimRight("  "+e.Path()+"  "+ids(e, "->"), " "))
			eachChange(details(e), 0, func(row *diff.Row, depth int) {
				fmt.Fprintf(&out, "    %s%s %s: %s\n", strings.Repeat("  ", depth), row.Sign(), row.Name(), remarks(row))
			})
			for _, note := range e.Notes(r.From, r.To) {
				fmt.Fprintf(&out, "    note on %d: %s\n", note.Version.Number, oneLine(note.Text.Value))
			}
		}
	}
	return out.String()
}

// Markdown is for a changelog or a pull request.
func Markdown(r *diff.Report) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# %s: %s → %s\n", escape(r.Protocol.Title), escape(label(r.From)), escape(label(r.To)))
	groups := filledGroups(r)
	if len(groups) == 0 {
		fmt.Fprintf(&out, "\n%s\n", nothingDiffers)
	}
	for _, group := range groups {
		fmt.Fprintf(&out, "\n## %s (%d)\n\n", group.Title(), len(group.Entries))
		for _, e := range group.Entries {
			fmt.Fprintln(&out, strings.TrimRight(fmt.Sprintf("- **%s** `%s` %s", escape(e.Def().Title), e.Path(), ids(e, "→")), " "))
			eachChange(details(e), 0, func(row *diff.Row, depth int) {
				fmt.Fprintf(&out, "  %s- `%s %s` %s\n", strings.Repeat("  ", depth), row.Sign(), row.Name(), escape(remarks(row)))
			})
			for _, note := range e.Notes(r.From, r.To) {
				fmt.Fprintf(&out, "  - Note on %d: %s\n", note.Version.Number, oneLine(note.Text.Value))
			}
		}
	}
	return out.String()
}

var escape = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, "&", `\&`, "~", `\~`,
).Replace

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func filledGroups(r *diff.Report) []diff.Group {
	return slices.DeleteFunc(r.Groups(), func(g diff.Group) bool { return len(g.Entries) == 0 })
}

func label(v *model.Version) string {
	if len(v.Names) == 0 {
		return v.Label()
	}
	return strconv.Itoa(v.Number) + " (" + v.Label() + ")"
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
