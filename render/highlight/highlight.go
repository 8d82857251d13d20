// Package highlight colours code when the site is built, so that pages need no
// script for it. Chroma knows the languages. Its many kinds of token are folded into
// the theme's five colours, each a class of one letter, which keeps pages small.
package highlight

import (
	"cmp"
	"context"
	"html"
	"io"
	"strings"

	"github.com/a-h/templ"
	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"mcpdoc/render/markup"
	"mcpdoc/render/memo"
)

// Block is a highlighted block of code. An unknown language gets no colours.
func Block(language, text string) Listing {
	return Listing{Spans(language, strings.TrimRight(text, "\n"))}
}

// Listing is results of [Spans] in a block, to which the theme adds a copy button.
type Listing []string

// Render writes the block.
func (spans Listing) Render(_ context.Context, w io.Writer) error {
	return cmp.Or(markup.Write(w, `<div class="code"><pre tabindex="0"><code>`), markup.Write(w, spans...), markup.Write(w, "</code></pre></div>"))
}

// lexersByName is kept because chroma takes milliseconds to find that it has none.
var lexersByName memo.Map[string, chroma.Lexer]

func lexerFor(language string) chroma.Lexer {
	language = strings.ToLower(language)
	switch language {
	case "", "text":
		return nil
	case "nmp":
		return nmpLexer
	case "java":
		return javaLexer
	}
	return lexersByName.Get(language, func() chroma.Lexer { return lexers.Get(language) })
}

// Spans is code as HTML, with an element around each run of one colour.
func Spans(language, text string) string {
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
			open = class
			if open != "" {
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
