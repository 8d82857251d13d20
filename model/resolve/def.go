package resolve

import (
	"cmp"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

type defKey struct {
	decl *declaration
	era  int
	args string
}

// defInfo is a Def, with what the resolver knows of it besides.
type defInfo struct {
	*model.Def
	key     defKey
	decl    *declaration
	line    *line
	version int // one of the versions of its era
	depth   int // of generic instances within instances
	invalid bool
	started bool // its body is resolved, or being resolved

	memberLines []*line
	unknownLine *line // the "!unknown" of one of Unknown
	links       map[*model.Branch]link
	uses        []*defInfo // those of Def.Uses
	filedIn     period     // the versions under which it was last filed
	shape
	scaffolding
}

// scaffolding is needed only by the load that makes a Def, and leads back to that load.
type scaffolding struct {
	scopes []*scope
	built  []builtUse
	used   map[*defInfo]bool
}

// def returns a declaration as it is in a version, or nil if it is not there.
// Only its header is resolved at once; the body waits for fill, so that types
// may use each other.
func (r *resolver) def(d *declaration, v int, args []*model.Type, depth int) *defInfo {
	key := defKey{decl: d, era: v}
	if !r.skimmed {
		key.era = d.breaks.floor(v)
	}
	if d.recent != nil && d.recent.key == key && len(args) == 0 {
		return d.recent
	}
	for _, arg := range args {
		r.addArgument(&key, arg)
	}
	affordable := r.build(d.lines[0].namePlace(), len(key.args)/bytesPerPart)
	if info, known := r.defs[key]; known {
		d.recent = info
		return info
	}
	if d.bodyWaits {
		r.settleBody(d)
	}
	l := d.at(v)
	if l == nil {
		return nil
	}
	affordable = affordable && r.build(l.namePlace(), partsOfDef+l.parts())
	info := &defInfo{key: key, decl: d, line: l, version: v, depth: depth, invalid: l.Broken || !affordable}
	info.Def = &model.Def{
		Naming: d.naming(v), Doc: l.doc, Aliases: l.aliases(v), Example: l.attr("example", v),
		Source: d.source, Declared: l.file.Source.Origin(l.Span.Start), History: d.typ, TypeArgs: args,
	}
	r.defs[key], r.infos[info.Def], r.made = info, info, append(r.made, info)
	l.markChecked()
	info.Title = info.Name
	if d.isPacket() {
		info.Title = model.Title(info.Name)
	}
	info.Title = cmp.Or(strings.Join(strings.Fields(l.attr("title", v).Value), " "), info.Title)

	r.nesting++
	if r.nesting > 4*syntax.MaxDepth {
		r.tooDeep(info)
	} else if d.typ != nil && !info.invalid {
		r.header(info)
	}
	r.nesting--
	return info
}

// addArgument makes a key stand for the instance with a type argument. Its spelling
// is not enough. That leaves out IDs and readings, names members and not their values,
// and gives a renamed type its old name, which another may have taken since.
func (r *resolver) addArgument(key *defKey, arg *model.Type) {
	key.args += arg.String() + ";"
	arg.Walk(func(t *model.Type) bool {
		key.args += t.Of.String() + ","
		for _, value := range t.Arguments() {
			if value.Expr != nil {
				r.digest.expr(value.Expr)
				key.args += strconv.FormatUint(r.digest.sum(), 36)
			}
		}
		if t.Reading != nil && t.Reading.As != nil {
			r.addArgument(key, t.Reading.As)
		}
		if t.Def != nil {
			key.args += t.Def.Key + ","
			key.era = max(key.era, r.infos[t.Def].key.era)
		} else if t.Kind == model.KindTypeParam || t == invalidType {
			key.args += "?"
		}
		return t.Kind != model.KindNamed
	})
}

// tooDeep blames only the first type, as all those in its chain would follow.
func (r *resolver) tooDeep(info *defInfo) {
	if !r.wentTooDeep {
		r.errorf(info.line.namePlace(), "type %s nests deeper than the limit of %d", info.Key, syntax.MaxDepth)
	}
	info.invalid, r.wentTooDeep = true, true
}

func (r *resolver) header(info *defInfo) {
	e, s := info.line.Expr, r.newScope(info)
	s.parameters()
	if info.invalid {
		return
	}
	switch e.Text {
	case "Struct":
		return
	case "Enum":
		info.Form = model.Enum
	case "Flags":
		info.Form = model.Flags
	case "Bits":
		info.Form = model.Bits
	default:
		r.aliasHeader(info, s)
		return
	}
	info.Base = invalidType
	if len(e.Args) != 1 {
		r.errorf(s.at(e), "%s takes one type", e.Text).suggest("write " + e.Text + "[VInt], or another integer type")
		info.invalid = true
		return
	}
	s.packed = info.Form != model.Bits
	base := s.typ(e.Args[0])
	switch class := classOf(base); {
	case base.Underlying() == invalidType:
		info.invalid = true
	case class == anyClass:
		r.errorf(s.at(e.Args[0]), "%s cannot be made of a type parameter", e.Text).
			suggest("name its usual type here, and write Tag[" + info.Key + ", T] where it has another")
		info.invalid = true
	case !canBeBase(base, info.Form):
		r.errorf(s.at(e.Args[0]), "%s cannot be made of %v", e.Text, base).suggest("use an integer type")
		info.invalid = true
	default:
		info.Base = base
		if info.Form != model.Bits {
			r.members(info)
		}
	}
}

func (r *resolver) aliasHeader(info *defInfo, s *scope) {
	info.Form, info.Base = model.Alias, invalidType
	s.packed = true
	base := s.typ(info.line.Expr)
	length := 0
	for t := base; t.Kind == model.KindNamed && t.Def.Form == model.Alias; t = t.Def.Base {
		if t.Def == info.Def {
			r.errorf(info.line.namePlace(), "type %s always contains itself", info.Key)
			info.invalid = true
			return
		}
		length++
		if length >= syntax.MaxDepth {
			r.tooDeep(info)
			return
		}
	}
	info.Base = base
}

// fill resolves the body of a Def.
func (r *resolver) fill(info *defInfo) {
	if info.started || info.invalid && !info.decl.isPacket() {
		return
	}
	info.started = true
	switch info.Form {
	case model.Struct, model.Bits:
		s := r.newScope(info)
		for _, param := range info.Params {
			s.index(param.Key, &visibleField{Field: param, at: s.at(info.line.Expr)})
		}
		s.packed = info.Form == model.Bits
		before := r.errorCount
		info.Items = s.items(info.line.body)
		info.Effects = r.effects(info, r.errorCount > before)
		if s.packed {
			s.checkBits()
		}
	case model.Enum:
		for i, m := range info.Members {
			m.Body = r.memberBody(info, info.memberLines[i])
		}
		r.checkUnknownMembers(info)
	case model.Flags, model.Alias: // they have no fields
	}
	resolveWaiting(info)
}

func (r *resolver) fillAll() {
	for ; r.filled < len(r.made); r.filled++ {
		r.fill(r.made[r.filled])
	}
}
