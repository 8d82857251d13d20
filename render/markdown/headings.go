package markdown

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
)

func (d *Doc) addHeading(at place, n *ast.Heading, ids anchors) {
	if !at.isPage {
		// A description sits inside a page that has its own outline and ids.
		n.Level = max(n.Level, 2)
		return
	}
	h := Heading{Level: n.Level, Text: plainText(n, d.tree.source)}
	h.ID = ids.next(h.Text)
	if h.Level == 1 && d.Title.ID == "" {
		d.Title = h
		n.Parent().RemoveChild(n.Parent(), n)
		return
	}
	n.SetAttributeString("id", h.ID)
	d.Headings = append(d.Headings, h)
}

// anchors hands out the ids of a page's headings. They are those that GitHub
// makes, so links also work where the sources are browsed.
type anchors map[string]int

func (taken anchors) next(title string) string {
	base := strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
	if base == "" {
		base = "section"
	}
	id := base
	for taken[id] > 0 {
		id = base + "-" + strconv.Itoa(taken[base])
		taken[base]++
	}
	taken[id]++
	return id
}
