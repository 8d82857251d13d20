package resolve

import (
	"cmp"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// inForce yields the lines of a block that hold in a version, looking through
// version blocks.
func (r *resolver) inForce(lines []*line, v int, yield func(*line)) {
	if len(lines) == 0 || !r.spend(lines[0].place(), len(lines)) {
		return
	}
	for _, l := range lines {
		switch {
		case !l.has(v) || l.removes():
		case l.Kind == syntax.Versions && !l.invalid:
			r.inForce(l.body, v, yield)
		case r.build(l.place(), l.parts()):
			l.markChecked()
			yield(l)
		}
	}
}

type memberValue struct {
	number int64
	text   string
}

func (a memberValue) compare(b memberValue) int {
	return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.text, b.text))
}

// memberTag is what no two members may share.
type memberTag struct {
	memberValue
	catchAll bool
}

// members names and numbers the members of an enum or of flags.
func (r *resolver) members(info *defInfo) {
	size := len(info.line.body)
	names, values := make(map[string]*line, size), make(map[memberTag]*line, size)
	info.Members, info.memberLines = make([]*model.Member, 0, size), make([]*line, 0, size)
	next, sure := int64(0), true
	areMasks := info.Form == model.Flags && classOf(info.Base) != bitSetClass
	if areMasks {
		next = 1
	}
	r.inForce(info.line.body, info.version, func(l *line) {
		sure = sure && !l.invalid
		m := &model.Member{Naming: l.slot.naming(info.version), Doc: l.doc, Declared: l.origin, Value: next}
		if !l.Broken {
			r.memberValue(info, l, m)
		}
		switch {
		case m.CatchAll:
		case areMasks:
			next = cmp.Or(m.Value<<1, 1)
		default:
			next = m.Value + 1
		}
		value, version := memberTag{memberValue{m.Value, m.String}, m.CatchAll}, r.key(info.version)
		if other := names[m.Name]; other != nil && !l.invalid && !other.invalid {
			r.errorf(l.namePlace(), "member %s is in force twice in version %s; the other is at %v", m.Name, version, other.place())
		} else if other := values[value]; other != nil && sure {
			r.errorf(l.namePlace(), "members %s and %s have the same value in version %s", other.Name.Text, l.Name.Text, version)
		}
		names[m.Name], values[value] = l, l
		if l.unknownLine(info.version) != nil {
			r.setAside(info, l, m)
			return
		}
		info.Members, info.memberLines = append(info.Members, m), append(info.memberLines, l)
	})
}

func (r *resolver) memberValue(info *defInfo, l *line, m *model.Member) {
	if info.Form == model.Flags && (l.Expr != nil || len(l.body) > 0) {
		r.errorf(l.namePlace(), "flag %s cannot have a body", m.Key).suggest("put its fields under a condition: @ flags & " + m.Key + ":")
	}
	if l.Tag.Is("else") {
		m.Value, m.CatchAll = 0, true
		if info.Form == model.Flags {
			r.errorf(l.namePlace(), "flags cannot have a catch-all").suggest("remove it: bits without a name are kept as a number")
		}
		return
	}
	if classOf(info.Base) == stringClass {
		m.Value, m.String = 0, m.Key
		if l.Tag != nil && l.Tag.Kind == syntax.String {
			m.String = l.Tag.Text
			if !holds(info.Base.Underlying(), &model.Expr{Op: model.OpString, Text: m.String}) {
				r.flawf(l.namePlace(), "the tag of %s does not fit in %v", m.Key, info.Base)
			}
		} else if !l.invalid {
			r.errorf(l.namePlace(), "member %s needs a string for its tag", m.Key).suggest(`write {"text"} ` + m.Key)
		}
		return
	}
	if l.Tag != nil && l.Tag.Kind == syntax.Number {
		m.Value = l.Tag.Int
	}
	width, signed := integerWidth(info.Base)
	const misfit = "the value of %s, %d, does not fit in %v"
	switch base := info.Base.Underlying(); {
	case base.Kind == model.KindBitSet:
		if m.Value < 0 || m.Value >= model.MaxBits {
			r.errorf(l.namePlace(), misfit, m.Key, m.Value, info.Base).suggest("its members are positions from 0 to 1023, not masks")
		}
	case !fits(m.Value, width, signed && info.Form == model.Enum):
		r.errorf(l.namePlace(), misfit, m.Key, m.Value, info.Base)
	case base.Limited && (m.Value < 0 || m.Value > base.Max):
		r.flawf(l.namePlace(), misfit, m.Key, m.Value, info.Base)
	}
}

func (r *resolver) memberBody(info *defInfo, l *line) []model.Item {
	if l.Broken || len(l.body) == 0 && (l.Expr == nil || l.Expr.Is("None")) {
		return nil
	}
	s := r.newScope(info)
	if l.Expr == nil {
		return s.items(l.body)
	}
	value := &model.Field{Naming: model.Naming{Key: "value", Name: "value"}, Declared: l.origin, Type: s.typ(l.Expr)}
	return []model.Item{{Field: value}}
}

// everHasMember reports whether any version of an enum declares a member.
func (info *defInfo) everHasMember(name string) (found bool) {
	for _, l := range info.decl.lines {
		syntax.Walk(l.Body, func(n *syntax.Node) { found = found || n.Kind == syntax.Member && n.Name.Text == name })
	}
	return found
}

func (info *defInfo) member(key string) *model.Member {
	if i := slices.IndexFunc(info.Members, func(m *model.Member) bool { return m.Key == key }); i >= 0 {
		return info.Members[i]
	}
	return nil
}

func (info *defInfo) memberKeys() (keys []string) {
	for _, m := range info.Members {
		keys = append(keys, m.Key)
	}
	return keys
}
