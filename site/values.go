package site

import (
	"strings"
	"unicode/utf8"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/source"
)

// valueChecker puts the JSON in a protocol's definitions through the codec.
type valueChecker struct {
	codec    *codec.Codec
	seen     map[*model.Def]bool
	naming   map[*model.Def]bool // its example names entries of a registry
	faults   map[fault]bool
	problems []source.Diagnostic
	// postponed has the layouts with a default that the version in hand cannot judge.
	postponed []*model.Def
}

// fault is reported once, for the first version that has it.
type fault struct {
	at     model.Origin
	reason string
}

// checkValues finds the examples and defaults that do not encode, in every
// version in which they are in force. The protocol may be nil.
func checkValues(p *model.Protocol) []source.Diagnostic {
	if p == nil {
		return nil
	}
	c := &valueChecker{codec: codec.New(deflate.Standard{}), seen: map[*model.Def]bool{}, naming: map[*model.Def]bool{}, faults: map[fault]bool{}}
	message := c.codec.NewMessage()
	for _, v := range p.Versions {
		for _, packet := range v.Packets {
			// A layout stays the same while the packets that it can nest, and
			// the entries that it can name, change.
			example := packet.Example.Value
			if example != "" && (!c.seen[packet.Def] || c.naming[packet.Def] || strings.Contains(example, `"packet"`)) {
				namesEntries, err := sample.SetDeclared(message, packet)
				c.naming[packet.Def] = namesEntries
				c.note(v, "example", packet.Example, err)
			}
			c.defaults(v, packet.Def)
		}
		for _, def := range v.Types {
			c.defaults(v, def)
		}
		for _, def := range c.postponed {
			delete(c.seen, def)
		}
		c.postponed = nil
	}
	return c.problems
}

func (c *valueChecker) defaults(v *model.Version, def *model.Def) {
	isTemplate := len(def.TypeParams) > len(def.TypeArgs)
	if c.seen[def] || isTemplate {
		return
	}
	c.seen[def] = true
	c.fields(v, def, def.Items)
	for _, member := range def.Members {
		c.fields(v, def, member.Body)
	}
	for _, used := range def.Uses {
		c.defaults(v, used)
	}
}

func (c *valueChecker) fields(v *model.Version, def *model.Def, items []model.Item) {
	for field := range model.Fields(items) {
		switch {
		case field.Default.Value == "":
		case holdsUnknownIDs(field.Type, v):
			c.postponed = append(c.postponed, def)
		default:
			c.note(v, "default", field.Default, c.codec.Check(v, field.Type, field.Default.Value))
		}
	}
}

// holdsUnknownIDs reports whether a type has IDs of a registry that is !unknown in a version.
func holdsUnknownIDs(t *model.Type, v *model.Version) (found bool) {
	t.Walk(func(part *model.Type) bool {
		if name := part.IDs().Registry; name != "" {
			r := v.Registries.Find(name)
			found = found || r != nil && r.In[v.Index] != nil && r.In[v.Index].Unknown.Value != ""
		}
		return !found
	})
	return found
}

func (c *valueChecker) note(v *model.Version, what string, json model.Text, err error) {
	if err == nil || c.faults[fault{json.At, err.Error()}] {
		return
	}
	c.faults[fault{json.At, err.Error()}] = true
	c.problems = append(c.problems, source.ErrorAt(json.At, utf8.RuneCountInString(json.Value),
		"the %s does not encode in version %s: %v", what, v.Key(), err))
}
