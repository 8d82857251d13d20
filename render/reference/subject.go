package reference

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/caption"
	"mcpdoc/render/encoder"
	"mcpdoc/render/highlight"
	"mcpdoc/render/layout"
	"mcpdoc/render/links"
	"mcpdoc/render/markdown"
	"mcpdoc/render/samples"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// subjectPage is a packet or a type in one version.
type subjectPage struct {
	*Subject
	view links.View
}

func (s *Subject) in(v *model.Version) subjectPage {
	return subjectPage{s, links.At(s.Root, s.protocol, v)}
}

func (pg subjectPage) parse(text model.Text) *markdown.Doc {
	return pg.texts.Parse(pg.protocol, pg.ref.Packet, text)
}

var packetAssets = slices.Concat(encoder.ExampleAssets, samples.Assets)

func (pg subjectPage) describePacket(packet *model.Packet) layout.Page {
	p, v := pg.protocol, pg.view.Version
	facts := caption.Group(packet.State, packet.To) + " packet"
	if id := caption.PacketID(packet); id != "" {
		facts += " " + id + " (" + strconv.Itoa(packet.ID) + ")"
	}
	return layout.Page{
		Title:       packet.Title + " · " + caption.ProtocolVersion(p, v),
		Description: strings.TrimSpace(facts + " in protocol " + strconv.Itoa(v.Number) + ". " + pg.parse(packet.Doc).Summary),
		Path:        urls.Subject(p, v, subject.OfPacket(packet.History)),
		Crumbs:      []urls.Link{{Title: caption.Group(packet.State, packet.To), URL: urls.Version(p, v) + "#" + urls.PacketsAnchor(packet.State, packet.To)}},
		Assets:      packetAssets,
		Protocol:    p, Version: v, Subject: subject.OfPacket(packet.History), Source: packet.Source.At.File,
	}
}

func (pg subjectPage) describeType(def *model.Def) layout.Page {
	p, v := pg.protocol, pg.view.Version
	described := layout.Page{
		Title:       def.Title + " type · " + caption.ProtocolVersion(p, v),
		Description: cmp.Or(pg.parse(def.Doc).Summary, "The layout of "+def.Name+" in protocol "+strconv.Itoa(v.Number)+"."),
		Path:        urls.Subject(p, v, subject.OfType(def.History)),
		Crumbs:      []urls.Link{{Title: "Types", URL: urls.Types(p, v)}},
		Protocol:    p, Version: v, Subject: subject.OfType(def.History),
	}
	if !def.History.Prelude && !def.History.Borrowed {
		described.Source = def.Source.At.File
	}
	return described
}

// sameLayoutLabel says how long a layout lasts: "since 1.19", "1.9 to 1.12.2".
func (pg subjectPage) sameLayoutLabel() string {
	p := pg.protocol
	run := pg.layoutRuns.Get(func() subject.Runs { return pg.ref.LayoutRuns(p) })[pg.view.Version.Index]
	first, last := p.Versions[run[0]], p.Versions[run[1]]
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

func (s *Subject) highlighted(def *model.Def) templ.Component {
	return s.listing.Get(func() templ.Component { return highlight.Block("nmp", def.Source.Value) })
}

// longDefinition reports whether a definition is better folded away.
func longDefinition(def *model.Def) bool { return strings.Count(def.Source.Value, "\n") >= 40 }
