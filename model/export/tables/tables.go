// Package tables is the entries of a registry as JSON, which both tools and the
// encoder read. The manual describes the format, so keys may be added to it but
// none may change.
//
// A block is one entry however many states it has, and versions in which a
// registry is the same share one file. The WebAssembly imports this package,
// which is why it does not use encoding/json.
package tables

import (
	"errors"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// File is the place of a table below the folder of a version.
func File(r *model.Registry) string { return "registries/" + r.Name + ".json" }

// Home returns the version whose folder has the table that holds in v: the first
// of the run of versions that share it.
func Home(p *model.Protocol, r *model.Registry, v *model.Version) *model.Version {
	first := v.Index
	for first > 0 && r.In[first-1] == r.In[v.Index] {
		first--
	}
	return p.Versions[first]
}

// Path is the place, below the protocol's folder, of the table that holds in v.
func Path(p *model.Protocol, r *model.Registry, v *model.Version) string {
	return Home(p, r, v).Key() + "/" + File(r)
}

// Append writes a table, with a line for each entry.
func Append(dst []byte, t *model.Table) []byte {
	dst = jsontree.AppendString(append(dst, `{"registry":`...), t.Registry)
	dst = jsontree.AppendString(append(dst, `,"namespace":`...), t.Namespace)
	dst = append(dst, `,"entries":[`...)
	for i := range t.Entries {
		dst = appendEntry(append(separate(dst, i), '\n'), &t.Entries[i])
	}
	return append(dst, "\n]}\n"...)
}

func appendEntry(dst []byte, e *model.Entry) []byte {
	dst = strconv.AppendInt(append(dst, `{"id":`...), e.ID, 10)
	dst = jsontree.AppendString(append(dst, `,"name":`...), e.Name)
	if e.Key != e.Name {
		dst = jsontree.AppendString(append(dst, `,"key":`...), e.Key)
	}
	if len(e.Properties) > 0 {
		dst = append(dst, `,"properties":[`...)
		for i, p := range e.Properties {
			dst = appendProperty(separate(dst, i), p)
		}
		dst = append(dst, ']')
	}
	return append(dst, '}')
}

func appendProperty(dst []byte, p *model.Property) []byte {
	dst = jsontree.AppendString(append(dst, `{"name":`...), p.Name)
	dst = append(dst, `,"values":[`...)
	for i, value := range p.Values {
		dst = jsontree.AppendString(separate(dst, i), value)
	}
	dst = append(dst, ']')
	if p.Default != "" {
		dst = jsontree.AppendString(append(dst, `,"default":`...), p.Default)
	}
	return append(dst, '}')
}

// separate puts a comma in front of every element but the first.
func separate(dst []byte, index int) []byte {
	if index == 0 {
		return dst
	}
	return append(dst, ',')
}

// ErrDamaged is the error of [Read].
var ErrDamaged = errors.New("this is not the table of a registry")

// Read returns the table that [Append] wrote, which has no descriptions.
func Read(data []byte) (*model.Table, error) {
	json, err := jsontree.Parse(string(data))
	if err != nil || json.Get("entries").Kind() != jsontree.Array {
		return nil, ErrDamaged
	}
	t := &model.Table{Registry: json.Get("registry").Text(), Namespace: json.Get("namespace").Text()}
	for item := range json.Get("entries").Items() {
		entry, err := readEntry(item)
		if err != nil {
			return nil, ErrDamaged
		}
		t.Entries = append(t.Entries, entry)
	}
	return t, nil
}

func readEntry(json jsontree.Value) (e model.Entry, err error) {
	e.Name, e.Key = json.Get("name").Text(), json.Get("key").Text()
	if e.Key == "" {
		e.Key = e.Name
	}
	for item := range json.Get("properties").Items() {
		p := &model.Property{Name: item.Get("name").Text(), Default: item.Get("default").Text()}
		for value := range item.Get("values").Items() {
			p.Values = append(p.Values, value.Text())
		}
		e.Properties = append(e.Properties, p)
	}
	e.ID, err = strconv.ParseInt(json.Get("id").Text(), 10, 64)
	return e, err
}
