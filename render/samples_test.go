package render

import (
	"fmt"
	"strings"
	"testing"

	"mcpdoc/model/resolve/resolvetest"
)

func TestAPageSaysWhyItHasNoSample(t *testing.T) {
	lines := func(count int, format string) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, format, i, i+1)
		}
		return text.String()
	}
	for reason, rest := range map[string]string{
		"P has more fields than a Java record can hold": lines(128, "  f%d_%d: Float64\n"),
		"Wide has more than 500 fields":                 "  a: Wide\n  @ a.f0_1:\n    b: Bool\nWide -> Struct:\n" + lines(501, "  f%d_%d: Bool\n"),
		"a type in P nests more than 32 deep":           "  a: L0\nL40 -> Bool\n" + lines(40, "L%d -> Array[VInt, L%d]\n"),
	} {
		pages := renderAll(t, resolvetest.Text(t, "P(1, 0) -> Client:\n"+rest))
		wantWords(t, pages["/test/1/clientbound/p/"], ".java-sample > :not(h2)", "There is no sample, because "+reason+".")
	}
}
