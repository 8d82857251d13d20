package resolve

import (
	"maps"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// directive describes one kind of "!" line.
type directive struct {
	under  []syntax.Kind
	where  string
	single bool // its lines are one slot, and so replace each other
	event  bool // its marker names a moment, not a range
}

var (
	declarationKinds = []syntax.Kind{syntax.Packet, syntax.Type}

	directives = map[string]directive{
		"title": {under: []syntax.Kind{syntax.Packet, syntax.Type, syntax.Legend}, where: "a packet, a type or a legend", single: true},
		"alias": {under: declarationKinds, where: "a packet or a type"},
		"note": {
			under: []syntax.Kind{syntax.Packet, syntax.Type, syntax.Legend, syntax.Class},
			where: "a declaration or a class", event: true,
		},
		"types":   {under: []syntax.Kind{syntax.Legend}, where: "a legend", single: true},
		"extends": {under: []syntax.Kind{syntax.Class}, where: "a class of a legend", single: true},
		"for":     {under: []syntax.Kind{syntax.Class}, where: "a class of a legend"},
		"example": {under: []syntax.Kind{syntax.Packet}, where: "a packet", single: true},
		"effect":  {under: []syntax.Kind{syntax.Packet}, where: "a packet"},
		"during":  {under: []syntax.Kind{syntax.Packet}, where: "a packet", single: true},
		"default": {under: []syntax.Kind{syntax.Field}, where: "a field", single: true},
		"unknown": {under: []syntax.Kind{syntax.Member}, where: "a member of an enum, or a registry", single: true},
		"was": {
			under: []syntax.Kind{syntax.Packet, syntax.Type, syntax.Field, syntax.Member},
			where: "a packet, a type, a field or a member", event: true,
		},
	}
)

func isEvent(l *line) bool { return l.Kind == syntax.Directive && directives[l.Name.Text].event }

func (r *resolver) adoptDirective(parent, l *line) {
	name := l.Name.Text
	kind, known := directives[name]
	switch {
	case l.invalid || parent.Broken:
	case !known:
		r.errorf(l.namePlace(), "unknown line !%s", name).suggestChoice(name, slices.Sorted(maps.Keys(directives)))
	case !slices.Contains(kind.under, parent.Kind):
		r.errorf(l.namePlace(), "!%s cannot stand here", name).suggest("indent it directly under " + kind.where)
	case strings.TrimSpace(l.Text.Text) == "":
		r.errorf(l.namePlace(), "!%s needs a text after it", name)
	case kind.event && (l.Marker == nil || l.Marker.To != nil):
		r.errorf(l.place(), "!%s needs the one version at which it happened", name).suggest("write (N) !" + name)
	case name == "was" && !syntax.IsName(l.Text.Text):
		r.errorf(place{l.file.Source, l.Text.Span}, "%q cannot be a name", l.Text.Text).suggest("use letters, digits and _")
	case name == "was" && l.lo == 0:
		r.errorf(l.place(), "no version comes before this rename").suggest("mark the first version with the new name")
	case name == "was":
		parent.slot.renames = append(parent.slot.renames, l)
		fallthrough
	default:
		parent.attrs = append(parent.attrs, l)
	}
}

func (l *line) text() model.Text {
	return model.Text{Value: strings.TrimSpace(l.Text.Text), At: l.file.Source.Origin(l.Text.Span.Start)}
}

// attr returns the text of the directive that is in force, if there is one.
func (l *line) attr(name string, v int) model.Text {
	for _, a := range l.attrs {
		if a.Name.Text == name && a.has(v) {
			return a.text()
		}
	}
	return model.Text{}
}

func (l *line) aliases(v int) (names []string) {
	for _, a := range l.attrs {
		if a.Name.Text != "alias" || !a.has(v) {
			continue
		}
		for name := range strings.FieldsFuncSeq(a.Text.Text, func(r rune) bool { return r == ',' || r == '\n' }) {
			name = strings.TrimSpace(name)
			if name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// withNotes adds the notes of a slot to a list, which stays in the order of versions.
func (r *resolver) withNotes(notes []model.Note, s *slot) []model.Note {
	for _, l := range s.lines {
		for _, a := range l.attrs {
			if a.Name.Text != "note" {
				continue
			}
			if text := published(a.text()); text.Value != "" {
				notes = append(notes, model.Note{Version: r.milestones[a.lo], Text: text})
			}
		}
	}
	slices.SortStableFunc(notes, func(a, b model.Note) int { return a.Version.Index - b.Version.Index })
	return notes
}
