package codec

import (
	"slices"

	"mcpdoc/model"
)

// What a number "of" a legend means depends on the packet's subject. Spawn
// Entity names its subject in a field. Entity Metadata does not, so only a
// caller that has followed the connection, or asked the reader, can tell.

// maxLookBack is how many values may stand between a number of a legend and the
// value that comes with it. It keeps naming a long list from taking square time.
const maxLookBack = 64

// About says what the packets are about, until it is called again: the key of
// an entry of a registry, such as "minecraft:zombie". The numbers of each legend
// that has this subject then have names, as IDs do, and so have their values.
// With "", a packet's subject is the one that its own fields name, if any.
func (m *Message) About(subject string) { m.decoder.subject = subject }

// Row returns what a number of a legend means or, for the value that comes with
// such a number, what that number means. It is nil where that is not known.
func (v Value) Row() *model.Row {
	if !v.node().op.holdsID() {
		return nil
	}
	return v.tree.row(v.node())
}

// class returns the subject's class in a legend, or nil.
func (t *tree) class(legendName string) *model.Class {
	legend := t.version.Legends.Find(legendName)
	if legend == nil {
		return nil
	}
	key := t.subject
	if key == "" {
		key = t.ownSubject(legend)
	}
	subject := legend.Subject(key)
	if subject == nil {
		return nil
	}
	return subject.In[t.version.Index]
}

// ownSubject returns the entry that a field of the packet itself names, in one
// of a legend's registries, or "".
func (t *tree) ownSubject(legend *model.Legend) string {
	at := slices.IndexFunc(t.nodes, func(n node) bool { return n.op.code == codeStruct })
	if at < 0 {
		return ""
	}
	// The search ends at a value that is still being read, whose next is not set yet.
	for at++; at < len(t.nodes) && t.nodes[at].next != 0; at = int(t.nodes[at].next) {
		field := &t.nodes[at]
		if !slices.Contains(legend.Registries, field.op.ids.Registry) || field.op.code != codeInt && field.op.code != codeEnum {
			continue
		}
		table, err := t.table(field.op.ids.Registry)
		if err != nil {
			continue
		}
		if entry := table.At(field.number - field.op.ids.Offset); entry != nil {
			return entry.Key
		}
	}
	return ""
}

func (t *tree) row(n *node) *model.Row {
	legend, isValue := n.op.ids.Legend()
	if isValue {
		n = t.numberBefore(n, legend)
	}
	if n == nil {
		return nil
	}
	class := t.class(legend)
	if class == nil {
		return nil
	}
	return class.Row(n.number - n.op.ids.Offset)
}

// numberBefore finds the number of a legend that an integer comes with, or nil.
func (t *tree) numberBefore(value *node, legend string) *node {
	at := int(value.next) - 1 // an integer contains nothing
	for before := at - 1; before >= max(0, at-maxLookBack); before-- {
		if n := &t.nodes[before]; n.op.holdsID() && n.op.ids.Registry == legend {
			return n
		}
	}
	return nil
}

// legendValueName names the value that comes with a number of a legend, or returns "".
func (t *tree) legendValueName(n *node) string {
	row := t.row(n)
	if row == nil {
		return ""
	}
	return row.ValueName(n.number - n.op.ids.Offset)
}
