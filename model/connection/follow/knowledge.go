package follow

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// knowledge is what a connection has learnt that any packet may need. It never
// changes, so packets can be decoded long after the connection has moved on.
type knowledge struct {
	tables map[string]*model.Table // the registries that the server has sent
	given  given                   // by the player's dimension
}

func (k *knowledge) table(registry string, _ *model.Version) *model.Table { return k.tables[registry] }

// memory is all that a connection has learnt.
type memory struct {
	knowledge *knowledge
	// growing has the registries that were sent in this state, to which further packets add.
	growing map[string]bool
	types   map[thing]string // the key of each one's entry
	dimensions
}

// thing is an entity, a window or the like.
type thing struct {
	kind string
	id   int64
}

// mostThings bounds the memory of a connection whose server removes nothing.
const mostThings = 1 << 18

// learn applies the effects of a packet on what numbers mean.
func (c *Connection) learn(p *Packet, fields codec.Value) {
	for _, e := range p.Def.Effects {
		field := fields.Child(e.Field)
		switch {
		case e.Kind == model.EffectAssume:
			c.assume(e.TypeName, e.Given)
		case field.Kind() == codec.KindNone:
		case e.Kind == model.EffectPacks:
			c.learnPacks(field)
		case e.Kind == model.EffectDimension:
			c.knowledge = &knowledge{tables: c.knowledge.tables, given: c.givenBy(field)}
		case e.Kind == model.EffectRegistries:
			c.learnRegistries(field.Child(""))
		case e.Kind == model.EffectRegistry:
			c.learnRegistry(field.Text(), fields.Child(e.Entries))
		case e.Kind == model.EffectAdd:
			p.Subject = cmp.Or(e.TypeName, c.keyOf(fields.Child(e.TypeField)))
			c.add(thing{e.Thing, field.Int()}, p.Subject)
		case e.Kind == model.EffectRemove && field.Kind() == codec.KindList:
			for id := range field.Children() {
				delete(c.types, thing{e.Thing, id.Int()})
			}
		case e.Kind == model.EffectRemove:
			delete(c.types, thing{e.Thing, field.Int()})
		case e.Kind == model.EffectAbout && e.Given != "":
			if known, found := c.types[thing{e.Thing, field.Int()}]; found {
				p.knowledge = &knowledge{tables: c.knowledge.tables, given: given{e.Given: known}}
			}
		case e.Kind == model.EffectAbout:
			p.Subject = c.types[thing{e.Thing, field.Int()}]
		}
	}
}

func (c *Connection) add(t thing, key string) {
	if c.types == nil || len(c.types) >= mostThings {
		c.types = map[thing]string{}
	}
	c.types[t] = key
}

// keyOf returns the key of the entry whose ID a value holds, or "". A string stands for itself.
func (c *Connection) keyOf(v codec.Value) string {
	if v.Kind() == codec.KindString {
		const longestKey = 256
		return strings.Clone(v.Text()[:min(len(v.Text()), longestKey)])
	}
	table, err := c.version.Registries.Table(v.IDs().Registry, c.version)
	if err != nil || table == nil {
		return ""
	}
	entry := table.At(v.Int() - v.IDs().Offset)
	if entry == nil {
		return ""
	}
	return entry.Key
}

// learnRegistries reads NBT like {"minecraft:biome":{value:[{name:"…",id:0,element:{…}}]}}.
func (c *Connection) learnRegistries(all codec.Value) {
	for registry := range all.Children() {
		name := c.sentRegistry(registry.Name())
		var entries []model.Entry
		for entry := range registry.Child("value").Children() {
			entries = append(entries, newEntry(entry.Child("name").Text(), entry.Child("id").Int()))
			c.learnDimension(name, entry.Child("name").Text(), entry.Child("element"))
		}
		slices.SortStableFunc(entries, func(a, b model.Entry) int { return cmp.Compare(a.ID, b.ID) })
		c.setTable(name, entries)
	}
}

// learnRegistry reads a list of names, each with its data unless a known pack has that.
func (c *Connection) learnRegistry(sentName string, list codec.Value) {
	name := c.sentRegistry(sentName)
	if name == "" {
		return
	}
	var entries []model.Entry
	if c.growing[name] {
		entries = c.knowledge.tables[name].Entries
	}
	for entry := range list.Children() {
		if len(entries) < mostThings {
			entries = append(entries, newEntry(entry.Child("name").Text(), int64(len(entries))))
			c.learnDimension(name, entry.Child("name").Text(), entry.Child("data").Child("").Child(""))
		}
	}
	if c.growing == nil {
		c.growing = map[string]bool{}
	}
	c.growing[name] = true
	c.setTable(name, entries)
}

// namespace is that of a name which a server sends without one.
const namespace = "minecraft"

func newEntry(name string, id int64) model.Entry {
	name = model.Qualify(namespace, name)
	return model.Entry{Naming: model.Naming{Key: name, Name: name}, ID: id}
}

// sentRegistry returns what the definitions call a registry, or "" if no field can have its IDs.
func (c *Connection) sentRegistry(name string) string {
	path, ours := strings.CutPrefix(model.Qualify(namespace, name), namespace+":")
	registry := c.version.Registries.Find(path)
	if !ours || registry == nil {
		return ""
	}
	return registry.Name
}

func (c *Connection) setTable(name string, entries []model.Entry) {
	if name == "" {
		return
	}
	tables := map[string]*model.Table{}
	maps.Copy(tables, c.knowledge.tables)
	tables[name] = &model.Table{Registry: name, Namespace: namespace, Entries: entries}
	c.knowledge = &knowledge{tables: tables, given: c.knowledge.given}
}
