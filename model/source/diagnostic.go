package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcpdoc/model"
)

// Diagnostic is one mistake in a project. The same value feeds the terminal,
// JSON and the browser. Its texts are lower case, with no full stop.
type Diagnostic struct {
	File       string `json:"file"`
	Line       int    `json:"line"`
	Column     int    `json:"column"`
	Length     int    `json:"length"` // in characters, within the line
	Message    string `json:"message"`
	Source     string `json:"source"` // the line, cut off at maxSourceLine bytes
	Suggestion string `json:"suggestion,omitempty"`

	// Fix carries out the suggestion, where a program can. It is zero otherwise.
	Fix Fix `json:"-"`
	// Tolerable is set when the project has a clear meaning despite the
	// mistake, as it has with a condition that never holds. Such a project
	// fails a check, but can be shown, formatted and compared.
	Tolerable bool `json:"-"`
}

// Fix is an edit that mends a mistake: Text takes the place of Span, in the
// file of the diagnostic. An empty span inserts, and an empty text deletes.
type Fix struct {
	Span Span
	Text string
}

// Apply returns a file's text with the edit made.
func (f Fix) Apply(text string) string { return text[:f.Span.Start] + f.Text + text[f.Span.End:] }

// Usable reports whether a project with these mistakes can be used all the same.
func Usable(mistakes []Diagnostic) bool {
	return !slices.ContainsFunc(mistakes, func(d Diagnostic) bool { return !d.Tolerable })
}

const maxSourceLine = 400

// Errorf makes a diagnostic for a span of the file.
func (f *File) Errorf(span Span, format string, args ...any) Diagnostic {
	at := f.Origin(span.Start)
	start := f.lines()[at.Line-1]
	line, _, _ := strings.Cut(f.Text[start:min(start+maxSourceLine, len(f.Text))], "\n")
	marked := f.Text[span.Start:max(span.Start, min(span.End, start+len(line)))]
	return Diagnostic{
		File: f.Name, Line: at.Line, Column: at.Column, Length: max(1, utf8.RuneCountInString(marked)),
		Message: fmt.Sprintf(format, args...), Source: strings.ToValidUTF8(line, ""),
	}
}

// ErrorAt makes a diagnostic for a run of characters that the model points at.
// Its Source is empty until whoever has the file calls [File.Quote].
func ErrorAt(at model.Origin, length int, format string, args ...any) Diagnostic {
	return Diagnostic{File: at.File, Line: at.Line, Column: at.Column, Length: max(1, length), Message: fmt.Sprintf(format, args...)}
}

// Quote returns a diagnostic of [ErrorAt] with its line of the file.
func (f *File) Quote(d Diagnostic) Diagnostic {
	span := Span{f.Offset(d.Line, d.Column), f.Offset(d.Line, d.Column+d.Length)}
	return f.Errorf(span, "%s", d.Message).Suggest(d.Suggestion)
}

// Suggest returns the diagnostic with advice on how to mend it.
func (d Diagnostic) Suggest(advice string) Diagnostic {
	d.Suggestion = advice
	return d
}

// Replace returns the diagnostic with a fix that puts text in the place of a span.
func (d Diagnostic) Replace(span Span, text string) Diagnostic {
	d.Fix = Fix{span, text}
	return d
}

// SuggestNearest returns the diagnostic with the candidate nearest to the
// mistyped word at a span, as its suggestion and its fix, if any is near.
func (d Diagnostic) SuggestNearest(span Span, word string, candidates []string) Diagnostic {
	nearest := model.Nearest(word, candidates)
	if nearest == "" {
		return d
	}
	return d.Suggest(didYouMean(nearest)).Replace(span, nearest)
}

// String lays the diagnostic out for a terminal, with no final newline.
func (d Diagnostic) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s:%d:%d: %s", d.File, d.Line, d.Column, d.Message)
	if line := []rune(d.Source); len(line) > 0 && d.Column >= 1 && d.Column <= len(line)+1 {
		margin := strings.Map(func(r rune) rune {
			if r == '\t' {
				return r
			}
			return ' '
		}, string(line[:d.Column-1]))
		fmt.Fprintf(&out, "\n  | %s\n  | %s%s", d.Source, margin, strings.Repeat("^", d.Length))
	}
	if d.Suggestion != "" {
		out.WriteString("\n  = " + d.Suggestion)
	}
	return strings.Map(printable, out.String())
}

// printable keeps a file's control characters from driving the terminal.
func printable(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return unicode.ReplacementChar
	}
	return r
}

// Sort orders diagnostics by their place, and drops repeats.
func Sort(list []Diagnostic) []Diagnostic {
	slices.SortStableFunc(list, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(list)
}
