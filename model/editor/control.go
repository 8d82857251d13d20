package editor

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/jsontree"
)

// Control says how the value of a row is edited.
type Control string

// The controls.
const (
	ControlNone   Control = ""       // Text only describes it
	ControlLine   Control = "line"   // one line of text
	ControlName   Control = "name"   // a line that has Completions while it is typed in
	ControlLines  Control = "lines"  // text that may wrap
	ControlLong   Control = "long"   // lines that are left out until the row is opened
	ControlSwitch Control = "switch" // Text is "true" or "false"
	ControlChoice Control = "choice" // Text is one of the Choices
	ControlFlags  Control = "flags"  // Text is some of the Choices, joined by commas
)

// A browser lays out all the text of a control at every keystroke, so these
// sizes, in bytes on the wire, keep it small.
const (
	longValue    = 1 << 10
	longestValue = 64 << 10
)

func sizeOf(v codec.Value) int {
	start, end := v.Span()
	return end - start
}

func (f former) control(row *Row, l located) {
	if l.Type() == nil {
		row.Text = describeTag(l.Value)
		return
	}
	t := l.Type().Underlying()
	if t.IsDerived() {
		row.Text = clip(string(l.AppendJSON(nil)))
		return
	}
	switch l.Kind() {
	case codec.KindFloat:
		row.Control, row.Text = ControlLine, f.givenNumber(l)
		if stored := plain(l.Value).Text(); stored != row.Text {
			row.Note = "rounds to " + stored
		}
	case codec.KindInt, codec.KindUUID:
		row.Control, row.Text = ControlLine, plain(l.Value).Text()
		if t.Builtin == "Angle" {
			row.Note = strconv.FormatFloat(float64(l.Int())*360/256, 'f', -1, 64) + "°"
		}
		if l.IDs().Registry != "" {
			f.name(row, l)
		}
	case codec.KindString, codec.KindBytes, codec.KindNBT:
		if sizeOf(l.Value) > longValue && f.input.origin.path != l.path {
			row.Control, row.Foldable = ControlLong, sizeOf(l.Value) <= longestValue
		} else {
			row.Control, row.Text = ControlLines, textOf(l.Value)
		}
	case codec.KindBool:
		row.Control, row.Text = ControlSwitch, strconv.FormatBool(l.Bool())
	case codec.KindEnum:
		row.Control, row.Text = ControlChoice, choiceOf(l.Value)
		f.offer(row, t.Def.Key, func() []Choice { return memberChoices(t.Def) })
	case codec.KindFlags:
		row.Control, row.Text = ControlFlags, flagsOf(l.Value)
		f.offer(row, t.Def.Key, func() []Choice { return memberChoices(t.Def) })
	case codec.KindPacket:
		scope := codec.Scope{Version: f.scope.Version, State: t.State, To: t.To}
		if p := l.Packet(); p != nil { // that of a plugin channel is of another protocol
			scope = codec.ScopeOf(p)
		}
		row.Control, row.Text = ControlChoice, choiceOf(l.Value)
		f.offer(row, scope.String(), func() []Choice { return packetChoices(scope) })
	case codec.KindList:
		row.Text = model.Plural(l.Len(), "element")
		row.Addable = t.Separator != "" || growsByOne(t.Count) && t.Stack == nil
	case codec.KindOptional:
		row.Text = "absent"
	case codec.KindNone, codec.KindVector, codec.KindBits, codec.KindStruct, codec.KindSized:
		if m := l.Member(); m != nil {
			row.Text = m.Name
		}
	}
}

// openLong turns a long value into text once the reader has asked for it.
func (f former) openLong(row *Row, l located) {
	size := sizeOf(l.Value)
	if row.Open && size <= longestValue {
		row.Control, row.Text = ControlLines, textOf(l.Value)
		return
	}
	row.Control, row.Text = ControlNone, model.Plural(max(len(l.Bytes()), size-sizeOfPrefix(l.Value)), "byte")
	if size > longestValue {
		row.Note = "too long for a text box; edit its bytes"
	}
}

func sizeOfPrefix(v codec.Value) int {
	if v.Kind() == codec.KindBytes {
		return sizeOf(v) - len(v.Bytes())
	}
	return 0
}

// offer names the row's choices, which the view lists once for all its rows.
func (f former) offer(row *Row, name string, list func() []Choice) {
	row.Choices = fmt.Sprint(name, " ", f.scope.Version.Key())
	if !slices.ContainsFunc(f.view.Menus, func(m Menu) bool { return m.Name == row.Choices }) {
		f.view.Menus = append(f.view.Menus, Menu{row.Choices, list()})
	}
}

func memberChoices(def *model.Def) (choices []Choice) {
	for _, m := range def.Members {
		label := m.Name
		if def.Form == model.Enum && !def.HasStringTags() && !m.CatchAll {
			label += fmt.Sprintf(" (%d)", m.Value)
		}
		choices = append(choices, Choice{m.Name, label})
	}
	return choices
}

func packetChoices(scope codec.Scope) (choices []Choice) {
	for _, p := range scope.Packets() {
		choices = append(choices, Choice{p.Name, fmt.Sprintf("%s (%d)", p.Title, p.ID)})
	}
	return choices
}

// plain returns the JSON of a small value, without any raw bytes.
func plain(v codec.Value) jsontree.Value {
	json, _ := jsontree.Parse(string(v.AppendJSON(nil))) // the codec writes only valid JSON
	if json.Get("$raw").Kind() != jsontree.Missing {
		return json.Get("value")
	}
	return json
}

func textOf(v codec.Value) string {
	switch {
	case v.Kind() == codec.KindBytes:
		return codec.SpacedHex(v.Bytes())
	case v.Kind() == codec.KindNBT && v.Len() == 0:
		return ""
	}
	return v.Text()
}

// choiceOf names a member or a packet, or else spells its unknown tag.
func choiceOf(v codec.Value) string {
	switch {
	case v.Member() != nil:
		return v.Member().Name
	case v.Packet() != nil:
		return v.Packet().Name
	case v.Kind() == codec.KindPacket:
		return strconv.FormatInt(v.Child("id").Int(), 10)
	}
	return plain(v).Text()
}

func flagsOf(v codec.Value) string {
	var names []string
	areMasks := v.Type().Underlying().TagType().Underlying().Kind != model.KindBitSet
	for flag := range plain(v).Items() {
		name := flag.Text()
		if unnamed, err := strconv.ParseUint(name, 10, 64); err == nil && areMasks {
			name = model.Hex(int64(unnamed))
		}
		names = append(names, name)
	}
	return strings.Join(names, ",")
}

func describeTag(v codec.Value) string {
	if v.Kind() == codec.KindList {
		return model.Plural(v.Len(), "element")
	}
	if v.Kind() == codec.KindStruct {
		return model.Plural(v.Len(), "tag")
	}
	return preview(v)
}

// preview describes a closed value.
func preview(v codec.Value) string {
	if size := sizeOf(v); size > longValue {
		return model.Plural(size, "byte")
	}
	return clip(string(v.AppendJSON(nil)))
}

func clip(text string) string { return model.Clip(text, longestText) }

func clipStart(text string) string {
	if len(text) <= longestText {
		return text
	}
	return "…" + strings.ToValidUTF8(text[len(text)-longestText:], "")
}

// quoted returns text as a JSON string.
func quoted(text string) string { return string(jsontree.AppendString(nil, text)) }
