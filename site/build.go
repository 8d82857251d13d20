package site

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"mcpdoc/model/source"
	"mcpdoc/render"
)

// BuildOptions says where and how a site is built.
type BuildOptions struct {
	Out     string // the output folder
	BaseURL string // replaces the project's own, unless it is empty
	// Progress, if set, is called from several goroutines as files are done.
	Progress func(done, total int)
}

// Built counts what a build did.
type Built struct{ Files, Written, Removed int }

// Build writes a project's site into a folder. If the project has mistakes, it
// returns them and leaves the folder as it was.
func Build(p *Project, options BuildOptions) (Built, []source.Diagnostic, error) {
	var sources []string
	r := p.newReader()
	r.enter = func(dir string) { sources = append(sources, dir) }
	s := r.load(nil)
	out, err := realPath(options.Out)
	if err != nil {
		return Built{}, nil, fmt.Errorf("cannot use %s as the output folder: %w", options.Out, err)
	}
	if err := p.keepApart(out, sources); err != nil {
		return Built{}, nil, fmt.Errorf("cannot build into %s: %w", options.Out, err)
	}

	s.project.BaseURL = cmp.Or(options.BaseURL, s.project.BaseURL)
	site := render.New(s.project)
	routes := site.Routes()
	if len(s.problems) > 0 {
		return Built{}, s.check(site, routes), nil
	}
	checked := make(chan []source.Diagnostic, 1)
	go func() { checked <- s.check(site, routes) }()
	plan, err := makePlan(out, outputFiles(out, routes, s.project.Files[headersFile]))
	if problems := <-checked; len(problems) > 0 {
		return Built{}, problems, nil
	}
	var built Built
	if err == nil {
		built, err = plan.publish(options.Progress)
	}
	if err != nil {
		err = fmt.Errorf("cannot build into %s: %w", options.Out, err)
	}
	return built, nil, err
}

// outputFiles adds to the routes the files that hosts read.
func outputFiles(out string, routes []render.Route, ownHeaders []byte) []outputFile {
	// Only the presence of this file counts, so one that is there will do.
	marker, _ := os.ReadFile(filepath.Join(out, noJekyllFile))
	files := append(make([]outputFile, 0, len(routes)+2),
		fixedFile(noJekyllFile, marker), fixedFile(headersFile, headerRules(routes, ownHeaders)))
	for _, route := range routes {
		if name := route.File(); name != headersFile {
			files = append(files, outputFile{name: name, render: route.Render})
		}
	}
	return files
}

// keepApart refuses an output folder that holds a folder of sources, or whose
// files the next build would read as sources.
func (p *Project) keepApart(out string, sources []string) error {
	if slices.ContainsFunc(sources, func(dir string) bool { return holds(out, dir) }) {
		return errors.New("it holds the project's sources; choose another folder with --out")
	}
	if p.IsBundled() || p.lone != "" {
		return nil
	}
	for _, part := range []string{definitionsDir, contentDir, themesDir} {
		dir, err := realPath(filepath.Join(p.root, part))
		if _, inside := within(dir, out); err == nil && inside || holds(dir, out) {
			return fmt.Errorf("it is part of the project's %s/ folder; choose another with --out", part)
		}
	}
	return nil
}

// holds reports whether name is dir or lies below it, however each is spelt.
func holds(dir, name string) bool {
	outer, err := os.Stat(dir)
	for ; err == nil; name = filepath.Dir(name) {
		if inner, err := os.Stat(name); err == nil && os.SameFile(outer, inner) {
			return true
		}
		if name == filepath.Dir(name) {
			break
		}
	}
	return false
}

func fixedFile(name string, data []byte) outputFile {
	return outputFile{name: name, render: func(out *bytes.Buffer) error {
		_, err := out.Write(data)
		return err
	}}
}
