package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/render"
)

type printedChange struct {
	Name     string
	From, To struct{ Type string }
	Fields   []printedChange
}

type printedEntry struct {
	Path, Status string
	FromID, ToID *int
	Changes      []printedChange
}

// TestPagesAgreeWithDiff holds the changes pages to the command, entry by entry
// and row by row. The browser tests do the same for the compare page.
func TestPagesAgreeWithDiff(t *testing.T) {
	p := resolvetest.Bundled(t, "java")
	routes := render.New(render.Project{Protocols: []*model.Protocol{p}}).Routes()
	for _, step := range [][2]int{{5, 47}, {404, 477}, {765, 766}, {772, 773}} {
		var out, messages, html bytes.Buffer
		if run([]string{"diff", "--protocol=java", "--format=json", strconv.Itoa(step[0]), strconv.Itoa(step[1])}, streams{nil, &out, &messages}) != exitDone {
			t.Fatal(&messages)
		}
		var printed struct {
			Packets, Types []printedEntry
			Registries     []struct {
				Name    string
				Changes []any
			}
		}
		if err := json.Unmarshal(out.Bytes(), &printed); err != nil {
			t.Fatal(err)
		}
		i := slices.IndexFunc(routes, func(r render.Route) bool { return r.Path == fmt.Sprintf("/java/%d/changes/", step[1]) })
		if err := routes[i].Render(&html); err != nil {
			t.Fatal(err)
		}
		page, err := goquery.NewDocumentFromReader(&html)
		if err != nil {
			t.Fatal(err)
		}
		entries := slices.Concat(printed.Packets, printed.Types)
		if shown := page.Find(".entry").Length(); shown != len(entries)+len(printed.Registries) || shown == 0 {
			t.Errorf("%v: the page has %d entries, and the command %d", step, shown, len(entries)+len(printed.Registries))
		}
		for _, r := range printed.Registries {
			if shown := page.Find("#registries-" + r.Name + " tbody tr").Length(); shown != len(r.Changes) {
				t.Errorf("%v %s: the page has %d runs, and the command %d", step, r.Name, shown, len(r.Changes))
			}
		}
		for _, e := range entries {
			shown := page.Find("#" + strings.ReplaceAll(e.Path, "/", "-"))
			got := []string{shown.Closest(".group").AttrOr("data-is", ""), shown.Find("summary code").Text()}
			shown.Find("tr[data-change]").Each(func(_ int, row *goquery.Selection) { got = append(got, row.Find("b").Last().Text()) })
			changes := e.Changes
			if len(changes) > 0 && (changes[0].From.Type+changes[0].To.Type) == "Struct" {
				changes = changes[1:] // the page has no row to say that a struct came or went
			}
			if want := append([]string{e.Status, e.ids()}, flatten(changes)...); !slices.Equal(got, want) {
				t.Errorf("%v %s: the page has %q, and the command %q", step, e.Path, got, want)
			}
		}
	}
}

func flatten(changes []printedChange) (names []string) {
	for _, c := range changes {
		names = append(append(names, c.Name), flatten(c.Fields)...)
	}
	return names
}

func (e printedEntry) ids() string {
	var ids []string
	for _, id := range []*int{e.FromID, e.ToID} {
		if id != nil {
			ids = append(ids, model.Hex(int64(*id)))
		}
	}
	return strings.Join(slices.Compact(ids), " → ")
}
