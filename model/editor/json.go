package editor

import (
	"strconv"

	"mcpdoc/model/codec/jsontree"
)

// object is the JSON of an object, as far as it is written.
type object []byte

func (o *object) key(name string) {
	separator := byte(',')
	if len(*o) == 0 {
		separator = '{'
	}
	*o = append(append(append(*o, separator, '"'), name...), '"', ':')
}

func (o *object) text(name, value string) {
	o.key(name)
	*o = jsontree.AppendString(*o, value)
}

func (o *object) number(name string, value int) {
	o.key(name)
	*o = strconv.AppendInt(*o, int64(value), 10)
}

// flag writes only what is true.
func (o *object) flag(name string, value bool) {
	if value {
		o.key(name)
		*o = append(*o, "true"...)
	}
}

func (o *object) object(name string, json []byte) {
	o.key(name)
	*o = append(*o, json...)
}

func (o *object) bytes() []byte { return append(*o, '}') }

func list[T any](o *object, name string, items []T, json func(T) []byte) {
	o.key(name)
	*o = append(*o, '[')
	for i, item := range items {
		if i > 0 {
			*o = append(*o, ',')
		}
		*o = append(*o, json(item)...)
	}
	*o = append(*o, ']')
}

func (v *View) json() []byte {
	o := make(object, 0, 4<<10+384*len(v.Rows))
	o.number("size", v.Size)
	o.number("from", v.From)
	o.number("to", v.To)
	o.text("hex", v.Hex)
	o.text("printable", v.Printable)
	o.text("problem", v.Problem)
	o.text("layer", string(v.Layer))
	o.text("threshold", v.Threshold)
	o.text("java", v.Java)
	o.text("title", v.Title)
	o.text("place", v.Place)
	o.text("page", v.Page)
	o.text("version", v.Version)
	o.text("state", v.State)
	o.text("receiver", v.Receiver)
	list(&o, "layers", v.Layers, func(l Layer) []byte { return jsontree.AppendString(nil, string(l)) })
	list(&o, "javaVersions", v.JavaVersions, Choice.json)
	list(&o, "rows", v.Rows, Row.json)
	list(&o, "menus", v.Menus, Menu.json)
	list(&o, "candidates", v.Candidates, Candidate.json)
	return o.bytes()
}

func (r Row) json() []byte {
	o := make(object, 0, 384)
	o.text("path", r.Path)
	o.text("label", r.Label)
	o.text("type", r.Type)
	o.number("depth", r.Depth)
	o.text("control", string(r.Control))
	o.text("text", r.Text)
	o.text("choices", r.Choices)
	o.text("note", r.Note)
	o.text("error", r.Error)
	o.number("start", r.Start)
	o.number("payload", r.Payload)
	o.number("own", r.Own)
	o.number("end", r.End)
	o.text("hex", r.Hex)
	o.flag("outer", r.Outer)
	o.flag("unread", r.Unread)
	o.flag("optional", r.Optional)
	o.flag("present", r.Present)
	o.flag("foldable", r.Foldable)
	o.flag("open", r.Open)
	o.flag("addable", r.Addable)
	o.flag("removable", r.Removable)
	o.number("first", r.First)
	o.number("last", r.Last)
	o.number("length", r.Length)
	return o.bytes()
}

func (c Choice) json() []byte {
	o := make(object, 0, 64)
	o.text("value", c.Value)
	o.text("label", c.Label)
	return o.bytes()
}

func (m Menu) json() []byte {
	var o object
	o.text("name", m.Name)
	list(&o, "choices", m.Choices, Choice.json)
	return o.bytes()
}

func (c Candidate) json() []byte {
	var o object
	o.text("title", c.Title)
	o.text("place", c.Place)
	o.text("versions", c.Versions)
	o.text("summary", c.Summary)
	o.flag("failed", c.Failed)
	o.flag("current", c.Current)
	return o.bytes()
}
