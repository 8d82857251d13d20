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
	site := render.New(s.Input)
	return s.Check(site, site.Routes())
}

// HasFaultyValues reports whether an example or a default does not encode, so
// that a page would have to do without it.
func (s *Snapshot) HasFaultyValues() bool {
	return slices.ContainsFunc(s.resolved, func(r *resolved) bool { return len(r.checkValues()) > 0 })
}

// Check returns all the mistakes of a snapshot, whose site is given.
func (s *Snapshot) Check(site *render.Site, routes []render.Route) []source.Diagnostic {
	found := make([][]source.Diagnostic, len(s.resolved)+1)
	var group sync.WaitGroup
	for i, result := range s.resolved {
		group.Go(func() { found[i+1] = slices.Concat(result.checkValues(), result.checkTies()) })
	}
	found[0] = s.rechecker.Check(site, routes)
	if s.partial {
		found[0] = slices.DeleteFunc(found[0], mayNeedOtherProtocol)
	}
	group.Wait()

	problems := slices.Clone(s.Problems)
	for _, problem := range slices.Concat(found...) {
		problems = append(problems, s.diagnose(problem))
	}
	problems = append(problems, checkOutput(routes)...)
	for i, problem := range problems {
		problems[i].File = cmp.Or(s.content.onDisk[problem.File], problem.File)
	}
	return source.Sort(problems)
}

// mayNeedOtherProtocol reports whether a link could seem broken only because a
// protocol did not resolve. One to a Markdown file cannot, nor can a name in a
// description, which stays in its own protocol.
func mayNeedOtherProtocol(p source.Diagnostic) bool {
	inDescription := strings.HasPrefix(strings.ToLower(p.File), definitionsDir+"/")
	return !strings.Contains(p.Message, ".md") && (!inDescription || strings.Contains(p.Message, " /"))
}

// diagnose adds the source line to a problem.
func (s *Snapshot) diagnose(p source.Diagnostic) source.Diagnostic {
	if p.File == configFile {
		for _, link := range s.config.Navigation {
			if strings.Contains(p.Message, " "+link.URL+" ") {
				return s.config.errorAt(link.URL, p.Message).Suggest(p.Suggestion)
			}
		}
	}
	file := s.files[p.File].text
	if i := slices.IndexFunc(s.Input.Pages, func(page *source.File) bool { return page.Name == p.File }); i >= 0 {
		file = s.Input.Pages[i]
	} else if file == nil {
		file = &source.File{Name: p.File}
	}
	return file.Quote(p)
}
