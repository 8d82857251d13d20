package editor

import (
	"cmp"
	"slices"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// subjectRow is the path of the row in which the reader says what a packet is about.
const subjectRow = "$about"

// name shows an ID as the name of its entry, with the number beside it. An ID that
// has no name stays a number.
func (f former) name(row *Row, l located) {
	ref, name := l.IDs(), l.EntryName()
	if _, isValue := ref.Legend(); isValue {
		row.addNote(name)
		return
	}
	table, whyNone := f.tableOf(ref)
	if table == nil {
		row.addNote(whyNone)
		return
	}
	row.Control = ControlName
	typed, isTyping := f.history.typedIn(l.path)
	_, isNumber := integerIn(typed)
	switch {
	case name == "":
		row.addNote("not in " + table.Registry)
	case isNumber:
		row.addNote(table.Short(name))
	default:
		row.addNote("= " + row.Text)
		row.Text = table.Short(name)
	}
	if meaning := l.Row(); meaning != nil {
		row.addNote(meaning.Type)
	}
	if isTyping && !isNumber {
		row.Completions = complete(table, typed)
	}
}

func (row *Row) addNote(note string) {
	if row.Note != "" && note != "" {
		row.Note += ", "
	}
	row.Note += note
}

// tableOf returns the entries that name the IDs of a reference or, if it is worth
// telling the reader, why there are none.
func (e *Editor) tableOf(ref model.IDRef) (table *model.Table, whyNone string) {
	v := e.scope.Version
	registry := v.Registries.Find(ref.Registry)
	if registry == nil || e.server.find(ref.Registry, v) != nil {
		return e.message.Table(ref.Registry), ""
	}
	switch listing := registry.In[v.Index]; {
	case listing == nil:
		return nil, ""
	case listing.SentBy != nil:
		whyNone = "each server sends its own " + registry.Name + " registry"
		if sender, _ := e.schema.UnpackPacket(listing.SentBy, v); sender != nil {
			whyNone += ", in " + sender.Title
		}
		return nil, whyNone
	case listing.Table == nil:
		return nil, "the entries of " + registry.Name + " are not known in this version"
	default:
		return listing.Table(), "the names of " + registry.Name + " did not load; the next edit tries again"
	}
}

// openLegends returns the legends of a packet whose subject none of its own fields names.
func openLegends(p *model.Packet) (legends []*model.Legend) {
	model.Walk(p.Def, func(t *model.Type) bool {
		name, _ := t.Of.Legend()
		if name == "" || name == model.OuterRegistry || p.Version.Registries.Find(name) != nil {
			return true
		}
		legend := p.Version.Legends.Find(name)
		if legend != nil && !slices.Contains(legends, legend) && !namesSubject(p.Items, legend) {
			legends = append(legends, legend)
		}
		return true
	})
	return legends
}

func namesSubject(items []model.Item, legend *model.Legend) bool {
	return slices.ContainsFunc(items, func(item model.Item) bool {
		if item.Branch != nil {
			return namesSubject(item.Branch.Then, legend) || namesSubject(item.Branch.Else, legend)
		}
		return slices.Contains(legend.Registries, item.Field.Type.IDs().Registry)
	})
}

// askSubject adds the row in which the reader picks the entity, say, that a packet is about.
func (f former) askSubject(p *model.Packet) {
	legends := openLegends(p)
	if len(legends) == 0 {
		return
	}
	row := Row{Path: subjectRow, Label: "about", Control: ControlChoice, Text: f.subject, Outer: true}
	row.Note = "not in the packet; it names the numbers below"
	f.offer(&row, subjectRow+" "+p.Key, func() []Choice { return subjectChoices(legends, p.Version) })
	f.add(row)
}

func subjectChoices(legends []*model.Legend, v *model.Version) []Choice {
	var choices []Choice
	for _, legend := range legends {
		for _, subject := range legend.Subjects {
			if subject.In[v.Index] != nil {
				choices = append(choices, Choice{subject.Key, subjectName(subject, v)})
			}
		}
	}
	slices.SortFunc(choices, func(a, b Choice) int { return cmp.Compare(a.Label, b.Label) })
	unchosen := Choice{"", "choose from " + strconv.Itoa(len(choices)) + "…"}
	return slices.Insert(slices.Compact(choices), 0, unchosen)
}

// subjectName is what a version calls a subject, which may have been renamed since.
func subjectName(subject *model.Subject, v *model.Version) string {
	for _, registry := range subject.Legend.Registries {
		table, err := v.Registries.Table(registry, v)
		if err == nil && table.WithKey(subject.Key) != nil {
			return table.Short(table.WithKey(subject.Key).Name)
		}
	}
	return subject.Name()
}

// tellSubject passes the reader's choice on to the codec, unless the packet has no
// use for it: on the workbench, the next one may name a subject of its own.
func (e *Editor) tellSubject() {
	subject := e.subject
	if p := e.packet(); subject == "" || p == nil || len(openLegends(p)) == 0 {
		subject = ""
	}
	for _, m := range []*codec.Message{e.message, e.scratch} {
		m.About(subject)
	}
}

// setSubject takes the key of a subject, or "" for none.
func (e *Editor) setSubject(key string) {
	e.beginStep()
	e.subject = key
	e.tellSubject()
}
