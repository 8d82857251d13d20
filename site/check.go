package site

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"mcpdoc/model/source"
	"mcpdoc/render"
)

// Check returns every mistake in a project, in order.
func Check(p *Project) []source.Diagnostic {
	s := p.Load(LoadOptions{})
	pages := render.New(s.Input)
	return s.Check(pages, pages.Routes())
}

// HasFaultyValues reports whether an example or a default does not encode, so
// that a page would have to do without it.
func (s *Snapshot) HasFaultyValues() bool {
	return slices.ContainsFunc(s.resolved, func(r *resolved) bool { return len(r.checkValues()) > 0 })
}

// Check returns all the mistakes of a snapshot, given the site that was made of it and its routes.
func (s *Snapshot) Check(pages *render.Site, routes []render.Route) []source.Diagnostic {
	inProtocols := make([][]source.Diagnostic, len(s.resolved))
	var inAddresses []source.Diagnostic
	var group sync.WaitGroup
	group.Go(func() { inAddresses = checkOutput(routes) })
	for i, result := range s.resolved {
		group.Go(func() { inProtocols[i] = slices.Concat(result.checkValues(), result.checkTies()) })
	}
	inTexts := s.rechecker.Check(pages, routes)
	if s.lacksProtocol {
		inTexts = slices.DeleteFunc(inTexts, mayLeadToMissingProtocol)
	}
	group.Wait()

	problems := slices.Clone(s.Problems)
	for _, problem := range slices.Concat(inTexts, slices.Concat(inProtocols...)) {
		problems = append(problems, s.withSourceLine(problem))
	}
	problems = append(problems, inAddresses...)
	for i, problem := range problems {
		problems[i].File = cmp.Or(s.content.onDisk[problem.File], problem.File)
	}
	return source.Sort(problems)
}

// mayLeadToMissingProtocol reports whether a link could seem broken only because a
// protocol did not resolve. It goes by the target that the message quotes. A Markdown
// file is in no protocol, and a definition can leave its own only by a path that starts with /.
func mayLeadToMissingProtocol(p source.Diagnostic) bool {
	toMarkdown, toSitePath := strings.Contains(p.Message, ".md"), strings.Contains(p.Message, " /")
	inDefinition := strings.HasPrefix(strings.ToLower(p.File), definitionsDir+"/")
	return !toMarkdown && (!inDefinition || toSitePath)
}

// withSourceLine completes a problem from a check that knows places, but has no files.
func (s *Snapshot) withSourceLine(p source.Diagnostic) source.Diagnostic {
	if p.File == configFile { // its values have no places, so the link is found by its address
		for _, link := range s.config.Navigation {
			if strings.Contains(p.Message, " "+link.URL+" ") {
				return s.config.errorAt(link.URL, p.Message).Suggest(p.Suggestion)
			}
		}
	}
	if i := slices.IndexFunc(s.Input.Pages, func(page *source.File) bool { return page.Name == p.File }); i >= 0 {
		return s.Input.Pages[i].Quote(p)
	}
	return cmp.Or(s.files[p.File].text, &source.File{Name: p.File}).Quote(p)
}
