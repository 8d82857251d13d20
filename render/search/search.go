// Package search makes the index that the theme searches in the browser.
//
// A site has a page for each packet in each version, but the index has one entry for
// each packet, type and heading, with the runs of versions that have it. Its paths
// leave out the base path. The theme's match.js describes the same shapes.
package search

import (
	"maps"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/render/articles"
	"mcpdoc/render/caption"
	"mcpdoc/render/fieldtable"
	"mcpdoc/render/layout"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

type index struct {
	Protocols []protocol `json:"protocols"`
	Pages     []page     `json:"pages"`
}

type protocol struct {
	Name      string                `json:"name"`
	Title     string                `json:"title"`
	Listed    bool                  `json:"listed"`
	Secondary bool                  `json:"secondary,omitempty"`
	Versions  []layout.VersionEntry `json:"versions"`
	Entries   []entry               `json:"entries"`
}

type entry struct {
	Title string       `json:"title"`
	Path  string       `json:"path"` // below a version, or below the protocol for its history
	Group string       `json:"group"`
	Names []string     `json:"names,omitempty"`
	In    subject.Runs `json:"in"`
	// NamesIn holds the versions of each alias that it does not have in all of its own.
	NamesIn map[string]subject.Runs `json:"namesIn,omitempty"`
	// IDs holds a Version.Index and the ID from then on, for each change.
	IDs [][2]int `json:"ids,omitempty"`
	// Channels holds the names of a channel that it shares with other packets.
	Channels []string `json:"channels,omitempty"`
	// Fields holds the versions of each field and member, by dotted path.
	Fields map[string]subject.Runs `json:"fields,omitempty"`
}

type page struct {
	Title string   `json:"title"`
	Path  string   `json:"path"`
	Group string   `json:"group"`
	Names []string `json:"names,omitempty"`
}

// Index is the search index, to write as JSON.
func Index(protocols []*model.Protocol, library *articles.Library) any {
	all := index{Protocols: []protocol{}}
	for _, p := range protocols {
		entries := []entry{}
		for _, h := range p.Packets {
			entries = append(entries, entryOf(p, subject.OfPacket(h), caption.Group(h.State, h.To)))
		}
		for _, h := range p.Types {
			entries = append(entries, entryOf(p, subject.OfType(h), "Type"))
		}
		entries = append(entries, registryEntries(p)...)
		all.Protocols = append(all.Protocols, protocol{p.Name, p.Title, p.Listed, p.Secondary, layout.VersionList(p), entries})
		all.Pages = append(all.Pages, page{Title: p.Title, Path: urls.Protocol(p), Group: "Protocol", Names: sharedChannels(p)})
		for _, legend := range p.Legends.All() {
			all.Pages = append(all.Pages, legendPages(p, legend)...)
		}
		for _, link := range layout.Tools(p) {
			all.Pages = append(all.Pages, page{Title: link.Title, Path: link.URL, Group: p.Title})
		}
	}
	for _, b := range builtin.All() {
		all.Pages = append(all.Pages, page{b.Name, urls.Builtin(b.Name), "Built-in type", b.Aliases})
	}
	for _, a := range library.All {
		link := a.Link()
		if library.HasOwnPage(a) {
			all.Pages = append(all.Pages, page{Title: link.Title, Path: link.URL, Group: "Guide"})
		}
		for _, h := range a.Doc().Headings {
			all.Pages = append(all.Pages, page{Title: h.Text, Path: link.URL + "#" + h.ID, Group: link.Title})
		}
	}
	return all
}

// sharedChannels lists the channels that have no one packet to lead to, under all their names.
func sharedChannels(p *model.Protocol) (names []string) {
	for _, h := range p.Packets {
		if !h.State.Single {
			names = append(names, h.Channels()...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func entryOf(p *model.Protocol, t subject.Ref, group string) entry {
	e := entry{
		Path:  urls.Below(t),
		Group: group, In: t.Presence(p), Fields: map[string]subject.Runs{},
	}
	var last *model.Def
	var paths []string
	for _, v := range p.Versions {
		def := t.In(v)
		if def == nil {
			continue
		}
		if def != last {
			last, paths, e.Title = def, fieldtable.OwnPaths(def), def.Title
			e.Names = append(append(e.Names, def.Name, def.Title), def.Aliases...)
		}
		for _, path := range paths {
			in := e.Fields[path]
			in.Add(v.Index)
			e.Fields[path] = in
		}
		if t.Packet != nil && t.Packet.State.IDType != nil {
			if id := t.Packet.In[v.Index].ID; len(e.IDs) == 0 || e.IDs[len(e.IDs)-1][1] != id {
				e.IDs = append(e.IDs, [2]int{v.Index, id})
			}
		}
	}
	if t.Packet != nil && t.Packet.State.Single {
		e.Names = append(e.Names, t.Packet.Channels()...)
	} else if t.Packet != nil {
		e.Channels = t.Packet.Channels()
	}
	seen := map[string]bool{model.Fold(e.Title): true}
	e.Names = slices.DeleteFunc(e.Names, func(name string) bool {
		repeated := seen[model.Fold(name)]
		seen[model.Fold(name)] = true
		return repeated
	})
	e.NamesIn = passingAliases(p, t, e)
	return e
}

// passingAliases finds the aliases that hold in only some versions of an entry. In the
// others, the same name may be another packet's.
func passingAliases(p *model.Protocol, t subject.Ref, e entry) map[string]subject.Runs {
	aliases := map[string]subject.Runs{}
	for _, v := range p.Versions {
		def := t.In(v)
		if def == nil {
			continue
		}
		for _, alias := range def.Aliases {
			in := aliases[alias]
			in.Add(v.Index)
			aliases[alias] = in
		}
	}
	maps.DeleteFunc(aliases, func(_ string, in subject.Runs) bool { return slices.Equal(in, e.In) })
	return aliases
}
