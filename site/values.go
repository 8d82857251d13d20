package site

import (
	"slices"
	"sync"
	"unicode/utf8"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/source"
)

// checkValues finds the examples and defaults that do not encode, in every
// version in which they are in force. The protocol may be nil.
func checkValues(p *model.Protocol, memory *exampleMemory) []source.Diagnostic {
	if p == nil {
		return nil
	}
	var inDefaults []source.Diagnostic
	var group sync.WaitGroup
	group.Go(func() { inDefaults = checkDefaults(p) })
	inExamples := checkExamples(p, memory)
	group.Wait()
	return slices.Concat(inExamples, inDefaults)
}

// valueFaults reports each fault once, for the first version that has it.
type valueFaults struct {
	reported map[valueFault]bool
	problems []source.Diagnostic
}

type valueFault struct {
	at     model.Origin
	reason string
}

func (f *valueFaults) note(v *model.Version, what string, json model.Text, err error) {
	if err == nil || f.reported[valueFault{json.At, err.Error()}] {
		return
	}
	if f.reported == nil {
		f.reported = map[valueFault]bool{}
	}
	f.reported[valueFault{json.At, err.Error()}] = true
	f.problems = append(f.problems, source.ErrorAt(json.At, utf8.RuneCountInString(json.Value),
		"the %s does not encode in version %s: %v", what, v.Key(), err))
}

// defaultChecker tries each layout's defaults in the first version that can judge them.
type defaultChecker struct {
	valueFaults
	codec *codec.Codec
	seen  map[*model.Def]bool
	// postponed has the layouts with a default that the version in hand cannot judge.
	postponed []*model.Def
}

func checkDefaults(p *model.Protocol) []source.Diagnostic {
	const usualLayouts = 4 // of a packet or a type
	c := &defaultChecker{codec: codec.New(deflate.Standard{}), seen: make(map[*model.Def]bool, usualLayouts*(len(p.Packets)+len(p.Types)))}
	for _, v := range p.Versions {
		// Most layouts are those of the version before, which is quicker to tell than to look up.
		before, afresh := max(0, v.Index-1), v.Index == 0 || len(c.postponed) > 0
		for _, def := range c.postponed {
			delete(c.seen, def)
		}
		c.postponed = nil
		for _, packet := range v.Packets {
			if earlier := packet.History.In[before]; afresh || earlier == nil || earlier.Def != packet.Def {
				c.layout(v, packet.Def)
			}
		}
		for _, def := range v.Types {
			if afresh || def.History.In[before] != def {
				c.layout(v, def)
			}
		}
	}
	return c.problems
}

func (c *defaultChecker) layout(v *model.Version, def *model.Def) {
	if c.seen[def] || len(def.TypeParams) > len(def.TypeArgs) { // a template has no values
		return
	}
	c.seen[def] = true
	if def.HasDefaults {
		c.fields(v, def, def.Items)
		for _, member := range def.Members {
			c.fields(v, def, member.Body)
		}
	}
	for _, used := range def.Uses {
		c.layout(v, used)
	}
}

func (c *defaultChecker) fields(v *model.Version, def *model.Def, items []model.Item) {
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
