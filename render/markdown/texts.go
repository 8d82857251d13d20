package markdown

import (
	"regexp"
	"strings"

	"mcpdoc/model"
	"mcpdoc/render/links"
	"mcpdoc/render/memo"
)

// Texts parses the Markdown of a site. It is safe for concurrent use.
type Texts struct {
	site   *Site
	parsed memo.Map[textKey, *Doc]
}

type textKey struct {
	protocol *model.Protocol // a mod and its variants have the same texts, which link to their own pages
	text     model.Text
	packet   *model.PacketHistory
}

// New returns the texts of a site.
func New(site *Site) *Texts { return &Texts{site: site} }

// Parse reads a description or a note, once. The packet is the one that it
// belongs to, if any, and the protocol is nil for a built-in type.
func (t *Texts) Parse(p *model.Protocol, packet *model.PacketHistory, text model.Text) *Doc {
	if text.Value == "" {
		return Empty
	}
	return t.parsed.Get(textKey{p, text, packet}, func() *Doc {
		d := t.placeOf(p, packet, text).parse(text.AsWritten())
		d.record(links.At(t.site.Root, p, nil)) // now, so that thousands of trees do not wait for their pages
		return d
	})
}

func (t *Texts) placeOf(p *model.Protocol, packet *model.PacketHistory, text model.Text) place {
	at := place{Site: t.site, protocol: p, packet: packet, file: text.At.File}
	if p == nil {
		return at
	}
	at.folder = p.Name
	if packet != nil {
		at.state = packet.State
	} else if folders := strings.Split(text.At.File, "/"); len(folders) > 3 {
		at.state = p.FindState(folders[2]) // definitions/java/play/…
	}
	return at
}

var frontMatter = regexp.MustCompile(`^(---\n\w+:|\+\+\+\n\w+ *=)`)

// ParsePage reads a page in a folder of content/. The protocol is set for one of its guides.
func (t *Texts) ParsePage(p *model.Protocol, folder, text string) *Doc {
	d := place{Site: t.site, protocol: p, folder: folder, isPage: true}.parse(text)
	if frontMatter.MatchString(text) {
		d.mistakes = append(d.mistakes, Mistake{0, text[:3], "front matter is not read", "remove it; the first # heading is the page's title"})
	}
	return d
}

// NoteMarkdown rewrites a note as one line of Markdown that can stand outside
// the site. A link into the site is left as its text if the site has no host.
func (t *Texts) NoteMarkdown(p *model.Protocol, packet *model.PacketHistory, note model.Note) string {
	return t.noteWriter(p, packet, note).line(true)
}

// NoteText rewrites a note as one line for a terminal.
func (t *Texts) NoteText(p *model.Protocol, packet *model.PacketHistory, note model.Note) string {
	return t.noteWriter(p, packet, note).line(false)
}

// noteWriter parses the note afresh, as drawing one as HTML changes its tree.
func (t *Texts) noteWriter(p *model.Protocol, packet *model.PacketHistory, note model.Note) lineWriter {
	return lineWriter{view: links.At(t.site.Root, p, p.Versions[note.Version.Index]), doc: t.placeOf(p, packet, note.Text).parse(note.Text.Value)}
}
