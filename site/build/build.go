// Package build writes a project's site into a folder.
//
// The folder is not the build's alone. It may hold an earlier site, a .git
// folder or a CNAME file, and a build may be killed at any moment. So a build
// keeps a list of the files that it wrote, the manifest, and works in two
// steps: it compares the site with the folder and the manifest to make a plan,
// which fails if a user's file is in the way, and only then does it write.
// A journal covers the time in which the manifest is behind, and its lock makes
// builds into one folder take turns.
package build

import (
	"cmp"
	"fmt"

	"mcpdoc/model/source"
	"mcpdoc/render"
	"mcpdoc/site"
)

// Options says where and how a site is built.
type Options struct {
	Out     string // the output folder
	BaseURL string // replaces the project's own, unless it is empty
	// Protocols, unless it is empty, names the only protocols that the site is to have.
	Protocols []string
	// Progress, if set, is called from several goroutines as files are done.
	Progress func(done, total int)
}

// Run writes a project's site into a folder. If the project has mistakes, it
// returns them and leaves the folder as it was.
func Run(p *site.Project, options Options) (Result, []source.Diagnostic, error) {
	s := p.Load(site.LoadOptions{})
	out, err := site.RealPath(options.Out)
	if err != nil {
		return Result{}, nil, fmt.Errorf("cannot use %s as the output folder: %w", options.Out, err)
	}
	if err := s.CheckOutputFolder(out); err != nil {
		return Result{}, nil, fmt.Errorf("cannot build into %s: %w", options.Out, err)
	}

	input := s.Input
	input.BaseURL = cmp.Or(options.BaseURL, input.BaseURL)
	pages := render.New(input)
	routes := pages.Routes()
	if problems := s.Check(pages, routes); len(problems) > 0 {
		return Result{}, problems, nil
	}
	if len(options.Protocols) > 0 {
		routes = render.New(input.Only(options.Protocols)).Routes()
	}
	result, err := publish(out, outputFiles(out, routes, input.Files[site.HeadersFile]), options.Progress)
	if err != nil {
		return Result{}, nil, fmt.Errorf("cannot build into %s: %w", options.Out, err)
	}
	return result, nil, nil
}
