package render

import (
	"context"
	"io"
	"unique"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// caches holds what pages all over a site share.
type caches struct {
	docs         memo[docKey, *doc]
	users        memo[*model.Version, map[*model.TypeHistory]*users]
	reached      memo[*model.Def, reach]
	parts        memo[partKey, part]
	methods      memo[unique.Handle[string], string] // a handle, unlike a substring, lets go of the sample around it
	builtinHrefs memo[string, string]
	packetNames  memo[*model.Protocol, map[string][]*model.PacketHistory]
	suggestions  memo[nameKey, string]
	articles     lazy[*library]
	codec        lazy[*codec.Codec]
}

// subjectCaches holds what the pages of one packet or type share.
type subjectCaches struct {
	tables      memo[tableKey, *fragment]
	highlighted memo[[2]string, string]
	spans       memo[target, *span]
	samples     memo[sampleKey, *drawnSample]
	examples    memo[exampleKey, *example]
}

// forSubject returns the site with subject caches of its own. Only that
// subject's routes hold them, so a build is rid of them once those are written.
func (s *Site) forSubject() *Site {
	own := *s
	own.subjectCaches = new(subjectCaches)
	return &own
}

type tableKey struct {
	def      *model.Def
	from     *model.PacketHistory
	anchored bool
}

type docKey struct {
	text model.Text
	from *model.PacketHistory
}

// nameKey is a name as a text of some protocol, or of none, spells it.
type nameKey struct {
	protocol *model.Protocol
	name     string
}

// partKey names a piece of the layout, and all that it depends on.
type partKey struct {
	name     string
	protocol *model.Protocol
	version  *model.Version
}

// part is HTML that has been rendered already.
type part struct {
	html string
	err  error
}

func (p part) Render(_ context.Context, w io.Writer) error {
	if p.err != nil {
		return p.err
	}
	return writeAll(w, p.html)
}

func prerender(component templ.Component) part {
	out := templ.GetBuffer()
	defer templ.ReleaseBuffer(out)
	err := component.Render(context.Background(), out)
	return part{out.String(), err}
}

// shared renders a piece of the layout once for all the pages that have it.
func (s *Site) shared(key partKey, component func() templ.Component) part {
	return s.parts.get(key, func() part { return prerender(component()) })
}
