package render

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
)

// article is a Markdown page.
type article struct {
	file     *source.File
	path     string
	folder   string          // of content/
	protocol *model.Protocol // set for a protocol's guide
	parsed   lazy[*doc]
}

// library is the Markdown pages of a site.
type library struct {
	all      []*article
	byPath   map[string]*article
	children map[string][]*article // by the path of the page above them
	ordered  memo[string, []*article]
}

func (s *Site) library() *library {
	return s.articles.get(func() *library {
		l := &library{byPath: map[string]*article{}, children: map[string][]*article{}}
		for _, file := range s.project.Pages {
			name := strings.TrimPrefix(file.Name, "content/")
			a := &article{file: file, path: articlePath(name), folder: path.Dir(name)}
			a.protocol = s.protocolNamed(strings.Split(a.path, "/")[1])
			l.all = append(l.all, a)
		}
		slices.SortFunc(l.all, func(a, b *article) int {
			return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(b.file.Name, a.file.Name))
		})
		for _, a := range l.all {
			if l.byPath[a.path] == nil {
				l.byPath[a.path] = a
			}
		}
		for _, a := range l.all {
			if a.path != "/" {
				parent := l.parentPath(a)
				l.children[parent] = append(l.children[parent], a)
			}
		}
		return l
	})
}

// parentPath is the nearest page above an article: a folder's index, its
// protocol's overview or the home page.
func (l *library) parentPath(a *article) string {
	for above := path.Dir(strings.TrimSuffix(a.path, "/")); above != "/"; above = path.Dir(above) {
		if l.byPath[above+"/"] != nil || a.protocol != nil && above+"/" == protocolPath(a.protocol) {
			return above + "/"
		}
	}
	return "/"
}

// hasOwnPage is false for the text of the home page or of an overview.
func (l *library) hasOwnPage(a *article) bool {
	generated := a.path == "/" || a.protocol != nil && a.path == protocolPath(a.protocol)
	return !generated || l.byPath[a.path] != a
}

func (s *Site) articleScope(a *article) scope {
	if a.protocol == nil {
		return s.scope(nil, nil)
	}
	return s.scope(a.protocol, a.protocol.Latest())
}

var frontMatter = regexp.MustCompile(`^(---\n\w+:|\+\+\+\n\w+ *=)`)

func (s *Site) articleDoc(a *article) *doc {
	return a.parsed.get(func() *doc {
		d := setting{scope: s.articleScope(a), folder: a.folder, page: a.path}.parse(a.file.Text)
		if frontMatter.MatchString(a.file.Text) {
			d.mistakes = append(d.mistakes, mistake{0, a.file.Text[:3],
				"front matter is not read", "remove it; the first # heading is the page's title"})
		}
		return d
	})
}

// textAt returns the Markdown for the home page or an overview, which may have none.
func (s *Site) textAt(sitePath string) (d *doc, file string) {
	if a := s.library().byPath[sitePath]; a != nil {
		return s.articleDoc(a), a.file.Name
	}
	return noDoc, ""
}

func (s *Site) articleTitle(a *article) string {
	return cmp.Or(s.articleDoc(a).title.text, strings.ReplaceAll(path.Base(a.path), "-", " "))
}

func (s *Site) articleLink(a *article) Link { return Link{s.articleTitle(a), escapePath(a.path)} }

// articlesBelow lists the pages under one, in the order in which it links to
// them, and then by name.
func (s *Site) articlesBelow(parent string) []*article {
	l := s.library()
	return l.ordered.get(parent, func() []*article {
		index, _ := s.textAt(parent)
		rank := map[string]int{}
		for i, link := range slices.Backward(index.links) {
			rank[link.path] = i - len(index.links)
		}
		below := slices.DeleteFunc(slices.Clone(l.children[parent]), func(a *article) bool { return !l.hasOwnPage(a) })
		slices.SortStableFunc(below, func(a, b *article) int { return rank[a.path] - rank[b.path] })
		return below
	})
}

// describeArticle tells the layout about an article and its neighbours.
func (s *Site) describeArticle(a *article) page {
	d, l := s.articleDoc(a), s.library()
	pg := page{
		Title: s.articleTitle(a), Description: d.summary, Path: escapePath(a.path),
		Protocol: a.protocol, Source: a.file.Name, Assets: d.assets(), outline: d.outline(),
	}
	parent := l.parentPath(a)
	for above := l.byPath[parent]; above != nil && l.hasOwnPage(above); above = l.byPath[l.parentPath(above)] {
		pg.Crumbs = slices.Insert(pg.Crumbs, 0, s.articleLink(above))
		if above.path == "/" {
			break
		}
	}
	if len(l.children[a.path]) > 0 {
		parent = a.path
	}
	pg.section = s.section(parent, a)
	return pg
}

// maxSectionLinks keeps the pages of a large folder from each listing all the others.
const maxSectionLinks = 40

// section lists a page and those below it, around the current one.
func (s *Site) section(parent string, current *article) []Link {
	below := s.articlesBelow(parent)
	start := max(0, min(slices.Index(below, current)-maxSectionLinks/2, len(below)-maxSectionLinks))
	var links []Link
	if index := s.library().byPath[parent]; index != nil && s.library().hasOwnPage(index) {
		links = append(links, s.articleLink(index))
	}
	for _, a := range below[start:min(start+maxSectionLinks, len(below))] {
		links = append(links, s.articleLink(a))
	}
	return links
}

func (d *doc) assets() []string {
	if d.embedsDiff() {
		return embeddedDiffAssets
	}
	return nil
}

// outline is the table of contents, if there is enough for one.
func (d *doc) outline() []heading {
	headings := slices.DeleteFunc(slices.Clone(d.headings), func(h heading) bool { return h.level > 3 })
	if len(headings) < 2 {
		return nil
	}
	return headings
}

// omits returns the articles that a text does not link to.
func (d *doc) omits(articles []*article) []*article {
	linked := map[string]bool{}
	for _, link := range d.links {
		linked[link.path] = true
	}
	return slices.DeleteFunc(slices.Clone(articles), func(a *article) bool { return linked[a.path] })
}
