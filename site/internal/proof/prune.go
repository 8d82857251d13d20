package proof

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
)

// A place is a packet ("play/serverbound/use-item"), a type ("Slot"), or a
// field or member of one, after a dot ("Particle.Dust.scale").
type placeSet map[string]bool

// negative is the facet of an integer field that keeps only its negative values from being tried.
const negative = ":negative"

// pruner copies a layout so that generated values keep clear of some places.
// One known difference then does not derail the samples that test its
// neighbours. Whatever the copy encodes is valid for the original.
type pruner struct {
	avoid  placeSet
	seek   string // if set, enums keep only the members that lead to this place, where any do
	copies map[*model.Def]*prunedDef
}

type prunedDef struct {
	def   model.Def
	clear bool // no value of it reaches an avoided place
}

func prune(packet *model.Packet, avoid placeSet, seek string) *model.Packet {
	p := pruner{avoid, seek, map[*model.Def]*prunedDef{}}
	pruned := *packet
	pruned.Def, _ = p.def(packet.Def, packet.History.Path())
	// The codec finds a packet by its ID in its version.
	pruned.Version = &model.Version{Milestone: model.Milestone{Number: packet.Version.Number}, Packets: []*model.Packet{&pruned}}
	return &pruned
}

func (p pruner) def(def *model.Def, place string) (pruned *model.Def, isClear bool) {
	if c := p.copies[def]; c != nil {
		return &c.def, c.clear
	}
	c := &prunedDef{def: *def, clear: true}
	p.copies[def] = c
	switch def.Form {
	case model.Struct:
		c.def.Items, isClear = p.items(def.Items, place)
	case model.Alias:
		c.def.Base, isClear = p.typ(def.Base)
	case model.Enum, model.Flags:
		members := p.members(def.Members, place)
		isClear = len(members) > 0
		if isClear {
			c.def.Members = members
		}
	case model.Bits:
		isClear = true
	}
	c.clear = isClear && !p.avoid[place]
	return &c.def, c.clear
}

func (p pruner) members(members []*model.Member, owner string) []*model.Member {
	var kept, leading []*model.Member
	for _, member := range members {
		place, pruned := owner+"."+member.Key, *member
		body, isClear := p.items(member.Body, place)
		if isClear && !p.avoid[place] {
			pruned.Body = body
			kept = append(kept, &pruned)
			if p.leads(member, place) {
				leading = append(leading, &pruned)
			}
		}
	}
	if len(leading) > 0 {
		return leading
	}
	return kept
}

func (p pruner) leads(member *model.Member, place string) bool {
	if p.seek == "" {
		return false
	}
	w := placeWalk{p.avoid, placeSet{place: true}, map[*model.Def]bool{}}
	w.items(member.Body, place)
	return w.found[p.seek]
}

func (p pruner) items(items []model.Item, owner string) (pruned []model.Item, allClear bool) {
	pruned, allClear = slices.Clone(items), true
	for i, item := range items {
		if item.Branch != nil {
			// Values that do not take the branch are still clear.
			branch := *item.Branch
			branch.Then, _ = p.items(branch.Then, owner)
			branch.Else, _ = p.items(branch.Else, owner)
			pruned[i].Branch = &branch
			continue
		}
		field := *item.Field
		var isClear bool
		place := owner + "." + field.Key
		field.Type, isClear = p.typ(field.Type)
		if p.avoid[place] || p.avoid[place+negative] {
			field.Type, isClear = harmless(field.Type)
		}
		pruned[i].Field, allClear = &field, allClear && isClear
	}
	return pruned, allClear
}

func (p pruner) typ(t *model.Type) (*model.Type, bool) {
	pruned, isClear := *t, true
	if t.Def != nil {
		pruned.Def, isClear = p.def(t.Def, t.Def.Key)
	} else if t.Elem != nil {
		pruned.Elem, isClear = p.typ(t.Elem)
	}
	if !isClear {
		return harmless(&pruned)
	}
	return &pruned, true
}

// harmless narrows a type to values on which most misreadings stay in step: a
// small integer, an empty array, an absent option.
func harmless(t *model.Type) (narrowed *model.Type, ok bool) {
	upTo := func(integer *model.Type, limit int64) (*model.Type, bool) {
		limited := *integer.Underlying()
		limited.Limited, limited.Max = true, min(limit, integer.Largest())
		return &limited, true
	}
	switch u := t.Underlying(); {
	case u.Constant != nil:
	case u.Kind == model.KindInteger && !u.Number.Packed:
		return upTo(u, 127)
	case u.Kind == model.KindOptional && u.Trailing:
		return &model.Type{Kind: model.KindBytes, Count: &model.Count{Ending: model.Fixed}}, true
	case u.Kind == model.KindOptional:
		return upTo(builtin.Named("UInt8").Type, 0)
	case u.Kind == model.KindList && u.Count.Prefix != nil:
		return upTo(u.Count.Prefix, 0)
	}
	return t, false
}

// placesOf lists the places that a packet can reach without passing a listed
// one. The listed ones that it meets are included.
func placesOf(packet *model.Packet, listed placeSet) placeSet {
	w := placeWalk{listed, placeSet{}, map[*model.Def]bool{}}
	w.def(packet.Def, packet.History.Path())
	return w.found
}

type placeWalk struct {
	listed, found placeSet
	seen          map[*model.Def]bool
}

func (w placeWalk) enter(place string) bool {
	w.found[place] = true
	return !w.listed[place]
}

func (w placeWalk) def(def *model.Def, place string) {
	if w.seen[def] || !w.enter(place) {
		return
	}
	w.seen[def] = true
	w.items(def.Items, place)
	switch def.Form {
	case model.Struct, model.Bits: // they are their items
	case model.Alias:
		w.typ(def.Base)
	case model.Enum:
		for _, member := range def.Members {
			// Members without bodies all take the same path through the bytes.
			if name := place + "." + member.Key; (def.HasBodies() || w.listed[name]) && w.enter(name) {
				w.items(member.Body, name)
			}
		}
	case model.Flags:
		for _, member := range def.Members {
			if name := place + "." + member.Key; w.listed[name] {
				w.enter(name)
			}
		}
	}
}

func (w placeWalk) items(items []model.Item, owner string) {
	for field := range model.Fields(items) {
		if w.enter(owner + "." + field.Key) {
			w.typ(field.Type)
		}
	}
}

func (w placeWalk) typ(t *model.Type) {
	switch {
	case t.Kind == model.KindTag:
		w.enter(t.Def.Key)
	case t.Def != nil:
		w.def(t.Def, t.Def.Key)
	case t.Elem != nil:
		w.typ(t.Elem)
	}
}
