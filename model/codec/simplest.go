package codec

import "mcpdoc/model"

// simplest chooses a member for each enum, so that a value made of those
// members alone ends, holds no packet, and is small enough to make up. The
// choices depend on each other, so one packet must keep to one set of them.
type simplest struct {
	choices map[*model.Def]*choice
	round   int
	settled int
}

// choice is the simplest value of a declared type.
type choice struct {
	size   int64 // in values; tooBig until one is found
	member *model.Member
	round  int  // in which it was last looked for
	open   bool // the search is inside it
}

const (
	small  = 256
	tooBig = maxMadeUp
)

// member returns the first member that is small, or else the smallest, or nil.
func (s *simplest) member(enum *model.Def) *model.Member { return s.settle(enum).member }

// ends reports whether a packet has a simplest value.
func (s *simplest) ends(packet *model.Def) bool { return s.settle(packet).size < tooBig }

// settle searches in rounds. Take two enums that hold each other, where only A
// has a member that ends: a search from A meets B first, and gives B up because
// A has no choice yet. The next round knows A's choice, and finds one for B.
func (s *simplest) settle(def *model.Def) *choice {
	if s.choices == nil {
		s.choices = map[*model.Def]*choice{}
	}
	for {
		before := s.settled
		s.round++
		if c := s.choose(def); c.size < tooBig || s.settled == before {
			return c
		}
	}
}

func (s *simplest) choose(def *model.Def) *choice {
	c := s.choices[def]
	if c == nil {
		c = &choice{size: tooBig}
		s.choices[def] = c
	}
	if c.size < tooBig || c.round == s.round {
		return c
	}
	c.round, c.open = s.round, true
	size := int64(tooBig)
	if len(def.Members) == 0 {
		size = 1 + s.sizeOf(def.Items)
	}
	for i := 0; i < len(def.Members) && size > small; i++ {
		if own := 1 + s.sizeOf(def.Members[i].Body); own < size {
			size, c.member = own, def.Members[i]
		}
	}
	c.open = false
	if size < tooBig {
		c.size = size
		s.settled++
	}
	return c
}

func (s *simplest) sizeOf(items []model.Item) (size int64) {
	for field := range model.Fields(items) {
		t, copies := field.Type.Underlying(), int64(1)
		for t.Kind == model.KindSized || t.Kind == model.KindList {
			if t.Kind == model.KindList {
				fewest, _ := t.Count.Range()
				if fewest == 0 {
					break
				}
				copies = min(copies*min(fewest, tooBig), tooBig)
			}
			t = t.Elem.Underlying()
		}
		each := int64(1)
		// Only these can hold the enum again.
		//exhaustive:ignore
		switch t.Kind {
		case model.KindPacket:
			each = tooBig
		case model.KindNamed, model.KindBody:
			// A struct that is met inside itself stands under a condition, which can end it.
			if c := s.choose(t.Def); !c.open || t.Def.Form == model.Enum {
				each = c.size
			}
		}
		size = min(size+copies*each, tooBig)
	}
	return size
}
