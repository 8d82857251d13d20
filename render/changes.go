package render

import (
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/diff"
)

// changesIn compares a version with the one before it. The first has nothing to report.
func (c *chronicle) changesIn(v *model.Version) *diff.Report {
	return c.differ.Protocol(c.protocol, c.protocol.Versions[max(v.Index-1, 0)], v)
}

func groupAnchor(g diff.Group) string {
	if g.OfTypes {
		return g.Status.String() + "-types"
	}
	return g.Status.String() + "-packets"
}

// changesPreview is what a pasted link says in chat.
func changesPreview(r *diff.Report) string {
	if r.From == r.To {
		return numberedLabel(r.To) + " is the first version of " + r.Protocol.Title + " here."
	}
	var counts []string
	for _, g := range r.Groups() {
		if len(g.Entries) > 0 {
			counts = append(counts, g.Title()+": "+strconv.Itoa(len(g.Entries))+".")
		}
	}
	if counts == nil {
		counts = []string{"No packet or type differs."}
	}
	return r.Protocol.Title + " from " + numberedLabel(r.From) + " to " + numberedLabel(r.To) + ". " + strings.Join(counts, " ")
}

// verdict is what the compare page says of a pair of layouts before it is opened.
type verdict struct {
	status  diff.Status
	summary string
}

type verdicts = interned[verdict, verdict]

// pairedVerdicts returns the number, among known, of each pair of layouts' verdict.
func (h history) pairedVerdicts(known *verdicts) (string, error) {
	return h.pairs(func(e diff.Entry) any {
		v := verdict{e.LayoutStatus(), e.Summary()}
		return known.number(v, func() verdict { return v })
	})
}
