package render

import (
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/render/urls"
)

// Only returns the project for a smaller site, which has the named protocols and
// their guides. Other pages may still name the rest and embed their tables, so
// each of those keeps one page, which says so, and all links into it lead there.
func (p Project) Only(names []string) Project {
	all := p.Protocols
	p.Protocols = nil
	for _, protocol := range all {
		if slices.Contains(names, protocol.Name) {
			p.Protocols = append(p.Protocols, protocol)
		} else {
			p.omitted = append(p.omitted, protocol)
		}
	}
	p.Pages = slices.DeleteFunc(slices.Clone(p.Pages), func(page *source.File) bool {
		return protocolAt(p.omitted, urls.Article(strings.TrimPrefix(page.Name, "content/"))) != nil
	})
	p.Navigation = slices.DeleteFunc(slices.Clone(p.Navigation), func(link Link) bool { return p.standIn(link.URL) != "" })
	return p
}

// standIn returns the path that takes the place of a link into an omitted
// protocol, or "" for any other link. Files of content/ are never omitted.
func (p Project) standIn(link string) string {
	if end := strings.IndexAny(link, "?#"); end >= 0 {
		link = link[:end]
	}
	protocol := protocolAt(p.omitted, link)
	if _, isFile := p.Files[strings.TrimPrefix(urls.Unescape(link), "/")]; protocol == nil || isFile {
		return ""
	}
	return urls.Protocol(protocol)
}

// protocolAt returns the protocol whose pages a path is among, or nil.
func protocolAt(protocols []*model.Protocol, path string) *model.Protocol {
	for _, p := range protocols {
		if strings.HasPrefix(path+"/", urls.Protocol(p)) {
			return p
		}
	}
	return nil
}
