package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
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

// Suggest returns the diagnostic with advice on how to mend it.
func (d Diagnostic) Suggest(advice string) Diagnostic {
	d.Suggestion = advice
	return d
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
