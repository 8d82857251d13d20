package plan

import "mcpdoc/model"

// isFollowed reports whether, in some use, other bytes may come between the end
// of a declaration and the end of the packet or of the Sized around it. A length
// in there counts those bytes too, so the record cannot work it out by itself.
func (p *planner) isFollowed(def *model.Def) bool {
	if def == nil {
		return false
	}
	if p.followed == nil {
		p.followed = map[layout]bool{}
		w := endWalker{p, map[use]bool{}}
		for _, packet := range p.roots {
			w.items(packet.Items, false)
		}
	}
	return p.followed[layoutOf(def)]
}

// endWalker differs from [model.Walk] in that it knows what comes after each type.
type endWalker struct {
	*planner
	seen map[use]bool
}

type use struct {
	def      *model.Def
	followed bool
}

func (w endWalker) items(items []model.Item, followed bool) {
	for i, item := range items {
		followed := followed || i < len(items)-1
		if item.Field != nil {
			w.typ(item.Field.Type, followed)
		} else {
			w.items(item.Branch.Then, followed)
			w.items(item.Branch.Else, followed)
		}
	}
}

func (w endWalker) typ(t *model.Type, followed bool) {
	switch {
	case t.Elem != nil:
		w.typ(t.Elem, t.Kind == model.KindList || t.Kind == model.KindOptional && followed)
	case t.Kind == model.KindNamed || t.Kind == model.KindBody:
		w.def(t.Def, followed)
	case t.Kind == model.KindPacket:
		for _, packet := range w.roots[0].Version.PacketsOf(t.State, t.To) {
			w.def(packet.Def, followed)
		}
	}
}

func (w endWalker) def(def *model.Def, followed bool) {
	if w.seen[use{def, followed}] {
		return
	}
	w.seen[use{def, followed}] = true
	if followed {
		w.followed[layoutOf(def)] = true
	}
	if def.Form == model.Alias {
		w.typ(def.Base, followed)
	}
	w.items(def.Items, followed)
	for _, member := range def.Members {
		w.items(member.Body, followed)
	}
}
