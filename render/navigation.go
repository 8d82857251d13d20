package render

import (
	"strings"

	"mcpdoc/model"
)

// The lists of versions and packets are files that the theme loads, so that no
// page grows with them. A page itself links only to its neighbours and to the
// pages that list the rest.

type versionEntry struct {
	Number int      `json:"number"`
	Label  string   `json:"label"`
	Names  []string `json:"names,omitempty"`
}

func versionList(p *model.Protocol) []versionEntry {
	list := make([]versionEntry, len(p.Versions))
	for i, v := range p.Versions {
		list[i] = versionEntry{v.Number, versionName(v), v.Names}
	}
	return list
}

type sidebar struct {
	Label  string         `json:"label"`
	Groups []sidebarGroup `json:"groups"`
}

type sidebarGroup struct {
	Title string      `json:"title"`
	Items [][3]string `json:"items"` // the ID, the title and the path below the version
}

func sidebarList(v *model.Version) sidebar {
	list := sidebar{Label: versionName(v), Groups: []sidebarGroup{}}
	for _, g := range groupPackets(v.Packets) {
		group := sidebarGroup{Title: groupTitle(g.state, g.to)}
		for _, packet := range g.packets {
			group.Items = append(group.Items, [3]string{packetID(packet), packet.Title, target{packet: packet.History}.below()})
		}
		list.Groups = append(list.Groups, group)
	}
	if len(v.Types) > 0 {
		group := sidebarGroup{Title: "Types"}
		for _, def := range v.Types {
			group.Items = append(group.Items, [3]string{"", def.Title, target{typ: def.History}.below()})
		}
		list.Groups = append(list.Groups, group)
	}
	return list
}

func versionPages(p *model.Protocol, v *model.Version) []Link {
	return []Link{{"Packets", versionPath(p, v)}, {"Types", typesPath(p, v)}, {"Changes", changesPath(p, v)}}
}

func protocolTools(p *model.Protocol) []Link {
	return []Link{{"Compare versions", comparePath(p)}, {"Packet IDs", idsPath(p)}, {"Workbench", workbenchPath(p)}}
}

// maxHeaderLinks is as many as fit. The home page lists every protocol.
const maxHeaderLinks = 6

func (s *Site) headerLinks() []Link {
	if len(s.project.Navigation) > 0 {
		return s.project.Navigation
	}
	var links []Link
	for _, p := range s.project.Protocols {
		links = append(links, Link{p.Title, protocolPath(p)})
	}
	for _, a := range s.articlesBelow("/") {
		if strings.Count(a.path, "/") == 2 {
			links = append(links, s.articleLink(a))
		}
	}
	return links[:min(len(links), maxHeaderLinks)]
}

// inVersion is the path of the same page in another version or, where its
// subject is absent there, of its history.
func (pg *page) inVersion(v *model.Version) string {
	if pg.Subject != (target{}) {
		return pg.Subject.path(pg.Protocol, v)
	}
	return versionPath(pg.Protocol, v) + strings.TrimPrefix(pg.Path, versionPath(pg.Protocol, pg.Version))
}

// neighbour is the nearest version in a direction that has the page, or nil.
func (pg *page) neighbour(step int) *model.Version {
	versions := pg.Protocol.Versions
	for i := pg.Version.Index + step; 0 <= i && i < len(versions); i += step {
		if pg.Subject == (target{}) || pg.Subject.in(versions[i]) != nil {
			return versions[i]
		}
	}
	return nil
}

// allVersions is the path of a page that links to this one in every version.
func (pg *page) allVersions() string {
	if pg.Subject != (target{}) {
		return pg.Subject.path(pg.Protocol, nil)
	}
	return protocolPath(pg.Protocol) + "#" + versionsID
}

// leftBehind reports whether the page's subject is gone from the latest version.
func (pg *page) leftBehind() bool {
	return pg.Subject != (target{}) && pg.Subject.in(pg.Protocol.Latest()) == nil
}

// filterNames is what a list's filter matches a row by.
func filterNames(def *model.Def) string {
	return strings.Join(append([]string{def.Title, def.Name}, def.Aliases...), ",")
}
