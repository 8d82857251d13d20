package render

import (
	"github.com/a-h/templ"

	"mcpdoc/model"
)

// historyState is what the history pages of a site share.
type historyState struct{}

// historyRoutes adds the history, changes, compare and ID pages, and protocol.json.
func (s *Site) historyRoutes(routes []Route) []Route { return routes }

// embeddedDiffAssets are the theme's files that a page with an embedded diff loads.
var embeddedDiffAssets []string

// embeddedDiff shows, inside a Markdown page, how a packet or a type differs
// between two versions.
func (s *Site) embeddedDiff(p *model.Protocol, subject target, from, to *model.Version) templ.Component {
	return templ.NopComponent
}
