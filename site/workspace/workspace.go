// Package workspace shows projects to the language server.
//
// The server is part of the model, and knows nothing of folders, pages or sites.
// Yet it must read a project, and find its mistakes, exactly as the commands do.
package workspace

import (
	"path"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/model/author/lsp"
	"mcpdoc/model/source"
	"mcpdoc/render"
	"mcpdoc/render/markdown"
	"mcpdoc/render/urls"
	"mcpdoc/site"
)

// Disk is the [lsp.Host] for the projects of this computer.
type Disk struct{}

// ProjectOf returns the project that a file is part of, or nil.
func (Disk) ProjectOf(file string) lsp.Project {
	if p := site.Holding(file); p != nil {
		return project{p}
	}
	return nil
}

// RealPath resolves the links in a path, as far as it can.
func (Disk) RealPath(file string) string {
	if resolved, err := site.RealPath(file); err == nil {
		return resolved
	}
	return file
}

type project struct{ *site.Project }

func (p project) Load(unsaved map[string]string, earlier lsp.Snapshot, enter func(dir string)) lsp.Snapshot {
	last, _ := earlier.(snapshot)
	s := p.Project.Load(site.LoadOptions{Earlier: last.Snapshot, Enter: enter, Unsaved: unsaved})
	if s.SameAs(last.Snapshot) {
		return earlier
	}
	return snapshot{s}
}

type snapshot struct{ *site.Snapshot }

func (s snapshot) Mistakes() []source.Diagnostic { return s.Problems }

func (s snapshot) Check() []source.Diagnostic {
	rendered := render.New(s.Input)
	return s.Snapshot.Check(rendered, rendered.Routes())
}

func (s snapshot) Markdown(protocols []*model.Protocol) lsp.Markdown {
	drawNothing := func([]markdown.Embed) templ.Component { return templ.NopComponent }
	return reader{s, protocols, markdown.New(&markdown.Site{Root: urls.NewRoot("", nil), Protocols: protocols, Draw: drawNothing})}
}

type reader struct {
	snapshot  snapshot
	protocols []*model.Protocol
	texts     *markdown.Texts
}

func (r reader) Description(p *model.Protocol, packet *model.PacketHistory, file *source.File, text string) []lsp.Link {
	return linksOf(r.texts.Parse(p, packet, model.Text{Value: text, At: model.Origin{File: file.Name}}))
}

func (r reader) Page(file *source.File) []lsp.Link {
	name, isPage := strings.CutPrefix(r.snapshot.PageName(file.Name), "content/")
	if !isPage {
		return nil
	}
	var guideOf *model.Protocol
	if i := slices.IndexFunc(r.protocols, func(p *model.Protocol) bool { return strings.HasPrefix(urls.Article(name), urls.Protocol(p)) }); i >= 0 {
		guideOf = r.protocols[i]
	}
	return linksOf(r.texts.ParsePage(guideOf, path.Dir(name), file.Text))
}

func linksOf(d *markdown.Doc) (links []lsp.Link) {
	for _, m := range d.Mentions() {
		links = append(links, lsp.Link{Span: m.Span, Protocol: m.Protocol, Packet: m.Ref.Packet, Type: m.Ref.Type, Registry: m.Ref.Registry})
	}
	return links
}
