package render

import (
	"context"
	"io"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
)

// scope is where the reader is, which decides where links lead.
type scope struct {
	site     *Site
	protocol *model.Protocol
	version  *model.Version       // nil sends links to history pages
	from     *model.PacketHistory // the packet whose texts are shown, if any
	draft    *fragment            // set while a fragment is being recorded
}

func (s *Site) scope(p *model.Protocol, v *model.Version) scope {
	return scope{site: s, protocol: p, version: v}
}

// within returns the scope for the texts of a packet, whose links prefer its
// own state and direction.
func (sc scope) within(h *model.PacketHistory) scope {
	sc.from = h
	return sc
}

// link is the address of a target for this reader.
func (sc scope) link(t target) string {
	if sc.draft != nil {
		sc.draft.holes = append(sc.draft.holes, hole{t, t.below()})
		return holeMark + strconv.Itoa(len(sc.draft.holes)-1) + holeMark
	}
	return sc.site.href(t.path(sc.protocol, sc.version))
}

// fragment is HTML with holes where its links go. Most layouts last for many
// versions and differ only in those links, so they are rendered once.
type fragment struct {
	html  []string // one more than there are holes
	holes []hole
	err   error
}

type hole struct {
	target
	below string // its path below a version, or below the protocol for its history
}

// holeMark cannot occur in UTF-8, so no author's text can forge a hole.
const holeMark = "\xff"

// record renders a component for all versions at once.
func (sc scope) record(component func(scope) templ.Component) *fragment {
	sc.draft, sc.version = new(fragment), nil
	rendered := prerender(component(sc))
	f := &fragment{err: rendered.err}
	f.html, f.holes = make([]string, 0, len(sc.draft.holes)+1), make([]hole, 0, len(sc.draft.holes))
	for part := range strings.SplitSeq(rendered.html, holeMark) {
		if len(f.html) == len(f.holes) {
			f.html = append(f.html, part)
		} else if n, err := strconv.Atoi(part); err == nil {
			f.holes = append(f.holes, sc.draft.holes[n])
		} else {
			return &fragment{err: err}
		}
	}
	return f
}

// filled is a fragment with one reader's links.
type filled struct {
	*fragment
	sc scope
}

func (sc scope) fill(f *fragment) filled { return filled{f, sc} }

func (f filled) Render(_ context.Context, w io.Writer) error {
	if f.err != nil {
		return f.err
	}
	var version string
	if len(f.holes) > 0 {
		version = templ.EscapeString(f.sc.site.href(versionPath(f.sc.protocol, f.sc.version)))
	}
	for i, hole := range f.holes {
		start, end := version, hole.below
		if f.sc.draft != nil || f.sc.version != nil && hole.in(f.sc.version) == nil {
			start, end = "", templ.EscapeString(f.sc.link(hole.target))
		}
		if err := writeAll(w, f.html[i], start, end); err != nil {
			return err
		}
	}
	return writeAll(w, f.html[len(f.holes)])
}
