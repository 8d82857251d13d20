package reference

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/render/memo"
)

// usage finds what contains each type.
type usage struct {
	users   memo.Map[*model.Version, map[*model.TypeHistory]*users]
	reached memo.Map[*model.Def, reach]
}

// users is what contains a type in one version.
type users struct {
	types    []*model.Def    // that name it themselves
	packets  []*model.Packet // that name it themselves
	indirect []*model.Packet // that reach it only through other types
}

func (s *usage) usersOf(v *model.Version, h *model.TypeHistory) *users {
	all := s.users.Get(v, func() map[*model.TypeHistory]*users {
		all := make(map[*model.TypeHistory]*users, len(v.Types))
		of := func(h *model.TypeHistory) *users {
			if all[h] == nil {
				all[h] = new(users)
			}
			return all[h]
		}
		for _, def := range v.Types {
			for _, used := range def.Uses {
				// Two instances of a generic struct are one type here.
				if u := of(used.History); used.History != def.History && (len(u.types) == 0 || u.types[len(u.types)-1] != def) {
					u.types = append(u.types, def)
				}
			}
		}
		for _, packet := range v.Packets {
			within := s.typesWithin(packet.Def)
			for _, h := range within.named {
				of(h).packets = append(of(h).packets, packet)
			}
			for _, h := range within.deeper {
				of(h).indirect = append(of(h).indirect, packet)
			}
		}
		return all
	})
	return all[h]
}

// reach is the types that a layout contains, each once.
type reach struct {
	named  []*model.TypeHistory // by the layout itself
	deeper []*model.TypeHistory // only by other types
}

func (s *usage) typesWithin(root *model.Def) reach {
	if len(root.Uses) == 0 {
		return reach{}
	}
	return s.reached.Get(root, func() (r reach) {
		visited, listed := map[*model.Def]bool{}, map[*model.TypeHistory]bool{}
		for i, queue := 0, slices.Clone(root.Uses); i < len(queue); i++ {
			def := queue[i]
			if visited[def] {
				continue
			}
			visited[def] = true
			queue = append(queue, def.Uses...)
			switch {
			case listed[def.History]:
			case i < len(root.Uses):
				r.named = append(r.named, def.History)
			default:
				r.deeper = append(r.deeper, def.History)
			}
			listed[def.History] = true
		}
		return r
	})
}
