package render

import "mcpdoc/model"

// page is what the layout needs to know.
type page struct {
	Title       string   // for the tab and for link previews; the body has its own h1
	Description string   // plain text, for link previews
	Path        string   // the page's own
	Crumbs      []Link   // what lies between the protocol or version and this page
	Assets      []string // further .css and .js files of the theme
	Protocol    *model.Protocol
	Version     *model.Version // with a Protocol: the page belongs to one version
	Subject     target         // the packet or type that the page is about, if any
	Source      string         // the project's file behind the page, for the edit link
	Wide        bool           // no sidebar, and the full width of the window
}
