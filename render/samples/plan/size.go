package plan

import "mcpdoc/model"

// Roughly how many lines of code each part of a definition takes.
const (
	linesOfRecord   = 8
	linesOfField    = 4
	linesOfMember   = 2
	linesOfConstant = 1
)

// HasMoreLines estimates whether the types of a packet take more than so many
// lines of code. It is far quicker than making the plan.
func HasMoreLines(packet *model.Packet, limit int) bool {
	s := sizer{version: packet.Version, left: limit, seen: map[*model.Def]bool{}}
	model.Walk(packet.Def, s.visit)
	return s.left < 0
}

type sizer struct {
	version *model.Version
	left    int
	seen    map[*model.Def]bool
}

func (s *sizer) visit(t *model.Type) (enter bool) {
	switch {
	case s.left < 0:
		return false
	case t.Kind == model.KindPacket:
		for _, packet := range s.version.PacketsOf(t.State, t.To) {
			if s.add(packet.Def) {
				model.Walk(packet.Def, s.visit)
			}
		}
	case t.Kind == model.KindTag:
		return !t.Def.HasBodies()
	case t.Kind == model.KindNamed:
		return s.add(t.Def)
	}
	return true
}

// add counts a declaration, and reports whether it is new.
func (s *sizer) add(def *model.Def) bool {
	if s.seen[def] {
		return false
	}
	s.seen[def] = true
	s.addRecord(def.Items)
	if !def.HasBodies() {
		s.left -= linesOfConstant * len(def.Members)
		return true
	}
	for _, member := range def.Members {
		s.left -= linesOfMember
		s.addRecord(member.Body)
	}
	return true
}

func (s *sizer) addRecord(items []model.Item) {
	if len(items) > 0 {
		s.left -= linesOfRecord
	}
	for range model.Fields(items) {
		s.left -= linesOfField
	}
}
