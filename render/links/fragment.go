package links

import (
	"bytes"
	"context"
	"io"

	"github.com/a-h/templ"

	"mcpdoc/render/markup"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// Fragment is HTML that lacks the addresses of its links to packets and types.
type Fragment struct {
	html string
	gaps []gap
	err  error
}

// gap is where an address goes.
type gap struct {
	offset int
	ref    subject.Ref
	below  string // the end of the address, which is the same in every version
}

// Record renders a component for all the versions of the view's protocol at once.
func (v View) Record(component func(View) templ.Component) *Fragment {
	r := &recorder{buffer: templ.GetBuffer()}
	defer templ.ReleaseBuffer(r.buffer)
	err := component(View{Root: v.Root, Protocol: v.Protocol, recorder: r}).Render(context.Background(), r.buffer)
	return &Fragment{html: r.buffer.String(), gaps: r.gaps, err: err}
}

// recorder notes the gaps while a fragment's HTML is written to its buffer.
type recorder struct {
	buffer *bytes.Buffer
	gaps   []gap
}

// leaveGap marks the place that a writer into the buffer has reached. Templates
// and Markdown hold some of their output back, and must hand it over first.
func (r *recorder) leaveGap(w io.Writer, ref subject.Ref, below string) error {
	if buffered, ok := w.(interface{ Flush() error }); ok {
		if err := buffered.Flush(); err != nil {
			return err
		}
	}
	r.gaps = append(r.gaps, gap{r.buffer.Len(), ref, below})
	return nil
}

// Filled is a fragment with the addresses of one view.
type Filled struct {
	view     View
	fragment *Fragment
}

// Fill gives a fragment this view's addresses. A nil one is empty.
func (v View) Fill(f *Fragment) Filled { return Filled{v, f} }

// Render writes the fragment.
func (f Filled) Render(_ context.Context, w io.Writer) error {
	if f.fragment == nil {
		return nil
	}
	if f.fragment.err != nil {
		return f.fragment.err
	}
	html, written := f.fragment.html, 0
	for _, gap := range f.fragment.gaps {
		if err := markup.Write(w, html[written:gap.offset]); err != nil {
			return err
		}
		if err := f.view.writeAddress(w, gap.ref, gap.below); err != nil {
			return err
		}
		written = gap.offset
	}
	return markup.Write(w, html[written:])
}

// WriteAddress writes the address of a packet or a type, escaped for HTML.
func (v View) WriteAddress(w io.Writer, ref subject.Ref) error {
	return v.writeAddress(w, ref, urls.Below(ref))
}

func (v View) writeAddress(w io.Writer, ref subject.Ref, below string) error {
	switch {
	case v.recorder != nil:
		return v.recorder.leaveGap(w, ref, below)
	case ref.Has(v.Version) && v.StandIn == nil: // a stand-in is not below its version
		return markup.Write(w, v.folder, below)
	}
	return markup.Write(w, markup.Escape(v.To(ref)))
}
