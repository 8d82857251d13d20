package site

import (
	"slices"
	"strings"
	"sync/atomic"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/source"
)

// exampleMemory spares a protocol that is being edited the examples that passed the
// last check, if nothing that they rest on has changed. It is safe for concurrent use.
type exampleMemory struct {
	last atomic.Pointer[passedExamples]
}

// passedExamples is what a check has learnt from a protocol whose examples all encode.
type passedExamples struct {
	named      map[*model.Def][]string // for each layout with an example, the registries whose entries that names
	registries model.Registries
	legends    model.Legends
}

// covers reports whether a packet's example has passed, in all its versions, and must
// pass again. The receiver may be nil. Only registries and legends need comparing: a
// layout that outlives an edit has the same versions as before, and nests no packet.
func (s *passedExamples) covers(packet *model.Packet) bool {
	if s == nil {
		return false
	}
	v := packet.Version
	named, wasChecked := s.named[packet.Def]
	hasChanged := func(name string) bool { return s.registries.Find(name) != v.Registries.Find(name) }
	return wasChecked && !slices.ContainsFunc(named, hasChanged) && slices.Equal(s.legends.All(), v.Legends.All())
}

type exampleChecker struct {
	valueFaults
	message *codec.Message
	earlier *passedExamples
	named   map[*model.Def][]string // as in passedExamples, for those met so far
	settled map[*model.Def]bool     // their examples need no check in later versions
}

func checkExamples(p *model.Protocol, memory *exampleMemory) []source.Diagnostic {
	c := &exampleChecker{
		message: codec.New(deflate.Standard{}).NewMessage(), earlier: memory.last.Load(),
		named: map[*model.Def][]string{}, settled: map[*model.Def]bool{},
	}
	for _, v := range p.Versions {
		for _, packet := range v.Packets {
			if packet.Example.Value != "" && !c.settled[packet.Def] {
				c.example(packet)
			}
		}
	}
	if len(c.problems) == 0 {
		memory.last.Store(&passedExamples{c.named, p.Registries, p.Legends})
	}
	return c.problems
}

func (c *exampleChecker) example(packet *model.Packet) {
	def := packet.Def
	if c.earlier.covers(packet) {
		c.named[def], c.settled[def] = c.earlier.named[def], true
		return
	}
	registries, err := sample.SetDeclared(c.message, packet)
	c.note(packet.Version, "example", def.Example, err)
	all := slices.Concat(c.named[def], registries)
	slices.Sort(all)
	c.named[def] = slices.Compact(all)
	// A layout stays the same while the packets that it can nest, and the entries
	// that it can name, change.
	c.settled[def] = len(registries) == 0 && !strings.Contains(def.Example.Value, `"packet"`)
}

// dropUnfitExamples changes a mod's variants, so nothing may have seen them yet. An
// example is written for the newest game. Where it does not fit an older one it is
// no mistake, and the page makes one up.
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
