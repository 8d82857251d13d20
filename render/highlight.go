package render

import "github.com/a-h/templ"

// code is a highlighted block with a copy button.
func (s *Site) code(language, text string) templ.Component {
	return templ.Raw(s.highlighted.get([2]string{language, text}, func() string {
		return `<div class="code"><pre tabindex="0"><code>` + templ.EscapeString(text) + "</code></pre></div>"
	}))
}
