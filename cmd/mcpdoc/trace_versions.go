package main

import (
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/site"
)

// bundledJava resolves only the versions of the bundled Java Edition that a trace
// meets. That is nearly always one, and all of them would take several times as long.
// A project's own definitions are resolved whole, so that any mistake shows at once.
type bundledJava struct {
	input     resolve.Input
	byVersion map[string]*model.Protocol
	whole     func() *model.Protocol
}

// mostResolvedAlone is the number of versions beyond which the whole is cheaper.
const mostResolvedAlone = 4

func newBundledJava() *bundledJava {
	inputs, _ := site.Bundled().Definitions(usualProtocol) // they have no mistakes
	return &bundledJava{input: inputs[0], byVersion: map[string]*model.Protocol{}, whole: sync.OnceValue(func() *model.Protocol {
		defer whileLoading.set()()
		p, _ := resolve.Protocol(inputs[0])
		return p
	})}
}

// with returns the protocol with the packets of a version.
func (b *bundledJava) with(key string) *model.Protocol {
	if p := b.byVersion[key]; p != nil {
		return p
	}
	if len(b.byVersion) >= mostResolvedAlone {
		return b.whole()
	}
	defer whileLoading.set()()
	p, _ := resolve.Packets(b.input, key)
	version, _ := p.FindVersion(key)
	b.byVersion[version.Key()] = p
	return p
}
