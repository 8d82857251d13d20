package reference

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/caption"
	"mcpdoc/render/encoder"
	"mcpdoc/render/layout"
	"mcpdoc/render/links"
	"mcpdoc/render/markdown"
	"mcpdoc/render/markup"
	"mcpdoc/render/samples"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// drawnLayout is what a page says of a layout, in whichever version.
type drawnLayout struct {
	summary string
	fields  *links.Fragment // the table, and the description around it
	aliases markup.Rendered
}

func (s *Subject) drawn(def *model.Def) *drawnLayout {
	return s.layouts.Get(def, func() *drawnLayout {
		doc := s.parse(def.Doc)
		return &drawnLayout{
			summary: doc.Summary,
			fields:  links.At(s.Root, s.protocol, nil).Record(func(view links.View) templ.Component { return s.fieldsSection(view, def, doc) }),
			aliases: markup.Prerender(aliases(def.Aliases)),
		}
	})
}

func (s *Subject) parse(text model.Text) *markdown.Doc {
	return s.texts.Parse(s.protocol, s.ref.Packet, text)
}

// subjectPage is a packet or a type in one version.
type subjectPage struct {
	*Subject
	*drawnLayout
	view links.View
}

// Page is the page in a version that has the packet or type.
func (s *Subject) Page(v *model.Version) templ.Component {
	def := s.ref.In(v)
	pg := &subjectPage{s, s.drawn(def), links.At(s.Root, s.protocol, v)}
	if s.ref.Packet != nil {
		return pg.packetPage(s.ref.Packet.In[v.Index])
	}
	return pg.typePage(def)
}

var packetAssets = slices.Concat(encoder.ExampleAssets, samples.Assets)

func (pg *subjectPage) describePacket(packet *model.Packet) layout.Page {
	p, v := pg.protocol, pg.view.Version
	group, id := caption.Group(packet.State, packet.To), caption.PacketID(packet)
	if id != "" {
		id = " " + id + " (" + strconv.Itoa(packet.ID) + ")"
	}
	return layout.Page{
		Title:       packet.Title + " · " + caption.ProtocolVersion(p, v),
		Description: strings.TrimSpace(group + " packet" + id + " in protocol " + strconv.Itoa(v.Number) + ". " + pg.summary),
		Path:        urls.Subject(p, v, subject.OfPacket(packet.History)),
		Crumbs:      []urls.Link{{Title: group, URL: urls.Version(p, v) + "#" + urls.PacketsAnchor(packet.State, packet.To)}},
		Assets:      packetAssets,
		Protocol:    p, Version: v, Subject: subject.OfPacket(packet.History), Source: packet.Source.At.File,
	}
}

func (pg *subjectPage) describeType(def *model.Def) layout.Page {
	p, v := pg.protocol, pg.view.Version
	described := layout.Page{
		Title:       def.Title + " type · " + caption.ProtocolVersion(p, v),
		Description: pg.summary,
		Path:        urls.Subject(p, v, subject.OfType(def.History)),
		Crumbs:      []urls.Link{{Title: "Types", URL: urls.Types(p, v)}},
		Protocol:    p, Version: v, Subject: subject.OfType(def.History),
	}
	if pg.summary == "" {
		described.Description = "The layout of " + def.Name + " in protocol " + strconv.Itoa(v.Number) + "."
	}
	if !def.History.Prelude && !def.History.Borrowed {
		described.Source = def.Source.At.File
	}
	return described
}

// sharedLifetime is the facts that say how long the page's layout lasts.
func (pg *subjectPage) sharedLifetime() markup.Rendered {
	return pg.lifetimes.Get(func() []markup.Rendered {
		p, runs := pg.protocol, pg.ref.LayoutRuns(pg.protocol)
		byVersion := make([]markup.Rendered, len(runs))
		for i, run := range runs {
			if i > run[0] {
				byVersion[i] = byVersion[i-1]
			} else if pg.ref.Has(p.Versions[i]) {
				byVersion[i] = markup.Prerender(pg.lifetime(lifetimeLabel(p, p.Versions[run[0]], p.Versions[run[1]])))
			}
		}
		return byVersion
	})[pg.view.Version.Index]
}

// lifetimeLabel words a run of versions: "since 1.19", "1.9 to 1.12.2".
func lifetimeLabel(p *model.Protocol, first, last *model.Version) string {
	switch {
	case last == p.Latest():
		return "since " + caption.FirstRelease(first)
	case first == last:
		return "only " + caption.Version(first)
	case len(last.Names) == 0:
		return caption.FirstRelease(first) + " to " + last.Key()
	}
	return caption.FirstRelease(first) + " to " + last.Names[len(last.Names)-1]
}

func (s *Subject) sharedDefinition(def *model.Def) markup.Rendered {
	return s.definitions.Get(def.Source.At, func() markup.Rendered { return markup.Prerender(s.definitionSection(def)) })
}

// longDefinition reports whether a definition is better folded away.
func longDefinition(def *model.Def) bool { return strings.Count(def.Source.Value, "\n") >= 40 }
