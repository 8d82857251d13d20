package links

import (
	"bytes"
	"io"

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

// recorder notes the gaps while a fragment's HTML is written to its buffer.
type recorder struct {
	buffer *bytes.Buffer
	gaps   []gap
}

// leaveGap marks the place that a writer into the buffer has reached. Templates
// and Markdown hold some of their output back, and must hand it over first.
func (r *recorder) leaveGap(w io.Writer, ref subject.Ref) error {
	if buffered, ok := w.(interface{ Flush() error }); ok {
		if err := buffered.Flush(); err != nil {
			return err
		}
	}
	r.gaps = append(r.gaps, gap{r.buffer.Len(), ref, urls.Below(ref)})
	return nil
}
