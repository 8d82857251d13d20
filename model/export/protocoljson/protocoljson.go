// Package protocoljson writes one version of a protocol as JSON, for tools.
// [Schema] describes the format.
package protocoljson

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"sync"

	"mcpdoc/model"
)

// Schema is the JSON Schema of the format.
//
//go:embed protocol.schema.json
var Schema []byte

// format goes up when a change would break a reader.
const format = 1

// Writer encodes each layout once, however many versions share it. Its zero
// value is ready, and it is safe for concurrent use.
type Writer struct {
	// OwnTables says that each version has its registries' tables in its own folder.
	// On a site, versions that share a table share its file.
	OwnTables bool

	layouts sync.Map // *model.Def -> []byte
}

type header struct {
	Schema      string          `json:"$schema"`
	Format      int             `json:"format"`
	Protocol    string          `json:"protocol"`
	Title       string          `json:"title"`
	Description string          `json:"description,omitempty"`
	Version     int             `json:"version"`
	Revision    string          `json:"revision,omitempty"`
	Releases    []string        `json:"releases"`
	Game        *game           `json:"game,omitempty"`
	States      []state         `json:"states"`
	Builtins    json.RawMessage `json:"builtins"`
	Registries  []registry      `json:"registries,omitempty"`
}

var builtinsJSON = sync.OnceValues(func() ([]byte, error) { return json.Marshal(builtins()) })

// Write appends a version, with one packet or type a line. The document names
// schemaURL as its schema.
func (w *Writer) Write(out *bytes.Buffer, p *model.Protocol, v *model.Version, schemaURL string) error {
	table, err := builtinsJSON()
	if err != nil {
		return err
	}
	head := header{schemaURL, format, p.Main().Name, p.Title, p.Description, v.Number, v.Revision, append([]string{}, v.Names...), gameOf(p, v), statesIn(p, v), table, w.registries(p, v)}
	text, err := json.Marshal(head)
	if err != nil {
		return err
	}
	out.Write(bytes.TrimSuffix(text, []byte("}")))
	out.WriteString(`,"packets":[`)
	for i, packet := range v.Packets {
		place, err := placeOf(packet)
		if err != nil {
			return err
		}
		if err := w.element(out, i, place, packet.Def); err != nil {
			return err
		}
	}
	out.WriteString("\n],\"types\":[")
	for i, def := range v.Types {
		if err := w.element(out, i, "", def); err != nil {
			return err
		}
	}
	out.WriteString("\n]}\n")
	return nil
}

// element writes the i'th object of a list: the members in place, then those of the layout.
func (w *Writer) element(out *bytes.Buffer, i int, place string, def *model.Def) error {
	layout, ok := w.layouts.Load(def)
	if !ok {
		text, err := json.Marshal(declarationOf(def))
		if err != nil {
			return err
		}
		layout, _ = w.layouts.LoadOrStore(def, bytes.TrimPrefix(text, []byte("{")))
	}
	if i > 0 {
		out.WriteByte(',')
	}
	out.WriteString("\n{")
	out.WriteString(place)
	out.Write(layout.([]byte))
	return nil
}
