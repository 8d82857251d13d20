package report

import (
	"encoding/json"
	"fmt"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/diff"
)

type document struct {
	Protocol   string          `json:"protocol"`
	From       version         `json:"from"`
	To         version         `json:"to"`
	Notes      []note          `json:"notes,omitempty"`
	Packets    []entry         `json:"packets"`
	Types      []entry         `json:"types"`
	Registries []registryEntry `json:"registries,omitempty"`
	Legends    []legendEntry   `json:"legends,omitempty"`
}

type version struct {
	Number   int      `json:"number"`
	Revision string   `json:"revision,omitempty"`
	Names    []string `json:"names"`
}

type entry struct {
	Path        string   `json:"path"`
	Name        string   `json:"name"`
	Status      string   `json:"status"`
	FromID      *int     `json:"fromId,omitempty"`
	ToID        *int     `json:"toId,omitempty"`
	FromChannel string   `json:"fromChannel,omitempty"`
	ToChannel   string   `json:"toChannel,omitempty"`
	Changes     []change `json:"changes"`
	Notes       []note   `json:"notes,omitempty"`
	NotedTypes  []string `json:"notedTypes,omitempty"`
}

type note struct {
	Version  int    `json:"version"`
	Revision string `json:"revision,omitempty"`
	Text     string `json:"text"`
	Undone   bool   `json:"undone,omitempty"`
}

type change struct {
	Kind    string     `json:"kind"`
	Name    string     `json:"name"`
	What    []string   `json:"what"`
	From    *line      `json:"from,omitempty"`
	To      *line      `json:"to,omitempty"`
	Before  string     `json:"before,omitempty"`
	Through [][]string `json:"through,omitempty"`
	Members []member   `json:"members,omitempty"`
	Fields  []change   `json:"fields,omitempty"`
}

type line struct {
	Name      string `json:"name"`
	Type      string `json:"type,omitempty"`
	Condition string `json:"condition,omitempty"`
	Tag       any    `json:"tag,omitempty"`
}

type member struct {
	Name string `json:"name"`
	From any    `json:"from"`
	To   any    `json:"to"`
}

// JSON is for programs, and leaves nothing out.
func JSON(r *diff.Report) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	whole := document{
		Protocol: r.Protocol.Name, From: versionOf(r.From), To: versionOf(r.To),
		Packets: entries(r, r.Packets), Types: entries(r, r.Types), Registries: registryEntries(r), Legends: legendEntries(r),
	}
	for _, v := range r.Remarks {
		whole.Notes = append(whole.Notes, note{v.Number, v.Revision, v.Note, r.Backwards()})
	}
	// Strings and integers always encode, and a Builder never fails.
	_ = encoder.Encode(whole)
	return escapeControls(out.String())
}

// escapeControls escapes those that JSON allows in a string as they are.
func escapeControls(document string) string {
	var out strings.Builder
	for _, r := range document {
		if r != '\n' && drivesTerminal(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func versionOf(v *model.Version) version {
	return version{v.Number, v.Revision, append([]string{}, v.Names...)}
}

func entries(r *diff.Report, from []diff.Entry) []entry {
	list := []entry{}
	for _, e := range from {
		item := entry{Path: e.Path(), Name: e.Def().Name, Status: e.Status.String(), Changes: changes(e.Rows()), NotedTypes: notedTypes(e)}
		item.FromChannel, item.ToChannel = e.FromChannel, e.ToChannel
		if e.FromID != diff.NoID {
			item.FromID = &e.FromID
		}
		if e.ToID != diff.NoID {
			item.ToID = &e.ToID
		}
		for _, n := range e.Notes {
			item.Notes = append(item.Notes, note{n.Version.Number, n.Version.Revision, n.Text.Value, r.Backwards()})
		}
		list = append(list, item)
	}
	return list
}

func changes(rows []diff.Row) []change {
	list := []change{}
	for _, row := range rows {
		if !row.Differs() {
			continue
		}
		c := change{Kind: row.Kind.String(), Name: row.Name(), What: append([]string{}, row.Change.Names()...), Fields: changes(row.Body)}
		if row.Kind == diff.Run {
			for i, to := range row.Members.To {
				c.Members = append(c.Members, member{to.Name, row.Members.From[i].TagValue(), to.TagValue()})
			}
		} else {
			c.From, c.To = lineOf(row.From), lineOf(row.To)
		}
		if row.Before != nil {
			c.Before = row.Before.Name
		}
		for _, chain := range row.Through {
			c.Through = append(c.Through, chain.Names())
		}
		if c.Through != nil || len(c.What) == 0 {
			c.What = append(c.What, "through")
		}
		list = append(list, c)
	}
	return list
}

func lineOf(l *diff.Line) *line {
	if l == nil {
		return nil
	}
	return &line{l.Name, l.Type, l.Condition, l.TagValue()}
}
