// Package articles turns the Markdown files of content/ into pages. There is no
// front matter and no list of pages to keep: a file's place in its folder gives its
// address and its neighbours, and the order is that in which the folder's index links
// to them. The index of the site, or of a protocol, is text for a generated page.
package articles

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/render/layout"
	"mcpdoc/render/markdown"
	"mcpdoc/render/memo"
	"mcpdoc/render/urls"
)

// Article is a Markdown page.
type Article struct {
	File *source.File
	Path string
	Doc  func() *markdown.Doc // parses it, the first time

	protocol *model.Protocol // set for a protocol's guide
}

func (a *Article) title() string {
	return cmp.Or(a.Doc().Title.Text, strings.ReplaceAll(path.Base(a.Path), "-", " "))
}

// Link leads to the article, under its title.
func (a *Article) Link() urls.Link { return urls.Link{Title: a.title(), URL: urls.Escape(a.Path)} }

// Library is the Markdown pages of a site. It is safe for concurrent use.
type Library struct {
	*layout.Layout
	All []*Article // by path

	byPath   map[string]*Article
	children map[string][]*Article // by the path of the page above them
	ordered  memo.Map[string, []*Article]
}

// New arranges the files of content/, and parses none of them yet.
func New(frame *layout.Layout, texts *markdown.Texts, protocols []*model.Protocol, files []*source.File) *Library {
	l := &Library{Layout: frame, byPath: map[string]*Article{}, children: map[string][]*Article{}}
	for _, file := range files {
		name := strings.TrimPrefix(file.Name, "content/")
		a := &Article{File: file, Path: urls.Article(name)}
		if i := slices.IndexFunc(protocols, func(p *model.Protocol) bool { return strings.HasPrefix(a.Path, urls.Protocol(p)) }); i >= 0 {
			a.protocol = protocols[i]
		}
		a.Doc = sync.OnceValue(func() *markdown.Doc { return texts.ParsePage(a.protocol, path.Dir(name), file.Text) })
		l.All = append(l.All, a)
	}
	slices.SortFunc(l.All, func(a, b *Article) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(b.File.Name, a.File.Name))
	})
	for _, a := range slices.Backward(l.All) {
		l.byPath[a.Path] = a
	}
	for _, a := range l.All {
		if a.Path != "/" {
			parent := l.parentPath(a)
			l.children[parent] = append(l.children[parent], a)
		}
	}
	return l
}

// At returns the article at a path, or nil.
func (l *Library) At(sitePath string) *Article { return l.byPath[sitePath] }

// parentPath is the nearest page above an article: a folder's index, its
// protocol's overview or the home page.
func (l *Library) parentPath(a *Article) string {
	for above := path.Dir(strings.TrimSuffix(a.Path, "/")); above != "/"; above = path.Dir(above) {
		if l.byPath[above+"/"] != nil || a.protocol != nil && above+"/" == urls.Protocol(a.protocol) {
			return above + "/"
		}
	}
	return "/"
}

// HasOwnPage is false for the text of the home page or of an overview.
func (l *Library) HasOwnPage(a *Article) bool {
	generated := a.Path == "/" || a.protocol != nil && a.Path == urls.Protocol(a.protocol)
	return !generated || l.byPath[a.Path] != a
}

// TextAt returns the Markdown for the home page or an overview, which may have none.
func (l *Library) TextAt(sitePath string) (d *markdown.Doc, file string) {
	if a := l.byPath[sitePath]; a != nil {
		return a.Doc(), a.File.Name
	}
	return markdown.Empty, ""
}

// Below lists the pages under one, in the order in which it links to
// them, and then by name.
func (l *Library) Below(parent string) []*Article {
	return l.ordered.Get(parent, func() []*Article {
		index, _ := l.TextAt(parent)
		rank := map[string]int{}
		for i, link := range slices.Backward(index.Links) {
			rank[link.Path] = i - len(index.Links)
		}
		below := slices.DeleteFunc(slices.Clone(l.children[parent]), func(a *Article) bool { return !l.HasOwnPage(a) })
		slices.SortStableFunc(below, func(a, b *Article) int { return rank[a.Path] - rank[b.Path] })
		return below
	})
}
