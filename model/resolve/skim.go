package resolve

import (
	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// Packets is a quicker Protocol for reading and writing the packets of the one
// version that a text selects, if any. Other versions stay empty, and most mistakes
// in what only they need go unseen.
func Packets(in Input, version string) (*model.Protocol, []source.Diagnostic) {
	p, _, mistakes := PacketsOnDemand(in, version)
	return p, mistakes
}

// PacketsOnDemand is Packets with a function that fills in a further version. That
// changes the protocol, which nothing may read meanwhile. It reports no mistakes, and
// so is for definitions that are known to have none.
func PacketsOnDemand(in Input, version string) (_ *model.Protocol, fill func(*model.Version), _ []source.Diagnostic) {
	uncached := in
	uncached.Cache = nil // it is for whole trees
	r := parse(uncached, syntax.Skim)
	if r.manifest.lenderName() != "" { // which games differ is known only of the whole
		p, mistakes := Protocol(in)
		return p, func(*model.Version) {}, mistakes
	}
	r.skimmed = true
	p, mistakes := r.ifUsable(r.run(in.Dir, func(r *resolver) {
		r.postponeRegistries()
		r.postponeLegends()
		if v, err := r.protocol.FindVersion(version); err == nil {
			r.publishAlone(v)
		}
	}))
	return p, r.publishAlone, mistakes
}

// publishAlone gives a version its packets, unless it has them.
func (r *resolver) publishAlone(v *model.Version) {
	if len(v.Packets) > 0 {
		return
	}
	r.made, r.filled = nil, 0 // no Def is shared with an earlier version
	r.publishPackets(v)
	r.fillAll()
	r.checkShapes()
	r.checkNesting(v)
}
