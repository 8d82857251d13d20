package search

import (
	"mcpdoc/model"
	"mcpdoc/render/legends"
	"mcpdoc/render/urls"
)

// legendPages lists each subject of a legend, and each row of the newest version
// once: under the first subject whose own class declares it, or else that has it.
func legendPages(p *model.Protocol, legend *model.Legend) (pages []page) {
	type declared struct{ class, key string }
	listed := map[declared]bool{}
	addRows := func(inherited bool) {
		for _, s := range legend.Subjects {
			class := s.In[p.Latest().Index]
			if class == nil {
				continue
			}
			for _, row := range class.Rows {
				if at := (declared{row.Class, row.Key}); !listed[at] && (inherited || row.Class == class.Name) {
					listed[at] = true
					path := urls.LegendSubject(p, s) + "#" + urls.FieldAnchor(row.Key)
					pages = append(pages, page{Title: row.Name, Path: path, Group: legend.Title + " · " + row.Class})
				}
			}
		}
	}
	for _, s := range legend.Subjects {
		pages = append(pages, page{legends.Heading(s), urls.LegendSubject(p, s), legend.Title, []string{s.Path()}})
	}
	addRows(false)
	addRows(true)
	return pages
}
