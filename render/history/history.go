// Package history draws what changed: the history of each packet and type, the
// changes of each version, the compare page and the table of IDs.
//
// A reader may ask for any two versions, and a page for each pair would be far too
// many. But a packet has few distinct layouts. So its history page holds the
// comparison of every two of those, as numbers into one list of rows, and the
// theme's script only picks one. The compare page does the same with summaries.
package history

import (
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/render/caption"
	"mcpdoc/render/layout"
	"mcpdoc/render/markdown"
	"mcpdoc/render/markup"
	"mcpdoc/render/memo"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// Chronicle draws the pages that compare the versions of a protocol, and holds
// every comparison that it has made. It is safe for concurrent use.
type Chronicle struct {
	*layout.Layout
	texts    *markdown.Texts
	protocol *model.Protocol
	differ   diff.Differ
	selects  memo.Map[selectKey, markup.Rendered]

	registries memo.Map[*model.Registry, string] // for registryPairs
}

// New returns the chronicle of a protocol.
func New(frame *layout.Layout, texts *markdown.Texts, p *model.Protocol) *Chronicle {
	return &Chronicle{Layout: frame, texts: texts, protocol: p}
}

// selectKey is a list of versions in a form, and the one that is selected.
type selectKey struct {
	name     string
	selected *model.Version
}

// history is a packet or a type through all the versions of its protocol.
type history struct {
	subject.Ref
	*Chronicle
}

func (c *Chronicle) historyOf(e diff.Entry) history {
	return history{subject.Ref{Packet: e.Packet, Type: e.Type}, c}
}

func (h history) compare(from, to *model.Version) diff.Entry {
	if h.Packet != nil {
		return h.differ.Packet(h.Packet, from, to)
	}
	return h.differ.Type(h.Type, from, to)
}

// def returns its newest layout.
func (h history) def() *model.Def { return h.In(h.Newest(h.protocol)) }

// heading is a packet's title, or a type's name as fields spell it.
func (h history) heading() string {
	if h.Packet != nil {
		return h.def().Title
	}
	return h.Type.Name
}

// place is "play clientbound" or "type".
func (h history) place() string {
	if h.Packet == nil {
		return "type"
	}
	return strings.ToLower(caption.Group(h.Packet.State, h.Packet.To))
}

// anchor names it on the pages that list many.
func (h history) anchor() string {
	if h.Packet == nil {
		return "types-" + h.Type.Slug
	}
	return strings.ReplaceAll(h.Packet.Path(), "/", "-")
}

// href leads to its page in a version, or without one to its history.
func (h history) href(v *model.Version) string { return h.Href(urls.Subject(h.protocol, v, h.Ref)) }

// idIn spells a packet's ID or channel, and is empty where there is none.
func (h history) idIn(v *model.Version) string {
	if h.Packet == nil || h.Packet.In[v.Index] == nil {
		return ""
	}
	return caption.Address(h.Packet.In[v.Index])
}

// idChange spells the ID in two versions: once if it is the same.
func (h history) idChange(from, to *model.Version) string {
	a, b := h.idIn(from), h.idIn(to)
	if a == "" || b == "" || a == b {
		return max(a, b)
	}
	return a + " → " + b
}

// statusLook is how each status is marked, by a sign as well as a colour.
var statusLook = [...]struct{ sign, words string }{
	diff.Same:        {"·", "Same layout"},
	diff.Changed:     {"~", "Layout changed"},
	diff.Noted:       {"!", "Same layout, with a note"},
	diff.New:         {"+", "Added"},
	diff.Gone:        {"−", "Removed"},
	diff.ThroughType: {"≈", "Changed through a shared type"},
	diff.NewID:       {"#", "New ID"},
}
