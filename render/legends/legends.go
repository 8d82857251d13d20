// Package legends draws what the numbers of a legend mean, such as the indices
// of each entity's metadata.
//
// A page for each entity in each version would be ten thousand files. But a row
// stays the same for many versions, so a subject has one page, which holds each
// row once for each such run. The theme's script shows those of the reader's
// version. A comparison is picked likewise: the page holds the difference between
// every two runs of each row.
package legends

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/caption"
	"mcpdoc/render/layout"
	"mcpdoc/render/links"
	"mcpdoc/render/markdown"
	"mcpdoc/render/markup"
	"mcpdoc/render/memo"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// Pages draws the legends of a protocol.
type Pages struct {
	*layout.Layout
	Texts    *markdown.Texts
	Protocol *model.Protocol
	// RangePicker draws the form that selects two versions.
	RangePicker func(from, to *model.Version) templ.Component

	// Subjects of one class share its rows, and so the pages share these.
	changes memo.Map[[2]*model.Row, change]
	options memo.Map[*model.Version, markup.Rendered] // by the version that is selected
}

var assets = []string{"diff.css", "history.css", "legend.css", "legend.js"}

func (pg *Pages) sharedOptions(selected *model.Version) markup.Rendered {
	return pg.options.Get(selected, func() markup.Rendered { return markup.Prerender(versionOptions(pg.Protocol, selected)) })
}

// newest is the last version that has a subject.
func (pg *Pages) newest(s *model.Subject) *model.Version {
	v := len(s.In) - 1
	for v > 0 && s.In[v] == nil {
		v--
	}
	return pg.Protocol.Versions[v]
}

// presence words the versions that have a subject: "1.9 to 1.21.1".
func (pg *Pages) presence(s *model.Subject) string {
	var parts []string
	for _, r := range runsOf(s.In, func(a, b *model.Class) bool { return (a == nil) == (b == nil) }) {
		first := caption.FirstRelease(pg.Protocol.Versions[r.first])
		_, last := caption.ReleaseEnds(pg.Protocol.Versions[r.last])
		switch {
		case r.value == nil:
		case r.last == len(s.In)-1:
			parts = append(parts, "from "+first)
		default:
			parts = append(parts, first+" to "+last)
		}
	}
	return strings.Join(parts, ", ")
}

// ownDocs lists the runs of a subject's description, which is that of its class
// where no other class has a part in its rows. A nil value means that it is absent.
func ownDocs(s *model.Subject) []run[*model.Class] {
	return runsOf(s.In, func(a, b *model.Class) bool {
		return (a == nil) == (b == nil) && ownDoc(a).Value == ownDoc(b).Value
	})
}

func ownDoc(c *model.Class) model.Text {
	if c == nil || c.Parent != nil {
		return model.Text{}
	}
	return c.Doc
}

// text draws Markdown, with links that lead to the version at an index.
func (pg *Pages) text(text model.Text, v int) templ.Component {
	return pg.Texts.Parse(pg.Protocol, nil, text).Body(links.At(pg.Root, pg.Protocol, pg.Protocol.Versions[v]))
}

// typeHref leads to the member of the legend's enum that is a row's type.
func (pg *Pages) typeHref(legend *model.Legend, r run[*model.Row]) string {
	enum := subject.OfType(pg.Protocol.FindType(legend.Types))
	return pg.Href(urls.Subject(pg.Protocol, pg.Protocol.Versions[r.last], enum)) + "#" + urls.FieldAnchor(r.value.Type)
}

// Heading words a subject's name: "Zombie villager".
func Heading(s *model.Subject) string {
	return caption.UpperFirst(strings.ReplaceAll(s.Name(), "_", " "))
}

// preview is what a pasted link says in chat.
func (pg *Pages) preview(s *model.Subject) string {
	class := s.In[pg.newest(s).Index]
	if class == nil || len(class.Rows) == 0 {
		return pg.Texts.Parse(pg.Protocol, nil, ownDoc(class)).Summary
	}
	const enough = 12 // a class's own rows come last, and say the most about it
	var rows []string
	for _, row := range class.Rows[max(0, len(class.Rows)-enough):] {
		rows = append(rows, strconv.FormatInt(row.Number, 10)+" "+row.Name)
	}
	return "In " + caption.Version(pg.newest(s)) + ": " + strings.Join(rows, ", ") + "."
}

func describedValues(row *model.Row) bool {
	return slices.ContainsFunc(row.Values, func(m *model.Member) bool { return m.Doc.Value != "" })
}
