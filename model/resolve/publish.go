package resolve

import (
	"cmp"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// publish resolves every packet in every version that has it, then the types
// that those use, and files them all in the protocol.
func (r *resolver) publish() {
	types := slices.DeleteFunc(slices.Clone(r.decls), (*declaration).isPacket)
	r.fileAll(types)
	r.settleVersions(types)
	r.order(types)
}

// fileAll notes in each type the versions in which it is needed.
func (r *resolver) fileAll(types []*declaration) {
	// Going through the versions in order makes a message name the first that is wrong.
	for v, version := range r.versions {
		if r.gaveUp {
			return
		}
		r.publishPackets(version)
		r.fillAll()
		for _, p := range version.Packets {
			if info := r.infos[p.Def]; !info.filedIn.has(v) {
				r.publishUses(info, info.decl.unchangedFrom(v))
			}
		}
	}
	// Of the types that no packet uses, those that nothing names go first, so
	// that they decide in which versions the others are needed.
	slices.SortStableFunc(types, func(a, b *declaration) int { return min(len(a.users), 1) - min(len(b.users), 1) })
	for _, d := range types {
		// A mistake can hide a use. To take the type for unused would be to
		// check it in versions that it was never meant for.
		named := r.unread[d.name] || slices.ContainsFunc(d.users, func(u use) bool { return u.by != d })
		if d.filed == nil && !d.typ.Prelude && !d.typ.Borrowed && (!named || r.usable()) {
			r.publishUnused(d)
		}
	}
}

// settleVersions gives each type the versions in which it is needed. A kept one is shared
// with an earlier protocol and cannot be changed, so it is noted if they differ.
func (r *resolver) settleVersions(types []*declaration) {
	for _, d := range types {
		if !d.kept {
			d.typ.In = d.filed
		} else if !slices.Equal(d.typ.In, d.filed) {
			r.wronglyKept = append(r.wronglyKept, topicOf(d.lines[0].Node))
		}
	}
}

func (r *resolver) publishPackets(version *model.Version) {
	v := version.Index
	if v > 0 {
		version.Packets = make([]*model.Packet, 0, len(r.versions[v-1].Packets))
	}
	for _, d := range r.decls {
		if !d.isPacket() || !r.spend(d.lines[0].namePlace(), 1) {
			continue
		}
		i := d.stepAt(v)
		if i < 0 {
			if len(d.steps) == 0 && claims(d.lines[0], version) {
				r.def(d, v, nil, 0) // its header is broken, but its body can still be checked
			}
			continue
		}
		info := r.def(d, v, nil, 0)
		for _, h := range d.packets {
			packet := &model.Packet{Def: info.Def, History: h, Version: version, State: h.State, To: h.To, ID: d.steps[i].id}
			r.route(packet, d.steps[i])
			r.publishPacket(packet)
		}
	}
	slices.SortFunc(version.Packets, model.ByID)
	for i := 1; i < len(version.Packets); i++ {
		if a, b := version.Packets[i-1], version.Packets[i]; model.ByID(a, b) == 0 {
			r.sharedID(r.infos[a.Def].decl, r.infos[b.Def].decl, v)
		}
	}
	r.checkSingles(version)
}

// claims reports whether a packet's header gives it an ID from a version on.
func claims(header *line, version *model.Version) bool {
	return slices.ContainsFunc(header.IDs, func(step syntax.IDStep) bool {
		return step.Version.VersionKey() == version.Key() && !step.ID.Is("None")
	})
}

func (r *resolver) publishPacket(p *model.Packet) {
	h, v := p.History, p.Version
	if h.In == nil {
		if !r.spend(r.infos[p.Def].line.namePlace(), len(r.versions)/8) {
			return
		}
		h.In = make([]*model.Packet, len(r.versions))
		r.protocol.Packets = append(r.protocol.Packets, h)
	}
	if other := h.In[v.Index]; other != nil {
		r.errorf(r.infos[p.Def].line.namePlace(), "packet %s is %v twice in version %s; the other is at %v", p.Key, p.To, v.Key(), r.infos[other.Def].line.place()).
			suggest("rename one, or end the older one with an ID of None")
		return
	}
	h.In[v.Index], v.Packets = p, append(v.Packets, p)
}

// sharedID blames the packet that took the ID last.
func (r *resolver) sharedID(a, b *declaration, v int) {
	if a.steps[a.stepAt(v)].lo < b.steps[b.stepAt(v)].lo {
		a, b = b, a
	}
	step := a.steps[a.stepAt(v)]
	r.errorf(step.at, "packets %s and %s both have ID %s in version %s; the other is at %v",
		a.name, b.name, model.Hex(int64(step.id)), r.key(v), b.lines[0].place())
}

// unchangedFrom returns the versions, from one that has a packet, in which it lives on in the same era.
func (d *declaration) unchangedFrom(v int) period {
	life := d.life[slices.IndexFunc(d.life, func(p period) bool { return p.has(v) })]
	return life.within(period{v, d.breaks.next(v)})
}

// publishUses files a Def's type, and all that it uses, under some versions of its era.
func (r *resolver) publishUses(root *defInfo, in period) {
	const usualDepth = 64 // within this, the stack needs no allocation
	pending := append(make([]*defInfo, 0, usualDepth), root)
	for len(pending) > 0 {
		info := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if in.within(info.filedIn) == in || !r.spend(info.line.namePlace(), 1+(len(info.uses)+in.hi-in.lo)/8) {
			continue
		}
		info.filedIn = in
		pending = append(pending, info.uses...)
		switch d := info.decl; {
		case d.isPacket():
		case info.TypeArgs != nil:
			pending = append(pending, r.def(d, in.lo, nil, 0))
		default:
			r.fileType(info, in)
		}
	}
}

func (r *resolver) fileType(info *defInfo, in period) {
	d := info.decl
	if d.filed == nil {
		if !r.spend(info.line.namePlace(), len(r.versions)/8) {
			return
		}
		d.filed = make([]*model.Def, len(r.versions))
	}
	for v := in.lo; v < in.hi; v++ {
		d.filed[v] = info.Def
	}
}

func (r *resolver) publishUnused(d *declaration) {
	for v := 0; v < len(r.versions) && !r.gaveUp; v++ {
		if info := r.def(d, v, nil, 0); info != nil {
			r.fillAll()
			r.publishUses(info, period{v, v + 1})
		}
	}
}

func (r *resolver) order(types []*declaration) {
	p := r.protocol
	slices.SortFunc(p.Packets, func(a, b *model.PacketHistory) int {
		return cmp.Or(a.State.Index-b.State.Index, int(a.To)-int(b.To), cmp.Compare(a.Slug, b.Slug))
	})
	for _, d := range types {
		if d.typ.In != nil {
			p.Types = append(p.Types, d.typ)
		}
	}
	slices.SortFunc(p.Types, func(a, b *model.TypeHistory) int { return cmp.Compare(a.Slug, b.Slug) })
	var inVersion []*model.Def
	for v, version := range p.Versions {
		inVersion = inVersion[:0]
		for _, h := range p.Types {
			if h.In[v] != nil {
				inVersion = append(inVersion, h.In[v])
			}
		}
		version.Types = slices.Clone(inVersion)
	}
}
