package editor

import (
	"maps"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// Bytes with a reading have one part, which is their content. An edit there
// writes the bytes as their reading, and the codec encodes that.

// givenStep leads from bytes to the row of a value that the packet does not say.
const givenStep = ".$given."

// content returns what is inside bytes, if that is a value.
func (l located) content() (located, bool) {
	r := l.Reading()
	if r == nil || r.Content.Kind() == codec.KindNone {
		return located{}, false
	}
	return located{r.Content, l.path + "." + codec.ReadingKey}, true
}

// newMessage returns a message that opens readings as the form does.
func (e *Editor) newMessage() *codec.Message {
	m := e.codec.NewMessage()
	m.UseChannels(func(channel string, to model.Direction) []codec.Scope {
		return e.site.Channels(e.page.Channels)(channel, to)
	})
	m.UseTables(func(registry string, v *model.Version) *model.Table { return e.server.find(registry, v) })
	m.Give(e.given)
	return m
}

// setGiven takes what the packet does not say, or "" to have it worked out.
func (e *Editor) setGiven(path, name, text string) {
	_ = e.typeIn(path, text, func() error { // a wrong value is the problem of the reading
		given := map[string]string{}
		maps.Copy(given, e.given)
		given[name] = strings.TrimSpace(text)
		maps.DeleteFunc(given, func(_, value string) bool { return value == "" })
		e.given = given
		e.show(e.wire)
		return nil
	})
}

// givenKey starts the key of a given value in a link.
const givenKey = "given."

func linkedGiven(given map[string]string) (pairs string) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !strings.ContainsAny(given[name], "&# ") { // which no number or channel has
			pairs += "&" + givenKey + name + "=" + given[name]
		}
	}
	return pairs
}

func givenInLink(keys map[string]string) map[string]string {
	given := map[string]string{}
	for key, text := range keys {
		name, isGiven := strings.CutPrefix(key, givenKey)
		if isGiven && text != "" {
			given[name] = text
		}
	}
	return given
}

// opened adds the row of bytes that have a reading, and those of what is inside.
func (f former) opened(row Row, l located, r *codec.Reading) {
	content, hasContent := l.content()
	if r.Problem != "" {
		row.addNote("no reading: " + r.Problem)
	}
	if r.Packed != nil {
		row.Text = r.Summary()
	}
	if hasContent && row.Open && !r.Inflated {
		row.Own = row.Payload
	}
	f.add(row)
	if !row.Open && r.Problem == "" {
		return
	}
	for _, given := range r.Given {
		f.askGiven(Row{Path: l.path + givenStep + given.Name, Depth: row.Depth + 1}, given)
	}
	if hasContent {
		f.value(content, Row{Depth: row.Depth + 1})
	}
	if r.Packed != nil {
		f.layer(l.path, row.Depth+1, r.Packed)
	}
}

func (f former) askGiven(row Row, given codec.Given) {
	row.Label, row.Type, row.Outer = given.Name, given.Type.String(), true
	row.Control, row.Text, row.Note = ControlLine, f.given[given.Name], "not in the packet"
	if given.Inferred {
		row.addNote("inferred to be " + given.Text)
	}
	if given.Type.Underlying().Kind == model.KindBool {
		row.Control = ControlChoice
		f.offer(&row, givenStep, func() []Choice { return []Choice{{"", "infer"}, {"true", "true"}, {"false", "false"}} })
	}
	f.add(row)
}

// talliesChange reports whether a field counts values that an edit changes.
func (c changes) talliesChange(part, parent located) bool {
	if part.Type() == nil || part.Type().Underlying().Tally == nil {
		return false
	}
	return c.touch(strings.TrimPrefix(parent.holder().path+"."+part.Type().Underlying().Tally.Field, "."))
}

// makeRoomFor has a row open into its reading. Only bytes that are few, and are
// not packed values, keep their text box.
func (row *Row) makeRoomFor(r *codec.Reading, l located) {
	row.Foldable = true
	if row.Control == ControlLong || r.Packed != nil {
		row.Control, row.Text = ControlNone, model.Plural(len(l.Bytes()), "byte")
	}
}

func isPacked(l located) bool {
	r := l.Reading()
	return r != nil && r.Packed != nil
}
