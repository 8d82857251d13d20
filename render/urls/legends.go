package urls

import (
	"strings"

	"mcpdoc/model"
)

// Legend lists the subjects of the legend with a name. The project chose that
// name, so this reserves no word.
func Legend(p *model.Protocol, name string) string { return Protocol(p) + tidy(name) + "/" }

// LegendSubject is what a legend's numbers mean for one subject, in every version.
func LegendSubject(p *model.Protocol, s *model.Subject) string {
	return Legend(p, s.Legend.Name) + tidy(oneSegment.Replace(s.Name())) + "/"
}

var oneSegment = strings.NewReplacer(":", "-", "/", "-", ".", "-")
