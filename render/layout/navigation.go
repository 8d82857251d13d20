package layout

import (
	"mcpdoc/model"
	"mcpdoc/render/caption"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// VersionEntry is a version as the theme's scripts know it.
type VersionEntry struct {
	Key    string   `json:"key"`
	Number int      `json:"number"`
	Label  string   `json:"label"`
	Names  []string `json:"names,omitempty"`
}

// VersionList is the data of the version picker.
func VersionList(p *model.Protocol) []VersionEntry {
	list := make([]VersionEntry, len(p.Versions))
	for i, v := range p.Versions {
		list[i] = VersionEntry{v.Key(), v.Number, caption.Version(v), v.Names}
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

// Sidebar is the data of a version's sidebar.
func Sidebar(v *model.Version) any {
	list := sidebar{Label: caption.Version(v), Groups: []sidebarGroup{}}
	for _, g := range subject.Groups(v.Packets) {
		group := sidebarGroup{Title: caption.Group(g.State, g.To)}
		for _, packet := range g.Packets {
			group.Items = append(group.Items, [3]string{caption.PacketID(packet), packet.Title, urls.Below(subject.OfPacket(packet.History))})
		}
		list.Groups = append(list.Groups, group)
	}
	if len(v.Types) > 0 {
		group := sidebarGroup{Title: "Types"}
		for _, def := range v.Types {
			group.Items = append(group.Items, [3]string{"", def.Title, urls.Below(subject.OfType(def.History))})
		}
		list.Groups = append(list.Groups, group)
	}
	group := sidebarGroup{Title: "Registries"}
	for _, r := range v.Registries.All() {
		if ref := subject.OfRegistry(r); ref.Has(v) {
			group.Items = append(group.Items, [3]string{"", r.Name, urls.Below(ref)})
		}
	}
	if len(group.Items) > 0 {
		list.Groups = append(list.Groups, group)
	}
	return list
}

func versionPages(p *model.Protocol, v *model.Version) []urls.Link {
	pages := []urls.Link{{Title: "Packets", URL: urls.Version(p, v)}, {Title: "Types", URL: urls.Types(p, v)}}
	if p.Registries != nil {
		pages = append(pages, urls.Link{Title: "Registries", URL: urls.Registries(p, v)})
	}
	return append(pages, urls.Link{Title: "Changes", URL: urls.Changes(p, v)})
}

// Tools links to the pages that cover all the versions of a protocol.
func Tools(p *model.Protocol) []urls.Link {
	tools := []urls.Link{{Title: "Compare versions", URL: urls.Compare(p)}, {Title: "Packet IDs", URL: urls.IDs(p)}, {Title: "Workbench", URL: urls.Workbench(p)}}
	for _, legend := range p.Legends.All() {
		tools = append(tools, urls.Link{Title: legend.Title, URL: urls.Legend(p, legend.Name)})
	}
	return tools
}
