// Package links leads a reader to packets and types in the version being read.
//
// A layout usually lasts for many versions, and its table and descriptions then
// differ between them only in where their links lead. So such HTML is recorded once
// as a [Fragment], with gaps for those addresses, and each page's [View] fills them.
package links

import (
	"cmp"
	"context"
	"io"

	"mcpdoc/model"
	"mcpdoc/render/markup"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// View is where the reader is, which decides where links lead.
type View struct {
	*urls.Root
	Protocol *model.Protocol // nil on a page that belongs to none
	Version  *model.Version  // nil sends links to history pages

	folder   string    // the address of the version, escaped for HTML
	recorder *recorder // set while a fragment is being recorded
}

// At returns the view from a version of a protocol.
func At(root *urls.Root, p *model.Protocol, v *model.Version) View {
	view := View{Root: root, Protocol: p, Version: v}
	if v != nil {
		view.folder = markup.Escape(root.Href(urls.Version(p, v)))
	}
	return view
}

// To is the address of a packet or a type. What may become a fragment must use
// [View.Link] or [View.WriteAddress] instead, as those can leave it open.
func (v View) To(ref subject.Ref) string { return v.Href(urls.Subject(v.Protocol, v.Version, ref)) }

// Link is a link to a packet or a type.
type Link struct {
	view View
	ref  subject.Ref
	text string
}

// Link leads to a packet or a type in the view's version.
func (v View) Link(ref subject.Ref, text string) Link { return Link{v, ref, text} }

// Render writes the link.
func (l Link) Render(_ context.Context, w io.Writer) error {
	return cmp.Or(markup.Write(w, `<a href="`), l.view.WriteAddress(w, l.ref), markup.Write(w, `">`, markup.Escape(l.text), "</a>"))
}
