package articles

import (
	"slices"

	"mcpdoc/render/layout"
	"mcpdoc/render/links"
	"mcpdoc/render/markdown"
	"mcpdoc/render/urls"
)

// describe tells the layout about an article and its neighbours.
func (l *Library) describe(a *Article) layout.Page {
	d := a.Doc()
	pg := layout.Page{
		Title: a.title(), Description: d.Summary, Path: urls.Escape(a.Path),
		Protocol: a.protocol, Source: a.File.Name, Assets: Assets(d), Outline: outline(d),
	}
	parent := l.parentPath(a)
	for above := l.byPath[parent]; above != nil && l.HasOwnPage(above); above = l.byPath[l.parentPath(above)] {
		pg.Crumbs = slices.Insert(pg.Crumbs, 0, above.Link())
		if above.Path == "/" {
			break
		}
	}
	if len(l.children[a.Path]) > 0 {
		parent = a.Path
	}
	pg.Section = l.Section(parent, a)
	return pg
}

// maxSectionLinks keeps the pages of a large folder from each listing all the others.
const maxSectionLinks = 40

// Section lists a page and those below it, around the current one.
func (l *Library) Section(parent string, current *Article) []urls.Link {
	below := l.Below(parent)
	start := max(0, min(slices.Index(below, current)-maxSectionLinks/2, len(below)-maxSectionLinks))
	var list []urls.Link
	if index := l.byPath[parent]; index != nil && l.HasOwnPage(index) {
		list = append(list, index.Link())
	}
	for _, a := range below[start:min(start+maxSectionLinks, len(below))] {
		list = append(list, a.Link())
	}
	return list
}

// Assets lists the theme's files that a page loads for what a text embeds.
func Assets(d *markdown.Doc) []string {
	if d.EmbedsDiff {
		return []string{"diff.css"}
	}
	return nil
}

func (l *Library) view(a *Article) links.View {
	if a.protocol == nil {
		return links.At(l.Root, nil, nil)
	}
	return links.At(l.Root, a.protocol, a.protocol.Latest())
}

// outline is the table of contents, if there is enough for one.
func outline(d *markdown.Doc) []markdown.Heading {
	headings := slices.DeleteFunc(slices.Clone(d.Headings), func(h markdown.Heading) bool { return h.Level > 3 })
	if len(headings) < 2 {
		return nil
	}
	return headings
}

// omitted returns the articles that a text does not link to.
func omitted(d *markdown.Doc, articles []*Article) []*Article {
	linked := map[string]bool{}
	for _, link := range d.Links {
		linked[link.Path] = true
	}
	return slices.DeleteFunc(slices.Clone(articles), func(a *Article) bool { return linked[a.Path] })
}
