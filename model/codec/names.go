package codec

import (
	"errors"
	"fmt"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// An explained ID is written with the name of its entry:
// {"value":812,"$name":"minecraft:diamond_sword"}.
const nameKey = "$name"

// Tables gives the entries of a registry in a version, where the definitions
// do not have them or are not to be trusted: those that a server has sent, say.
// It returns nil to leave a registry to the definitions.
type Tables func(registry string, v *model.Version) *model.Table

// namer finds the tables that give IDs their names.
type namer struct {
	supplied   Tables
	subject    string // see [Message.About]
	explaining bool   // JSON is being written with names
	defined    map[tableKey]definedTable
}

type tableKey struct {
	registry string
	version  *model.Version
}

type definedTable struct {
	table *model.Table
	err   error
}

// UseTables has the message ask for a registry's entries before it looks in the
// definitions. It asks each time that it needs a name or an ID.
func (m *Message) UseTables(tables Tables) { m.decoder.supplied = tables }

// AppendExplained is [Message.AppendJSON] with the name beside each ID that has one.
func (m *Message) AppendExplained(dst []byte) []byte {
	m.decoder.explaining = true
	defer func() { m.decoder.explaining = false }()
	return m.AppendJSON(dst)
}

// Table returns the entries that name the packet's IDs of a registry, or its
// numbers of a legend. It is nil where they are not known.
func (m *Message) Table(registry string) *model.Table {
	table, _ := m.decoder.table(registry)
	return table
}

// IDs returns the registry whose ID an integer or an enum holds, if there is one.
func (v Value) IDs() model.IDRef { return v.node().op.ids }

// EntryName returns the name of the entry whose ID an integer holds, or "".
func (v Value) EntryName() string { return v.tree.entryName(v.node()) }

func (o *op) holdsID() bool { return o.ids.Registry != "" && o.code == codeInt }

func (t *tree) table(registry string) (*model.Table, error) {
	if t.supplied != nil {
		if table := t.supplied(registry, t.version); table != nil {
			return table, nil
		}
	}
	key := tableKey{registry, t.version}
	found, known := t.defined[key]
	if !known {
		found.table, found.err = t.version.Registries.Table(registry, t.version)
		if t.defined == nil {
			t.defined = map[tableKey]definedTable{}
		}
		if !errors.Is(found.err, model.ErrNotLoaded) {
			t.defined[key] = found
		}
	}
	if found.err == nil {
		return found.table, nil
	}
	if class := t.class(registry); class != nil {
		return class.Table(), nil
	}
	return nil, found.err
}

func (t *tree) entryName(n *node) string {
	if !n.op.holdsID() {
		return ""
	}
	if _, isValue := n.op.ids.Legend(); isValue {
		return t.legendValueName(n)
	}
	table, err := t.table(n.op.ids.Registry)
	if err != nil {
		return ""
	}
	return table.Name(n.number - n.op.ids.Offset)
}

// valueNamed returns what stands on the wire for the entry with a name.
func (t *tree) valueNamed(o *op, name string) (int64, error) {
	table, err := t.table(o.ids.Registry)
	if err != nil {
		return 0, model.LookupError("expected a number, found " + quote(name) + "; " + err.Error())
	}
	id, err := table.ID(name)
	return id + o.ids.Offset, err
}

// explainedName returns the name to write beside a value, or "".
func (t *tree) explainedName(n *node) string {
	if !t.explaining {
		return ""
	}
	return t.entryName(n)
}

func (t *tree) appendExplainedInt(dst []byte, n *node) []byte {
	name := t.entryName(n)
	if name == "" {
		return n.op.num.appendJSON(dst, n.number&^n.op.headerMask)
	}
	dst = n.op.num.appendJSON(append(dst, `{"value":`...), n.number)
	return append(appendName(dst, name), '}')
}

// appendName adds a name, unless it is empty, to an open object.
func appendName(dst []byte, name string) []byte {
	if name == "" {
		return dst
	}
	return jsontree.AppendString(append(dst, `,"`+nameKey+`":`...), name)
}

// describeInt spells an integer for a reader: "812 (minecraft:diamond_sword)".
func (t *tree) describeInt(n *node) string {
	text, name := n.op.num.decimal(n.number), t.entryName(n)
	if name == "" {
		return text
	}
	return text + " (" + name + ")"
}

// integerOrName reads an integer, for which the name of an entry may stand.
func (b *builder) integerOrName(at int32, o *op, v jsontree.Value) int64 {
	if n, ok := o.num.read(v); ok {
		return n
	}
	if !o.holdsID() || v.Kind() != jsontree.String || isNumeral(v.Text()) {
		b.refuse(at, o.num.outOfRange(describe(v)))
	}
	n, err := b.valueNamed(o, v.Text())
	if err != nil {
		b.refuse(at, err.Error())
	}
	if !o.num.fits(n) {
		b.refuse(at, o.num.outOfRange(fmt.Sprintf("%s, which is %d", describe(v), n)))
	}
	return n
}

func isNumeral(text string) bool {
	_, ok := anyID.parse(text)
	return ok
}

// memberNamed finds the member of an enum by its own name, or by that of its
// entry in the enum's registry.
func (b *builder) memberNamed(o *op, name string) *member {
	m := o.enum.byName[name]
	if m != nil || o.ids.Registry == "" || isNumeral(name) {
		return m
	}
	tag, err := b.valueNamed(o, name)
	if err != nil {
		return nil
	}
	return o.enum.withTag(tag)
}

// unexplained takes the name off an explained ID. Someone may have changed just
// one of the name and the number, so the two must agree where that can be told.
func (b *builder) unexplained(o *op, wrapper jsontree.Value) jsontree.Value {
	name, value := wrapper.Get(nameKey), wrapper.Get("value")
	hasRaw := wrapper.Get(rawKey).Kind() != jsontree.Missing
	if name.Kind() != jsontree.String || value.Kind() == jsontree.Missing || wrapper.Len() > 2 && !hasRaw {
		b.refuse(b.push(o), `expected only "value" and a string as "`+nameKey+`"`)
	}
	if table, err := b.table(o.ids.Registry); err == nil && b.filler == nil {
		b.checkName(o, table, name, value)
	}
	if hasRaw {
		return wrapper
	}
	return value
}

func (b *builder) checkName(o *op, table *model.Table, name, value jsontree.Value) {
	id, err := table.ID(name.Text())
	if err != nil {
		b.refuse(b.push(o), err.Error())
	}
	n, _ := o.num.read(value)
	if n != id+o.ids.Offset {
		b.refuse(b.push(o), fmt.Sprintf("cannot use %s: %s is %d in version %s, not %s; give the name or the number alone", nameKey, describe(name), id+o.ids.Offset, b.version.Key(), describe(value)))
	}
}

// keysBesideName counts the keys of a wrapper, apart from a name that it may have.
func keysBesideName(o *op, wrapper jsontree.Value) int {
	if o.holdsID() && wrapper.Get(nameKey).Kind() != jsontree.Missing {
		return wrapper.Len() - 1
	}
	return wrapper.Len()
}
