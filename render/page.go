package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
)

// page is what the layout needs to know.
type page struct {
	Title       string   // for the tab and for link previews; the body has its own h1
	Description string   // plain text, for link previews
	Path        string   // the page's own, escaped
	Crumbs      []Link   // what lies between the protocol or version and this page
	Assets      []string // further .css and .js files of the theme
	Protocol    *model.Protocol
	Version     *model.Version // with a Protocol: the page belongs to one version
	Subject     target         // the packet or type that the page is about, if any
	Source      string         // the project's file behind the page, for the edit link
	Wide        bool           // no sidebar, and the full width of the window

	section []Link    // the pages beside this one, for the sidebar
	outline []heading // its table of contents
}

// The ids that the layout uses, named so that a heading is unlikely to want them.
const (
	mainID     = "site-main"
	menuID     = "site-menu"
	versionsID = "all-versions"
)

func (s *Site) tabTitle(pg *page) string {
	if strings.Contains(pg.Title, s.project.Title) {
		return pg.Title
	}
	return pg.Title + " · " + s.project.Title
}

func (pg *page) frameClass() string {
	switch {
	case pg.Wide:
		return "frame wide"
	case pg.Protocol == nil && len(pg.section) < 2:
		return "frame alone"
	}
	return "frame"
}

// sidebarVersion is the version that the sidebar lists until the theme learns
// which one the reader last chose.
func (pg *page) sidebarVersion() *model.Version {
	if pg.Protocol == nil {
		return nil
	}
	return cmp.Or(pg.Version, pg.Protocol.Latest())
}

func (s *Site) logo() string {
	if s.hasAsset("logo.png") {
		return s.asset("logo.png")
	}
	return s.asset("logo.svg")
}

func (s *Site) hasAsset(name string) bool {
	_, ok := s.project.Theme[name]
	return ok
}

func (sc scope) describePacket(packet *model.Packet) page {
	p, v := sc.protocol, sc.version
	facts := groupTitle(packet.State, packet.To) + " packet"
	if id := packetID(packet); id != "" {
		facts += " " + id + " (" + strconv.Itoa(packet.ID) + ")"
	}
	return page{
		Title:       packet.Title + " · " + versionTitle(p, v),
		Description: strings.TrimSpace(facts + " in protocol " + strconv.Itoa(v.Number) + ". " + sc.summary(packet.Doc)),
		Path:        packetPath(p, v, packet.History),
		Crumbs:      []Link{{groupTitle(packet.State, packet.To), versionPath(p, v) + "#" + packetsAnchor(packet.State, packet.To)}},
		Assets:      packetAssets,
		Protocol:    p, Version: v, Subject: target{packet: packet.History}, Source: packet.Source.At.File,
	}
}

var packetAssets = slices.Concat(exampleAssets, javaSampleAssets)

func (sc scope) describeType(def *model.Def) page {
	p, v := sc.protocol, sc.version
	pg := page{
		Title:       def.Title + " type · " + versionTitle(p, v),
		Description: cmp.Or(sc.summary(def.Doc), "The layout of "+def.Name+" in protocol "+strconv.Itoa(v.Number)+"."),
		Path:        typePath(p, v, def.History),
		Crumbs:      []Link{{"Types", typesPath(p, v)}},
		Protocol:    p, Version: v, Subject: target{typ: def.History},
	}
	if !def.History.Prelude {
		pg.Source = def.Source.At.File
	}
	return pg
}

// defType is a use of a declared type, to measure it by.
func defType(def *model.Def) *model.Type { return &model.Type{Kind: model.KindNamed, Def: def} }

// longDefinition reports whether a definition is better folded away.
func longDefinition(def *model.Def) bool { return strings.Count(def.Source.Value, "\n") >= 40 }
