package resolve

import (
	"fmt"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
)

const maxMistakes = 1000

// place is a span in a file.
type place struct {
	file *source.File
	span source.Span
}

func (p place) String() string {
	return fmt.Sprintf("%s:%d", p.file.Name, p.file.Origin(p.span.Start).Line)
}

func (p place) text() string { return p.file.Slice(p.span) }

// steps splits the place of a dotted path into those of its names.
func (p place) steps() (steps []place) {
	start := p.span.Start
	for name := range strings.SplitSeq(p.text(), ".") {
		steps = append(steps, place{p.file, source.Span{Start: start, End: start + len(name)}})
		start += len(name) + 1
	}
	return steps
}

// word narrows a place to the last time that it spells a word.
func (p place) word(word string) (place, bool) {
	offset := strings.LastIndex(p.text(), word)
	if offset < 0 {
		return p, false
	}
	start := p.span.Start + offset
	return place{p.file, source.Span{Start: start, End: start + len(word)}}, true
}

// reporter collects mistakes. A line is resolved once for each era, but each of
// its mistakes is reported once.
type reporter struct {
	mistakes []source.Diagnostic
	unparsed map[fileLine]bool
	// The two kinds have a limit each, so that tolerable mistakes cannot hide one that is not.
	errors, flaws mistakeSet
	gaveUp        bool // a limit was reached, and what is left undone would look like mistakes
	errorCount    int  // with repeats, so that it shows whether a step met one
}

type fileLine struct {
	file string
	line int
}

// addSyntaxErrors takes the mistakes of the parser. Their lines get no others.
func (r *reporter) addSyntaxErrors(mistakes []source.Diagnostic) {
	r.unparsed = map[fileLine]bool{}
	for _, m := range mistakes {
		r.unparsed[fileLine{m.File, m.Line}] = true
	}
	r.mistakes = append(r.mistakes, mistakes...)
}

type mistakeSet map[mistakeKey]bool

type mistakeKey struct {
	place
	format string
}

func (r *reporter) usable() bool { return source.Usable(r.mistakes) }

// errorf reports a mistake that leaves the protocol without a clear meaning.
func (r *reporter) errorf(at place, format string, args ...any) advisable {
	r.errorCount++
	if len(r.unparsed) > 0 && r.unparsed[fileLine{at.file.Name, at.file.Origin(at.span.Start).Line}] {
		return advisable{}
	}
	return r.record(&r.errors, at, format, args)
}

// flawf reports a mistake that is [source.Diagnostic.Tolerable]. The caller
// must go on to build what the definition says, as if nothing were wrong.
func (r *reporter) flawf(at place, format string, args ...any) advisable {
	reported := r.record(&r.flaws, at, format, args)
	if reported.mistake != nil {
		reported.mistake.Tolerable = true
	}
	return reported
}

// giveUp reports the last mistake.
func (r *reporter) giveUp(at place, format string, args ...any) {
	r.errorf(at, format, args...)
	r.gaveUp = true
}

func (r *reporter) record(set *mistakeSet, at place, format string, args []any) advisable {
	if *set == nil {
		*set = mistakeSet{}
	}
	seen, key := *set, mistakeKey{at, format}
	if r.gaveUp || seen[key] || len(seen) > maxMistakes {
		return advisable{}
	}
	seen[key] = true
	if len(seen) > maxMistakes {
		format, args = "more than %d mistakes in this protocol; the rest are not shown", []any{maxMistakes}
	}
	r.mistakes = append(r.mistakes, at.file.Errorf(at.span, format, args...))
	return advisable{&r.mistakes[len(r.mistakes)-1], at}
}

// advisable is a mistake that has just been reported, to which advice can be
// added. For a repeat it is zero, and its methods do nothing.
type advisable struct {
	mistake *source.Diagnostic
	at      place
}

func (a advisable) suggest(advice string) advisable {
	if a.mistake != nil {
		a.mistake.Suggestion = advice
	}
	return a
}

// replaceWith gives the mistake a fix, which puts text in its place.
func (a advisable) replaceWith(text string) { a.replace(a.at.span, text) }

// replace gives the mistake a fix, which puts text in the place of a span.
func (a advisable) replace(span source.Span, text string) {
	if a.mistake != nil {
		*a.mistake = a.mistake.Replace(span, text)
	}
}

// suggestNear proposes the candidate nearest to a mistyped word. Candidates
// can be costly to list, and a repeat needs none.
func (a advisable) suggestNear(word string, candidates func() []string) {
	if a.mistake == nil {
		return
	}
	if at, spelt := a.at.word(word); spelt {
		*a.mistake = a.mistake.SuggestNearest(at.span, word, candidates())
	} else {
		a.suggest(source.DidYouMean(word, candidates()))
	}
}

// suggestChoice is suggestNear for a few choices, which it lists if none is near.
func (a advisable) suggestChoice(word string, choices []string) {
	a.suggest(source.Advise(word, choices))
	if model.Nearest(word, choices) != "" {
		a.suggestNear(word, func() []string { return choices })
	}
}
