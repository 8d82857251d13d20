// Package links leads a reader to packets and types in the version being read.
//
// A layout usually lasts for many versions, and its table and descriptions then
// differ between them only in where their links lead. So such HTML is recorded once
// as a [Fragment], with gaps for those addresses, and each page's [View] fills them.
package links

import (
	"cmp"
	"context"
	"html"
	"io"

	"github.com/a-h/templ"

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

	recorder *recorder // set while a fragment is being recorded
}

// At returns the view from a version of a protocol.
func At(root *urls.Root, p *model.Protocol, v *model.Version) View {
	return View{Root: root, Protocol: p, Version: v}
}

// To is the address of a packet or a type. What may become a fragment must use
// [View.Link] or [View.WriteAddress] instead, as those can leave it open.
func (v View) To(ref subject.Ref) string { return v.Href(urls.Subject(v.Protocol, v.Version, ref)) }

// Link is a link to a packet or a type.
func (v View) Link(ref subject.Ref, text string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error { return v.writeLink(w, ref, text) })
}

func (v View) writeLink(w io.Writer, ref subject.Ref, text string) error {
	return cmp.Or(markup.Write(w, `<a href="`), v.WriteAddress(w, ref), markup.Write(w, `">`, html.EscapeString(text), "</a>"))
}

// WriteAddress writes the address of a packet or a type, escaped for HTML.
func (v View) WriteAddress(w io.Writer, ref subject.Ref) error {
	if v.recorder != nil {
		return v.recorder.leaveGap(w, ref)
	}
	return markup.Write(w, html.EscapeString(v.To(ref)))
}

// Record renders a component for all the versions of the view's protocol at once.
func (v View) Record(component func(View) templ.Component) *Fragment {
	v.recorder, v.Version = &recorder{buffer: templ.GetBuffer()}, nil
	defer templ.ReleaseBuffer(v.recorder.buffer)
	err := component(v).Render(context.Background(), v.recorder.buffer)
	return &Fragment{html: v.recorder.buffer.String(), gaps: v.recorder.gaps, err: err}
}

// Fill gives a fragment this view's addresses.
func (v View) Fill(f *Fragment) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		var version string // what nearly every address starts with
		if len(f.gaps) > 0 {
			version = html.EscapeString(v.Href(urls.Version(v.Protocol, v.Version)))
		}
		err, written := f.err, 0
		for _, gap := range f.gaps {
			// A stand-in is not below its version.
			if v.recorder == nil && v.StandIn == nil && gap.ref.Has(v.Version) {
				err = cmp.Or(err, markup.Write(w, f.html[written:gap.offset], version, gap.below))
			} else {
				err = cmp.Or(err, markup.Write(w, f.html[written:gap.offset]), v.WriteAddress(w, gap.ref))
			}
			written = gap.offset
		}
		return cmp.Or(err, markup.Write(w, f.html[written:]))
	})
}
