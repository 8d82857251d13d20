package site

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"mcpdoc/model/source"
	"mcpdoc/render"
	"mcpdoc/render/urls"
)

// config is mcpdoc.toml. The file is optional, as is each key.
type config struct {
	Title       string `toml:"title"`
	Description string `toml:"description"`
	BaseURL     string `toml:"base_url"`
	Repository  string `toml:"repository"`
	Theme       string `toml:"theme"`
	Navigation  []struct {
		Title string `toml:"title"`
		URL   string `toml:"url"`
	} `toml:"navigation"`

	file *source.File
}

func (r *reader) config() *config {
	c := &config{file: &source.File{Name: configFile}}
	if r.project.lone != "" {
		return c
	}
	name := r.find(".", configFile)
	if name == "" {
		return c
	}
	if _, ok := r.follow(name); !ok {
		return c
	}
	if file := r.text(name); file != nil {
		c.file = file
		r.problems = append(r.problems, file.DecodeTOML(c)...)
		r.problems = append(r.problems, c.check()...)
	}
	return c
}

// BaseURL is where the project says that its site is hosted, or empty.
func (p *Project) BaseURL() string { return p.newReader().config().BaseURL }

func (c *config) check() (problems []source.Diagnostic) {
	if err := CheckBaseURL(c.BaseURL); err != nil {
		problems = append(problems, c.errorAt(c.BaseURL, "base_url "+err.Error()))
	}
	if c.Repository != "" && !isWebAddress(c.Repository) {
		problems = append(problems, c.errorAt(c.Repository, "repository must be a web address that starts with https://"))
	}
	for _, link := range c.Navigation {
		switch {
		case link.Title == "" || link.URL == "":
			problems = append(problems, c.errorAt(link.Title+link.URL, "a navigation link needs both a title and a url"))
		case !urls.IsSitePath(link.URL) && !isWebAddress(link.URL) && !strings.HasPrefix(link.URL, "mailto:"):
			problems = append(problems, c.errorAt(link.URL, "a navigation url must start with / or https://"))
		}
	}
	return problems
}

// errorAt places a mistake on the string that has a value.
func (c *config) errorAt(value, message string) source.Diagnostic {
	span := c.file.Find(`"` + value + `"`)
	if span == (source.Span{}) {
		span = c.file.Find(value)
	}
	return c.file.Errorf(span, "%s", message)
}

func (c *config) links() []render.Link {
	var links []render.Link
	for _, link := range c.Navigation {
		links = append(links, render.Link(link))
	}
	return links
}

// CheckBaseURL says what keeps text from being the address of a site's root,
// in words that follow the name of the setting. Empty text is a host's root.
func CheckBaseURL(text string) error {
	if text == "" {
		return nil
	}
	address, err := url.Parse(text)
	if err != nil || !isWebAddress(text) && !urls.IsSitePath(text) {
		return errors.New("must be an address such as https://example.org/docs/ or a path such as /docs/")
	}
	if address.User != nil || strings.ContainsAny(text, "?#") {
		return errors.New("cannot have a user name, a query or a fragment")
	}
	if segments := strings.Split(address.Path, "/"); slices.Contains(segments, ".") || slices.Contains(segments, "..") {
		return errors.New(`cannot have "." or ".." in its path`)
	}
	if text != strings.TrimSpace(text) {
		return errors.New("cannot end in a space")
	}
	return nil
}

func isWebAddress(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
}
