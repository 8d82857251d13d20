package render

import (
	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/history"
	"mcpdoc/render/legends"
	"mcpdoc/render/urls"
)

// legendRoutes adds a page for each legend, and one for each of its subjects.
func (s *Site) legendRoutes(routes []Route, p *model.Protocol, chronicle *history.Chronicle) []Route {
	pages := &legends.Pages{Layout: s.layout, Texts: s.texts, Protocol: p, RangePicker: chronicle.RangePicker}
	for _, legend := range p.Legends.All() {
		first := len(routes)
		routes = append(routes, pageRoute(urls.Legend(p, legend.Name), func() templ.Component { return pages.LegendPage(legend) }))
		for _, subject := range legend.Subjects {
			routes = append(routes, pageRoute(urls.LegendSubject(p, subject), func() templ.Component { return pages.SubjectPage(subject) }))
		}
		// The project chose these addresses, so a clash is reported in its file.
		for i := first; i < len(routes); i++ {
			routes[i].Source = legend.Declared.File
		}
	}
	return routes
}
