package diff

import (
	"slices"
	"sync"

	"mcpdoc/model"
)

// A layout cannot show that a duration is now in ticks. An author's note can, so
// a note counts as a change: to its own packet or type, and to all that use that type.

// NotesBetween selects the notes on the steps between two versions, in either
// order. A nil from stands before the first.
func NotesBetween(notes []model.Note, from, to *model.Version) []model.Note {
	start := -1
	if from != nil {
		start = from.Index
	}
	after := func(index int) int {
		i, _ := slices.BinarySearchFunc(notes, index+1, func(n model.Note, index int) int { return n.Version.Index - index })
		return i
	}
	return notes[after(min(start, to.Index)):after(max(start, to.Index))]
}

// withNotes adds the notes between two versions to an entry whose layouts have been compared.
func (d *Differ) withNotes(e Entry, own []model.Note, from, to *model.Version) Entry {
	e.Notes = NotesBetween(own, from, to)
	if e.From == nil || e.To == nil {
		return e
	}
	for _, h := range d.NotedTypes(e.To, to) {
		if len(NotesBetween(h.Notes, from, to)) > 0 && slices.Contains(d.NotedTypes(e.From, from), h) {
			e.NotedTypes = append(e.NotedTypes, h)
		}
	}
	switch {
	case e.Status != Same && e.Status != NewID:
	case len(e.Notes) > 0:
		e.Status = Noted
	case len(e.NotedTypes) > 0:
		e.Status = ThroughType
	}
	return e
}

// NotedTypes lists the other types that a layout of a version uses, at any
// depth, and that have a note in any version.
func (d *Differ) NotedTypes(def *model.Def, v *model.Version) []*model.TypeHistory {
	find, known := d.noted.Load(v)
	if !known {
		find, _ = d.noted.LoadOrStore(v, sync.OnceValue(func() notedTypes { return findNotedTypes(v) }))
	}
	return find.(func() notedTypes)()[def]
}

type notedTypes map[*model.Def][]*model.TypeHistory

// findNotedTypes works upwards from the few types that have notes, as walking
// down from every layout would cover the same ground many times.
func findNotedTypes(v *model.Version) notedTypes {
	if !slices.ContainsFunc(v.Types, func(def *model.Def) bool { return len(def.History.Notes) > 0 }) {
		return nil
	}
	users, layouts := usersIn(v)
	found := notedTypes{}
	for _, typ := range v.Types {
		h := typ.History
		if len(h.Notes) == 0 {
			continue
		}
		for queue := layouts[h]; len(queue) > 0; queue = queue[1:] {
			for _, user := range users[queue[0]] {
				if list := found[user]; user.History != h && (len(list) == 0 || list[len(list)-1] != h) {
					found[user], queue = append(list, h), append(queue, user)
				}
			}
		}
	}
	return found
}

// usersIn returns the layouts that name each layout, and the layouts of each
// type that anything names. A generic type has one for each set of arguments.
func usersIn(v *model.Version) (users map[*model.Def][]*model.Def, layouts map[*model.TypeHistory][]*model.Def) {
	users, layouts = map[*model.Def][]*model.Def{}, map[*model.TypeHistory][]*model.Def{}
	queue := slices.Clone(v.Types)
	for _, packet := range v.Packets {
		queue = append(queue, packet.Def)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, used := range queue[0].Uses {
			if users[used] == nil {
				layouts[used.History] = append(layouts[used.History], used)
				if used != used.History.In[v.Index] {
					queue = append(queue, used)
				}
			}
			users[used] = append(users[used], queue[0])
		}
	}
	return users, layouts
}
