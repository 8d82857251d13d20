package render

import (
	"slices"

	"mcpdoc/model"
)

// users is what contains a type in one version.
type users struct {
	types    []*model.Def    // that name it themselves
	packets  []*model.Packet // that name it themselves
	indirect []*model.Packet // that reach it only through other types
}

func (s *Site) usersOf(v *model.Version, h *model.TypeHistory) *users {
	all := s.users.get(v, func() map[*model.TypeHistory]*users {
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
			for _, h := range s.typesWithin(packet.Def) {
				if u := of(h); slices.ContainsFunc(packet.Uses, func(d *model.Def) bool { return d.History == h }) {
					u.packets = append(u.packets, packet)
				} else {
					u.indirect = append(u.indirect, packet)
				}
			}
		}
		return all
	})
	return all[h]
}

// typesWithin lists the types that a layout contains at any depth, each once.
func (s *Site) typesWithin(root *model.Def) []*model.TypeHistory {
	if len(root.Uses) == 0 {
		return nil
	}
	return s.reached.get(root, func() (types []*model.TypeHistory) {
		visited, listed := map[*model.Def]bool{}, map[*model.TypeHistory]bool{}
		for queue := slices.Clone(root.Uses); len(queue) > 0; queue = queue[1:] {
			def := queue[0]
			if visited[def] {
				continue
			}
			visited[def] = true
			queue = append(queue, def.Uses...)
			if !listed[def.History] {
				listed[def.History] = true
				types = append(types, def.History)
			}
		}
		return types
	})
}
