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

// legendDescriptions lists the descriptions and notes of a protocol's legends, once each.
func legendDescriptions(p *model.Protocol) (all []description) {
	seen, visited := map[model.Text]bool{}, map[*model.Class]bool{}
	add := func(text model.Text) {
		if text.Value != "" && !seen[text] {
			seen[text], all = true, append(all, description{text: text})
		}
	}
	for _, legend := range p.Legends.All() {
		add(legend.Doc)
		for _, subject := range legend.Subjects {
			for _, note := range subject.Notes() {
				add(note.Text)
			}
			for _, class := range subject.In {
				if class != nil && !visited[class] {
					visited[class] = true
					eachClassDescription(class, add)
				}
			}
		}
	}
	return all
}

func eachClassDescription(class *model.Class, visit func(model.Text)) {
	visit(class.Doc)
	for _, row := range class.Rows {
		visit(row.Doc)
		for _, value := range row.Values {
			visit(value.Doc)
		}
	}
}
