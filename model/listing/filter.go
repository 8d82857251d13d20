package listing

import (
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/connection/follow"
)

// filter is what the reader has narrowed the list to.
type filter struct {
	// text has words that a packet must all match. A word that starts with "-" must
	// not, and a comma starts another choice: "chunk, entity -move".
	text       string
	onlyFailed bool
}

// kind is all that a filter's words can tell of a packet.
type kind struct {
	connection int
	def        *model.Packet
	state      *model.State
	to         model.Direction
}

func (l *Listing) apply(f filter) {
	l.filter, l.shown = f, l.shown[:0]
	choices := strings.FieldsFunc(f.text, func(r rune) bool { return r == ',' })
	choices = slices.DeleteFunc(choices, func(choice string) bool { return strings.TrimSpace(choice) == "" })
	verdicts := map[kind]bool{}
	passes := func(p *follow.Packet) bool {
		k := kind{p.Connection, p.Def, p.State, p.To}
		verdict, known := verdicts[k]
		if !known {
			verdict = slices.ContainsFunc(choices, k.matchesAll)
			verdicts[k] = verdict
		}
		return verdict
	}
	for i, e := range l.entries {
		if (e.failed || !f.onlyFailed) && (len(choices) == 0 || e.packet != nil && passes(e.packet)) {
			l.shown = append(l.shown, i)
		}
	}
}

func (k kind) matchesAll(words string) bool {
	for word := range strings.FieldsSeq(words) {
		word, negated := strings.CutPrefix(word, "-")
		if word != "" && k.matches(word) == negated {
			return false
		}
	}
	return true
}

func (k kind) matches(word string) bool {
	if strings.HasPrefix(word, "#") {
		return word == "#"+strconv.Itoa(k.connection)
	}
	folded := model.Fold(word)
	if folded == k.state.Name || folded == k.to.String() {
		return true
	}
	if k.def == nil {
		return false
	}
	if id, err := strconv.ParseInt(word, 0, 64); err == nil {
		return id == int64(k.def.ID)
	}
	return strings.Contains(model.Fold(k.def.Name), folded) || strings.Contains(model.Fold(k.def.Title), folded)
}
