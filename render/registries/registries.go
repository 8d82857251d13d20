// Package registries draws the entries of each registry in each version.
//
// Java Edition has 35,000 block states in each of some fifty versions, which no
// site could hold as HTML. So a page has only its first rows, and the theme's script
// filters and draws the rest from one file for each registry, its [Ledger].
package registries

import (
	"slices"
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

// Pages draws the registries of a protocol. It is safe for concurrent use.
type Pages struct {
	*layout.Layout
	texts    *markdown.Texts
	protocol *model.Protocol
	rows     memo.Map[*model.Table, templ.Component]
	held     memo.Map[*model.Def, []*model.Registry]
	holders  memo.Map[*model.Version, map[*model.Registry][]subject.Ref]
}

// New returns the pages of a protocol's registries.
func New(frame *layout.Layout, texts *markdown.Texts, p *model.Protocol) *Pages {
	return &Pages{Layout: frame, texts: texts, protocol: p}
}

// staticRows is how many IDs a page lists without its script.
const staticRows = 100

// row is an ID and its name.
type row struct {
	id   int64
	name string
}

func firstRows(t *model.Table) (rows []row) {
	for id, name := range t.All() {
		if len(rows) == staticRows {
			break
		}
		rows = append(rows, row{id, t.Short(name)})
	}
	return rows
}

// breakable is a name as HTML that may wrap before each property of a state.
func breakable(name string) string { return wrapPoints.Replace(markup.Escape(name)) }

var wrapPoints = strings.NewReplacer("[", "<wbr>[", ",", ",<wbr>")

// sharedRows draws a table's first rows once for all its versions.
func (pg *Pages) sharedRows(t *model.Table) templ.Component {
	return pg.rows.Get(t, func() templ.Component { return markup.Prerender(entryRows(firstRows(t))) })
}

func (pg *Pages) describe(r *model.Registry, v *model.Version) layout.Page {
	ref := subject.OfRegistry(r)
	page := layout.Page{
		Title:       r.Name + " registry · " + caption.ProtocolVersion(pg.protocol, v),
		Description: caption.UpperFirst(extent(r.In[v.Index])) + ". " + pg.texts.Parse(pg.protocol, nil, r.Doc).Summary,
		Path:        urls.Subject(pg.protocol, v, ref),
		Crumbs:      []urls.Link{{Title: "Registries", URL: urls.Registries(pg.protocol, v)}},
		Protocol:    pg.protocol, Version: v, Subject: ref, Source: r.Declared.File,
	}
	if r.In[v.Index].Table != nil {
		page.Assets = []string{"registry.css", "registry.js"}
	}
	return page
}

// extent says how many IDs have names, or why none has.
func extent(l *model.Listing) string {
	switch {
	case l.SentBy != nil:
		return "sent by the server"
	case l.Table == nil:
		return "not known"
	case l.StatesOf != nil:
		return model.Plural(l.Table().Len(), "state")
	}
	return model.Plural(l.Table().Len(), "entry")
}

func (pg *Pages) text(text model.Text, v *model.Version) templ.Component {
	return pg.texts.Parse(pg.protocol, nil, text).Body(links.At(pg.Root, pg.protocol, v))
}

// lastFixed returns the newest version before v that fixes a registry's entries, or nil.
func (pg *Pages) lastFixed(r *model.Registry, v *model.Version) *model.Version {
	for i, listing := range slices.Backward(r.In[:v.Index]) {
		if listing != nil && listing.Table != nil {
			return pg.protocol.Versions[i]
		}
	}
	return nil
}

// holdersOf lists the packets and types whose own fields hold a registry's IDs.
func (pg *Pages) holdersOf(r *model.Registry, v *model.Version) []subject.Ref {
	return pg.holders.Get(v, func() map[*model.Registry][]subject.Ref {
		holders := map[*model.Registry][]subject.Ref{}
		add := func(ref subject.Ref) {
			for _, held := range pg.heldBy(ref.In(v)) {
				holders[held] = append(holders[held], ref)
			}
		}
		for _, packet := range v.Packets {
			add(subject.OfPacket(packet.History))
		}
		for _, def := range v.Types {
			add(subject.OfType(def.History))
		}
		return holders
	})[r]
}

func (pg *Pages) heldBy(def *model.Def) []*model.Registry {
	return pg.held.Get(def, func() (held []*model.Registry) {
		model.Walk(def, func(t *model.Type) bool {
			for _, r := range subject.RegistriesOf(pg.protocol, t) {
				if !slices.Contains(held, r) {
					held = append(held, r)
				}
			}
			return false
		})
		return held
	})
}
