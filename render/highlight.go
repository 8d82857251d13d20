package render

import (
	"html"
	"strings"

	"github.com/a-h/templ"
	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// code is a highlighted block, to which the theme adds a copy button.
func (s *Site) code(language, text string) part {
	return part{html: s.highlighted.get([2]string{language, text}, func() string { return codeHTML(language, text) })}
}

const codeStart, codeEnd = `<div class="code"><pre tabindex="0"><code>`, "</code></pre></div>"

func codeHTML(language, text string) string {
	return codeStart + highlight(language, strings.TrimRight(text, "\n")) + codeEnd
}

// lexersByName is kept because chroma takes milliseconds to find that it has none.
var lexersByName memo[string, chroma.Lexer]

func lexerFor(language string) chroma.Lexer {
	switch language = strings.ToLower(language); language {
	case "", "text":
		return nil
	case "nmp":
		return nmpLexer
	case "java":
		return javaLexer
	}
	return lexersByName.get(language, func() chroma.Lexer { return lexers.Get(language) })
}

func highlight(language, text string) string {
	lexer := lexerFor(language)
	if lexer == nil {
		return html.EscapeString(text)
	}
	next, err := lexer.Tokenise(nil, text)
	if err != nil {
		return html.EscapeString(text)
	}
	out := templ.GetBuffer()
	defer templ.ReleaseBuffer(out)
	open := ""
	for token := next(); token != chroma.EOF; token = next() {
		// A space joins the run before it, which saves a third of the tags.
		if class := tokenClass(token.Type); class != open && token.Value != " " {
			if open != "" {
				out.WriteString("</i>")
			}
			if open = class; open != "" {
				out.WriteString("<i class=" + open + ">")
			}
		}
		out.WriteString(html.EscapeString(token.Value))
	}
	if open != "" {
		out.WriteString("</i>")
	}
	return out.String()
}

// tokenClass folds chroma's many kinds into the few colours of the theme.
func tokenClass(kind chroma.TokenType) string {
	switch {
	case kind.InCategory(chroma.Comment), kind == chroma.GenericPrompt:
		return "c"
	case kind == chroma.KeywordType, kind == chroma.NameClass, kind == chroma.NameTag, kind == chroma.NameBuiltin, kind == chroma.GenericInserted:
		return "t"
	case kind.InCategory(chroma.Keyword), kind == chroma.NameDecorator:
		return "k"
	case kind.InSubCategory(chroma.String):
		return "s"
	case kind.InSubCategory(chroma.Number), kind == chroma.NameLabel, kind == chroma.GenericDeleted:
		return "n"
	}
	return ""
}
