package codec

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
)

// A reading can rest on what the packet does not say. Unless the caller gives
// it, it is inferred. Each value of a Bool is tried, and one that fits alone is
// taken. An integer that is the count of a list is however many elements stand
// before only zeros remain. Anything else has to be asked for.

// Given is a value from outside the packet, as one reading has it.
type Given struct {
	*model.Field
	Text     string // "true", "24" or any string, if it is Known
	Known    bool
	Inferred bool // no caller gave it
}

// String says what is known of the value: "skyLight = true (inferred)".
func (g Given) String() string {
	switch {
	case !g.Known:
		return g.Name + " is not given"
	case g.Inferred:
		return g.Name + " = " + g.Text + " (inferred)"
	}
	return g.Name + " = " + g.Text
}

// Give supplies what packets do not say, by name, until it is called again. The
// values are spelt as for [CheckGiven]. It closes the readings that were opened.
func (m *Message) Give(values map[string]string) {
	m.decoder.given = maps.Clone(values)
	clear(m.decoder.opened)
}

// CheckGiven says why a text is not a value of a type, if it is not. A Bool is
// true or false, an integer is decimal, and a string stands as it is.
func CheckGiven(param *model.Field, text string) error {
	t := param.Type.Underlying()
	if t.Kind == model.KindBool && text != "true" && text != "false" {
		return fmt.Errorf("%s is true or false, not %s", param.Name, quote(text))
	}
	if t.Kind != model.KindInteger {
		return nil
	}
	num := numberOf(t)
	if n, err := strconv.ParseInt(text, 10, 64); err != nil || !num.fits(n) {
		return fmt.Errorf("%s: %s", param.Name, num.outOfRange(quote(text)))
	}
	return nil
}

func givenTo(r *model.Reading, values map[string]string) (given []Given, err error) {
	for _, param := range r.Given {
		text, known := values[param.Name]
		if known {
			err = errors.Join(err, CheckGiven(param, text))
		}
		given = append(given, Given{Field: param, Text: text, Known: known})
	}
	return given, err
}

func (g Given) isBool() bool { return g.Type.Underlying().Kind == model.KindBool }

// unsaidNode marks an operand that is not known. Its text is its name.
const unsaidNode = -2

func (g Given) operand() operand {
	switch {
	case !g.Known:
		return operand{node: unsaidNode, text: g.Name}
	case g.Type.IsString():
		return operand{text: g.Text}
	case g.Text == "true":
		return operand{number: 1}
	}
	n, _ := strconv.ParseInt(g.Text, 10, 64) // false is 0, and integers have been checked
	return operand{number: n}
}

// NotSaid is the error for a value that has to be given.
type NotSaid struct{ Name string }

func (e *NotSaid) Error() string { return "the packet does not say " + e.Name }

func notSaid(name string) error { return &NotSaid{name} }

// maxGuessed is the most Bools whose values are all tried.
const maxGuessed = 6

// guesses yields the values with each choice for the Bools that are not known.
func guesses(given []Given) iter.Seq[[]Given] {
	return func(yield func([]Given) bool) {
		var open []int
		for i, g := range given {
			if !g.Known && g.isBool() && len(open) < maxGuessed {
				open = append(open, i)
			}
		}
		for choice := range 1 << len(open) {
			guess := slices.Clone(given)
			for bit, i := range open {
				guess[i].Text, guess[i].Known, guess[i].Inferred = strconv.FormatBool(choice>>bit&1 == 0), true, true
			}
			if !yield(guess) {
				return
			}
		}
	}
}

// infer reads the content of bytes in the one way that fits.
func (d *decoder) infer(at int32, content span, r *Reading) error {
	var fitting []Given
	var first int32
	var failures []string
	for guess := range guesses(r.Given) {
		root, err := d.readInside(at, content, guess)
		switch {
		case err != nil:
			failures = append(failures, describeFailure(guess, err))
		case first == 0:
			first, fitting = root, d.withCounts(guess)
		default:
			same := slices.Equal(cuts(d.nodes[first:d.nodes[first].next]), cuts(d.nodes[root:]))
			d.abandon(root)
			differing := forgetDiffering(fitting, guess)
			if !same {
				d.abandon(first)
				return fmt.Errorf("%w, and the bytes fit either way", notSaid(differing))
			}
		}
	}
	if first == 0 {
		return errors.New(strings.Join(failures, "; "))
	}
	r.Content, r.Given = Value{&d.tree, first}, fitting
	return nil
}

// cut is some bytes, and what they are read as.
type cut struct {
	op *op
	span
}

// cuts says how nodes divide their bytes. Two readings with the same cuts differ
// only in values that take none.
func cuts(nodes []node) (all []cut) {
	for _, n := range nodes {
		if n.end > n.start {
			all = append(all, cut{n.op, span{n.start, n.end}})
		}
	}
	return all
}

// forgetDiffering unsets the Bools in which two guesses differ, and names one.
func forgetDiffering(kept, other []Given) (name string) {
	for i, g := range kept {
		if g.isBool() && g.Text != other[i].Text {
			kept[i], name = Given{Field: g.Field}, g.Name
		}
	}
	return name
}

func describeFailure(guess []Given, err error) string {
	var tried []string
	for _, g := range guess {
		if g.Inferred {
			tried = append(tried, g.Name+" = "+g.Text)
		}
	}
	if len(tried) == 0 {
		return err.Error()
	}
	return "with " + strings.Join(tried, " and ") + ", " + err.Error()
}

// inferredCount is the length of a list whose count was not said.
type inferredCount struct {
	name   string
	length int64
}

func (d *decoder) withCounts(given []Given) []Given {
	for i, g := range given {
		if length, found := d.countedAs(g.Name); found {
			given[i] = Given{Field: g.Field, Text: strconv.FormatInt(length, 10), Known: true, Inferred: true}
		}
	}
	return given
}

func (f *frames) countedAs(name string) (length int64, found bool) {
	for _, count := range f.counted {
		if count.name == name {
			return count.length, true
		}
	}
	return 0, false
}

// use notes that an operand decides something. One that is not said may have
// been inferred by now.
func (f *frames) use(value operand) operand {
	if value.node != unsaidNode {
		return value
	}
	length, found := f.countedAs(value.text)
	if !found && f.missed == "" {
		f.missed = value.text
	}
	return operand{number: length}
}

// unsaidCount names the count of a list, if that is yet to be inferred.
func (f *frames) unsaidCount(o *op) string {
	if o.count.expr == nil || o.count.expr.Op != model.OpField {
		return ""
	}
	count := f.lookUp(o.count.expr)
	if _, found := f.countedAs(count.text); found || count.node != unsaidNode {
		return ""
	}
	return count.text
}

// untilZeros reads elements until only zeros remain. Those may be padding, which
// would be read as further elements if the list ran to the end.
func (d *decoder) untilZeros(at int32, o *op, name string) (length int64) {
	end := d.pos + len(bytes.TrimRight(d.data[d.pos:d.end], "\x00"))
	for ; d.pos < end; length++ {
		d.element(at, o)
	}
	d.counted = append(d.counted, inferredCount{name, length})
	return length
}
