package site

import (
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/source"
)

// valueMemory spares a protocol that is being edited the examples that passed the
// last check, if nothing that they rest on has changed. It is safe for concurrent use.
type valueMemory struct{ last atomic.Pointer[soundExamples] }

// soundExamples is the examples of a protocol in which none is wrong.
type soundExamples struct {
	naming     map[*model.Def][]string // the registries whose entries each one names
	registries model.Registries
	legends    model.Legends
}

// valueChecker puts the JSON in a protocol's definitions through the codec.
type valueChecker struct {
	codec    *codec.Codec
	message  *codec.Message
	seen     map[*model.Def]bool
	naming   map[*model.Def][]string
	passed   map[*model.Def]bool // its example has passed an earlier check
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

// check finds the examples and defaults that do not encode, in every
// version in which they are in force. The protocol may be nil.
func (m *valueMemory) check(p *model.Protocol) []source.Diagnostic {
	if p == nil {
		return nil
	}
	c := &valueChecker{
		codec: codec.New(deflate.Standard{}), faults: map[fault]bool{},
		seen: map[*model.Def]bool{}, naming: map[*model.Def][]string{}, passed: map[*model.Def]bool{},
	}
	c.message = c.codec.NewMessage()
	earlier := m.last.Load()
	for _, v := range p.Versions {
		for _, packet := range v.Packets {
			if packet.Example.Value != "" {
				c.example(packet, earlier)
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
	if len(c.problems) == 0 {
		m.last.Store(&soundExamples{c.naming, p.Registries, p.Legends})
	}
	return c.problems
}

func (c *valueChecker) example(packet *model.Packet, earlier *soundExamples) {
	def := packet.Def
	named, tried := c.naming[def]
	if !tried && earlier.vouchesFor(packet) {
		c.naming[def], c.passed[def] = earlier.naming[def], true
	}
	// A layout stays the same while the packets that it can nest, and the entries
	// that it can name, change.
	variesByVersion := len(named) > 0 || strings.Contains(def.Example.Value, `"packet"`)
	if c.passed[def] || tried && !variesByVersion {
		return
	}
	registries, err := sample.SetDeclared(c.message, packet)
	c.note(packet.Version, "example", def.Example, err)
	named = append(named, registries...)
	slices.Sort(named)
	c.naming[def] = slices.Compact(named)
}

// vouchesFor reports whether a packet's example is among the sound ones, which may be nil.
// A layout that outlives an edit has the same versions as before, and nests no packet.
func (s *soundExamples) vouchesFor(packet *model.Packet) bool {
	if s == nil {
		return false
	}
	v := packet.Version
	named, wasChecked := s.naming[packet.Def]
	hasChanged := func(name string) bool { return s.registries.Find(name) != v.Registries.Find(name) }
	return wasChecked && !slices.ContainsFunc(named, hasChanged) && slices.Equal(s.legends.All(), v.Legends.All())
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

// dropUnfitExamples is for variants that are not yet in use. An example is written for
// the newest game, and where it does not fit an older one, the page makes one up.
func dropUnfitExamples(variants []*model.Protocol) {
	message := codec.New(deflate.Standard{}).NewMessage()
	for _, variant := range variants {
		for _, v := range variant.Versions {
			for _, packet := range v.Packets {
				if packet.Example.Value == "" {
					continue
				}
				if _, err := sample.SetDeclared(message, packet); err != nil {
					packet.Example = model.Text{}
				}
			}
		}
	}
}
