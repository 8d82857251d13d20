package site

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mcpdoc/model/source"
)

// content is the folder content/, under the names that package render expects.
type content struct {
	pages  []*source.File
	files  map[string][]byte // all but the pages, by their names below content/
	onDisk map[string]string // the real name of each, by its name with content/
}

// content composes the accents in names and pages. Some systems store them apart
// from their letters, and a link would then miss what looks the same as it.
func (r *reader) content() content {
	c := content{files: map[string][]byte{}, onDisk: map[string]string{}}
	if r.project.lone != "" {
		return c
	}
	for _, name := range r.list(contentDir) {
		below := norm.NFC.String(belowTop(name))
		if strings.EqualFold(below, HeadersFile) {
			if read := r.find(path.Dir(name), HeadersFile); read != name {
				continue
			}
			below = HeadersFile
		}
		full := contentDir + "/" + below
		switch {
		case c.onDisk[full] != "":
			r.refuse(name, "another file has this name, with its accents stored in another way", "remove one of them")
		case below == HeadersFile:
			c.files[below] = r.headers(name)
		case strings.EqualFold(path.Ext(name), ".md"):
			// If it cannot be read, a blank page keeps the links to it from being reported too.
			page := &source.File{Name: full}
			if file := r.text(name); file != nil {
				page.Text = norm.NFC.String(file.Text)
			}
			c.pages = append(c.pages, page)
		default:
			c.files[below] = r.asset(name)
		}
		c.onDisk[full] = name
	}
	return c
}

// headers reads the project's own rules for hosts as text, since they become a
// part of another file.
func (r *reader) headers(name string) []byte {
	text, problems := source.Read(name, r.asset(name))
	for _, problem := range problems {
		r.tolerate(problem)
	}
	return []byte(text.Text)
}

// belowTop returns a name without its first folder, which may have any letter case.
func belowTop(name string) string {
	_, below, _ := strings.Cut(name, "/")
	return below
}
