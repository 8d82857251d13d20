package render

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
)

// The search index has one entry for each packet, type and heading, however
// many versions there are. Its paths leave out the base; the theme's index.js
// describes the same shapes.

type searchIndex struct {
	Protocols []searchProtocol `json:"protocols"`
	Pages     []searchPage     `json:"pages"`
}

type searchProtocol struct {
	Name     string         `json:"name"`
	Title    string         `json:"title"`
	Listed   bool           `json:"listed"`
	Versions []versionEntry `json:"versions"`
	Entries  []searchEntry  `json:"entries"`
}

type searchEntry struct {
	Title string   `json:"title"`
	Path  string   `json:"path"` // below a version, or below the protocol for its history
	Group string   `json:"group"`
	Names []string `json:"names,omitempty"`
	In    runs     `json:"in"`
	// IDs holds a Version.Index and the ID from then on, for each change.
	IDs [][2]int `json:"ids,omitempty"`
	// Fields holds the versions of each field and member, by dotted path.
	Fields map[string]runs `json:"fields,omitempty"`
}

type searchPage struct {
	Title string   `json:"title"`
	Path  string   `json:"path"`
	Group string   `json:"group"`
	Names []string `json:"names,omitempty"`
}

func (s *Site) searchIndex() any {
	index := searchIndex{Protocols: []searchProtocol{}}
	for _, p := range s.project.Protocols {
		entries := []searchEntry{}
		for _, h := range p.Packets {
			entries = append(entries, s.searchEntry(p, target{packet: h}, groupTitle(h.State, h.To)))
		}
		for _, h := range p.Types {
			entries = append(entries, s.searchEntry(p, target{typ: h}, "Type"))
		}
		index.Protocols = append(index.Protocols, searchProtocol{p.Name, p.Title, p.Listed, versionList(p), entries})
		index.Pages = append(index.Pages, searchPage{Title: p.Title, Path: protocolPath(p), Group: "Protocol"})
		for _, link := range protocolTools(p) {
			index.Pages = append(index.Pages, searchPage{Title: link.Title, Path: link.URL, Group: p.Title})
		}
	}
	for _, b := range builtin.All() {
		index.Pages = append(index.Pages, searchPage{b.Name, builtinPath(b.Name), "Built-in type", b.Aliases})
	}
	for _, a := range s.library().all {
		link := s.articleLink(a)
		if s.library().hasOwnPage(a) {
			index.Pages = append(index.Pages, searchPage{Title: link.Title, Path: link.URL, Group: "Guide"})
		}
		for _, h := range s.articleDoc(a).headings {
			index.Pages = append(index.Pages, searchPage{Title: h.text, Path: link.URL + "#" + h.id, Group: link.Title})
		}
	}
	return index
}

func (s *Site) searchEntry(p *model.Protocol, t target, group string) searchEntry {
	entry := searchEntry{
		Path:  t.below(),
		Group: group, In: s.span(p, t).present, Fields: map[string]runs{},
	}
	var last *model.Def
	var paths []string
	for _, v := range p.Versions {
		def := t.in(v)
		if def == nil {
			continue
		}
		if def != last {
			last, paths, entry.Title = def, ownPaths(def), def.Title
			entry.Names = append(append(entry.Names, def.Name, def.Title), def.Aliases...)
		}
		for _, path := range paths {
			in := entry.Fields[path]
			in.add(v.Index)
			entry.Fields[path] = in
		}
		if t.packet != nil && t.packet.State.IDType != nil {
			if id := t.packet.In[v.Index].ID; len(entry.IDs) == 0 || entry.IDs[len(entry.IDs)-1][1] != id {
				entry.IDs = append(entry.IDs, [2]int{v.Index, id})
			}
		}
	}
	seen := map[string]bool{model.Fold(entry.Title): true}
	entry.Names = slices.DeleteFunc(entry.Names, func(name string) bool {
		repeated := seen[model.Fold(name)]
		seen[model.Fold(name)] = true
		return repeated
	})
	return entry
}

// ownPaths lists the rows that a layout's table has whatever is unfolded in it.
func ownPaths(def *model.Def) []string {
	var paths []string
	for f := range model.Fields(def.Items) {
		paths = append(paths, f.Name)
	}
	for _, m := range def.Members {
		paths = append(paths, m.Name)
		if soleValue(m) == nil {
			for f := range model.Fields(m.Body) {
				paths = append(paths, m.Name+"."+f.Name)
			}
		}
	}
	return paths
}
