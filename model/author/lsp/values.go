package lsp

import (
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// valueReader finds the fields, members, packets and entries that an example or a
// default names. Unlike the codec, it reads on past whatever does not fit its type.
type valueReader struct {
	*index
	version *model.Version
	passage *resolve.Passage
	json    string
	found   map[mention]bool
}

func (x *index) findNamesInValues() (all []mention) {
	passages := map[model.Origin]*resolve.Passage{}
	for file, inFile := range x.Passages {
		for _, passage := range inFile {
			passages[file.Origin(passage.Lines[0].Start)] = passage
		}
	}
	found := map[mention]bool{}
	read := func(v *model.Version, text model.Text, t *model.Type) {
		passage := passages[text.At]
		if passage == nil {
			return
		}
		r := valueReader{x, v, passage, passage.Text(), found}
		if value, err := jsontree.Parse(r.json); err == nil {
			r.value(value, t, jsontree.Value{})
		}
	}
	x.eachLayout(func(v *model.Version, def *model.Def) {
		read(v, def.Example, &model.Type{Kind: model.KindNamed, Def: def})
		for _, field := range allFields(def) {
			read(v, field.Default, field.Type)
		}
	})
	for m := range found {
		all = append(all, m)
	}
	return all
}

// eachLayout visits each layout once, with the newest version that has it, newest first.
func (x *index) eachLayout(visit func(*model.Version, *model.Def)) {
	seen := map[*model.Def]bool{}
	for _, v := range slices.Backward(x.Protocol.Versions) {
		defs := slices.Clone(v.Types)
		for _, packet := range v.Packets {
			defs = append(defs, packet.Def)
		}
		for _, def := range defs {
			if !seen[def] {
				seen[def] = true
				visit(v, def)
			}
		}
	}
}

// allFields lists the fields of a struct, or those of all the members of an enum.
func allFields(def *model.Def) []*model.Field {
	fields := slices.Collect(model.Fields(def.Items))
	for _, member := range def.Members {
		fields = slices.AppendSeq(fields, model.Fields(member.Body))
	}
	return fields
}

// value reads a value of a type. Beside is the object that holds it.
func (r valueReader) value(value jsontree.Value, t *model.Type, beside jsontree.Value) {
	if isAnnotated(value) {
		r.entry(value.Get("$name"), t)
		r.reading(value.Get("$reading"), t.Underlying().Reading, beside)
		value = value.Get("value")
	}
	r.entry(value, t)
	t = t.Underlying()
	switch t.Kind {
	case model.KindList:
		for item := range value.Items() {
			r.value(item, t.Elem, beside)
		}
	case model.KindSized, model.KindOptional:
		r.value(value, t.Elem, beside)
	case model.KindNamed, model.KindTag:
		r.declared(value, t.Def)
	case model.KindBody:
		r.body(value, t, beside)
	case model.KindPacket:
		r.packet(value, t)
	case model.KindInteger, model.KindFloat, model.KindBool, model.KindUUID, model.KindBitSet, model.KindText,
		model.KindBytes, model.KindNBT, model.KindVector, model.KindTypeParam:
	}
}

func (r valueReader) reading(value jsontree.Value, reading *model.Reading, beside jsontree.Value) {
	if reading != nil && reading.Content != nil {
		r.value(value, reading.Content, beside)
	}
}

// isAnnotated reports whether a value stands in an object with its bytes or its meaning.
func isAnnotated(value jsontree.Value) bool {
	return slices.ContainsFunc([]string{"$raw", "$name", "$reading"}, func(key string) bool { return value.Get(key).Kind() != jsontree.Missing })
}

func (r valueReader) declared(value jsontree.Value, def *model.Def) {
	switch def.Form {
	case model.Struct, model.Bits:
		r.fields(value, def.Items)
	case model.Enum:
		r.member(value, def)
		for key, body := range value.Members() {
			if member := memberCalled(def, key); member != nil {
				r.name(r.keyOf(key, body), member.Declared)
				r.fields(body, member.Body)
			}
		}
	case model.Flags:
		for item := range value.Items() {
			r.member(item, def)
		}
	case model.Alias: // already followed
	}
}

func (r valueReader) fields(object jsontree.Value, items []model.Item) {
	for key, value := range object.Members() {
		for field := range model.Fields(items) {
			if field.Key == key || field.Name == key {
				r.name(r.keyOf(key, value), field.Declared)
				r.value(value, field.Type, object)
			}
		}
	}
}

func memberCalled(def *model.Def, name string) *model.Member {
	i := slices.IndexFunc(def.Members, func(m *model.Member) bool { return m.Key == name || m.Name == name })
	if i < 0 {
		return nil
	}
	return def.Members[i]
}

func (r valueReader) member(value jsontree.Value, def *model.Def) {
	if member := memberCalled(def, value.Text()); member != nil && value.Kind() == jsontree.String {
		r.name(content(value), member.Declared)
	}
}

// body reads the fields of the member that another value names, by its name or its tag.
func (r valueReader) body(value jsontree.Value, t *model.Type, beside jsontree.Value) {
	if len(t.Args) == 0 {
		return
	}
	tag := beside.Get(t.Args[0].String()).Text()
	for _, member := range t.Def.Members {
		if tag == member.Key || tag == member.Name || tag == strings.Trim(t.Def.Tag(member), `"`) {
			r.fields(value, member.Body)
		}
	}
}

func (r valueReader) packet(value jsontree.Value, t *model.Type) {
	name := value.Get("packet")
	if name.Kind() != jsontree.String {
		return
	}
	for _, h := range r.Protocol.FindPackets(name.Text(), func(h *model.PacketHistory) bool { return h.State == t.State && h.To == t.To }) {
		for _, s := range r.OfPacket(h) {
			r.add(lastName(r.passage.File, r.passage.InFile(content(name))), s)
		}
		if packet := h.In[r.version.Index]; packet != nil {
			r.fields(value.Get("fields"), packet.Items)
		}
	}
}

func (r valueReader) entry(value jsontree.Value, t *model.Type) {
	registry := r.Find(resolve.RegistrySymbol, t.IDs().Registry)
	if registry == nil || value.Kind() != jsontree.String {
		return
	}
	if entry, offset := registry.Entry(value.Text()); entry != nil {
		start := content(value).Start + offset
		r.add(r.passage.InFile(source.Span{Start: start, End: start + len(entry.Name)}), entry)
	}
}

// content returns the span of a string without its quotes. Names need no escapes.
func content(value jsontree.Value) source.Span {
	return source.Span{Start: value.Offset() + 1, End: value.Offset() + 1 + len(value.Text())}
}

// keyOf returns the span of the key before a value.
func (r valueReader) keyOf(key string, value jsontree.Value) source.Span {
	end := strings.LastIndexByte(r.json[:value.Offset()], '"')
	return source.Span{Start: end - len(key), End: end}
}

// name notes a name of what is declared at an origin.
func (r valueReader) name(written source.Span, declared model.Origin) {
	span := r.passage.InFile(written)
	// The field of a member's short body is declared at that member's name, and has no symbol.
	if s := r.DeclaredAt(declared); s != nil && r.passage.File.Slice(span) == s.Name {
		r.add(span, s)
	}
}

func (r valueReader) add(span source.Span, s *resolve.Symbol) {
	r.found[mention{resolve.Location{File: r.passage.File, Span: span}, s}] = true
}
