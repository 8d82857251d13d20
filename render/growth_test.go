package render

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
)

// repeated numbers copies of a text, from 0, wherever it has <n>.
func repeated(n int, text string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.ReplaceAll(text, "<n>", fmt.Sprint(i)))
	}
	return out.String()
}

// Allocations stand in for time, as they are the same on every machine.
func TestWorkGrowsNoFasterThanTheProject(t *testing.T) {
	for name, project := range map[string]func(n int) string{
		"links to aliases": func(n int) string {
			return repeated(n, "## See [old_<n>].\nP<n>(1, <n>) -> Client:\n  !alias old_<n>\n  a: VInt\n")
		},
		"packets that share a long enum": func(n int) string {
			return "E -> Enum[VInt]:\n" + repeated(15*n, "  M<n>\n") + repeated(n, "P<n>(1, <n>) -> Client:\n  e: E\n")
		},
		"packets that hold packets": func(n int) string {
			return repeated(n, "P<n>(1, <n>) -> Client:\n  p: Packet[Server]\nQ<n>(1, <n>) -> Server:\n  a: VInt\n")
		},
		"fields of one long enum": func(n int) string {
			return "E -> Enum[VInt]:\n" + repeated(n, "  M<n>\n") + "P(1, 0) -> Client:\n" + repeated(n/8, "  f<n>: E\n")
		},
	} {
		work := func(n int) float64 {
			p := resolvetest.Text(t, project(n))
			return testing.AllocsPerRun(1, func() {
				var out bytes.Buffer
				for _, route := range New(Project{Protocols: []*model.Protocol{p}}).Routes() {
					out.Reset()
					if err := route.Render(&out); err != nil {
						t.Fatal(err)
					}
				}
			})
		}
		if small, large := work(200), work(800); large > 5*small {
			t.Errorf("%s: four times as many take %.1f times the allocations", name, large/small)
		}
	}
}
