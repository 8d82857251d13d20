package protodef

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// structure is a packet or a struct that is being made.
type structure struct {
	name   string
	taken  map[string]bool
	params []param
}

// param passes in a field of an enclosing struct, which ProtoDef reaches with "../".
type param struct {
	*field
	argument string
}

// field is an earlier value that a switch or a count can name.
type field struct {
	*named
	expr string
}

// container is ProtoDef's list of fields, while it is converted. The fields of an
// anonymous one go into the struct of the container around it.
type container struct {
	*converter
	parent   *container
	owner    *structure
	fields   map[string]*field
	compared bool // a later switch looks at the field that is being converted
}

func (s *container) structure(t any, d *declaration, result *named) *named {
	inner := &container{converter: s.converter, parent: s, owner: &structure{name: d.key}, fields: map[string]*field{}}
	result.spelling, result.parts = d.key, inner.fields
	d.body = inner.content("value", t)
	if len(d.body) == 0 {
		d.body = []line{{key: "None", text: "None"}}
	}
	d.text = d.key + " -> Struct:"
	if params := inner.owner.params; len(params) > 0 {
		var declared, passed []string
		for _, p := range params {
			declared, passed = append(declared, p.expr+": "+p.spelling), append(passed, p.argument)
		}
		d.text = d.key + " -> Struct[" + strings.Join(declared, ", ") + "]:"
		result.spelling += "[" + strings.Join(passed, ", ") + "]"
	}
	return result
}

// content converts a container to its fields, and anything else to one field.
func (s *container) content(name string, t any) (lines []line) {
	kind, options := s.expand(t)
	if kind != "container" {
		return s.field(name, t, s.owner.name+upperCamel(name))
	}
	for i, entry := range list(options) {
		o := object(entry)
		var more []line
		if o["anon"] == true {
			more = s.anonymous(o["type"])
		} else {
			name := s.owner.claim(text(o["name"]))
			s.compared = switchesOn(list(options)[i+1:], text(o["name"]))
			more = s.field(name, o["type"], s.owner.name+upperCamel(name))
			s.fields[text(o["name"])] = s.fields[name]
		}
		for _, l := range more {
			if last := len(lines) - 1; last >= 0 && l.body != nil && lines[last].text == l.text {
				lines[last].body = append(lines[last].body, l.body...)
			} else {
				lines = append(lines, l)
			}
		}
	}
	return lines
}

// switchesOn reports whether any switch inside some JSON looks at a field.
func switchesOn(value any, name string) bool {
	inside := slices.AppendSeq(slices.Clone(list(value)), maps.Values(object(value)))
	return object(value)["compareTo"] == name || slices.ContainsFunc(inside, func(part any) bool { return switchesOn(part, name) })
}

// openOption spells out an option's Bool, since a condition cannot see into an Optional.
func (s *container) openOption(name string, t any, hint string) []line {
	flag := s.owner.claim("has_" + name)
	body := s.field(name, t, hint)
	if f := s.fields[name]; f != nil {
		value := *f.named
		value.present, f.named = flag, &value
	}
	return []line{{key: flag, text: flag + ": Bool"}, {key: "@ " + flag, text: "@ " + flag + ":", body: body}}
}

func (s *structure) claim(theirs string) string {
	if s.taken == nil {
		s.taken = map[string]bool{}
	}
	return unique(lowerCamel(theirs), s.taken)
}

// field converts a value. A switch becomes one branch for each of its types.
func (s *container) field(name string, t any, hint string) []line {
	defer s.nest()()
	switch kind, options := s.expand(t); kind {
	case "void":
		return nil
	case "enum_size_based_on_values_len":
		s.fields[name] = s.indexWidths()
		return nil
	case "switch":
		return s.branches(object(options), func(t any, label string) []line { return s.field(name, t, hint+label) })
	case "option":
		if s.compared {
			return s.openOption(name, options, hint)
		}
	}
	converted := s.typ(t, hint)
	s.fields[name] = &field{converted, name}
	return []line{{key: name, text: name + ": " + converted.spelling}}
}

// anonymous converts a value whose fields belong to the container around it.
func (s *container) anonymous(t any) []line {
	defer s.nest()()
	switch kind, options := s.expand(t); kind {
	case "void":
		return nil
	case "container":
		inner := &container{converter: s.converter, parent: s, owner: s.owner, fields: map[string]*field{}}
		lines := inner.content("", t)
		maps.Copy(s.fields, inner.fields)
		return lines
	case "switch":
		// The branches exclude each other, so they may use the same names.
		before, after := maps.Clone(s.owner.taken), map[string]bool{}
		lines := s.branches(object(options), func(t any, _ string) []line {
			s.owner.taken = maps.Clone(before)
			for _, p := range s.owner.params {
				s.owner.claim(p.expr)
			}
			defer func() { maps.Copy(after, s.owner.taken) }()
			return s.anonymous(t)
		})
		maps.Copy(after, before)
		s.owner.taken = after
		return lines
	}
	name := s.owner.claim("data")
	lines := s.field(name, t, s.owner.name+"Data")
	for theirs := range s.fields[name].parts {
		s.fields[theirs] = s.fields[name].part(theirs)
	}
	return lines
}

func (f *field) part(theirs string) *field {
	if part := f.parts[theirs]; part != nil {
		return &field{part.named, f.expr + "." + part.expr}
	}
	if flag := f.members[theirs]; flag != "" {
		return &field{&named{spelling: "Bool"}, f.expr + " & " + flag}
	}
	refuse("%s has no part %s", f.expr, theirs)
	return nil
}

// find resolves a ProtoDef path. It takes the nearest field of the name, since
// the data is not consistent in how many "../" it writes.
func (s *container) find(path string) *field {
	if first, others, isEither := strings.Cut(path, " || "); isEither {
		return &field{&named{spelling: "Bool"}, "(" + s.find(first).expr + " or " + s.find(others).expr + ")"}
	}
	steps := strings.FieldsFunc(cmp.Or(s.edition.misspelt[path], path), func(r rune) bool { return r == '/' || r == '.' })
	for holder := s; holder != nil && len(steps) > 0; holder = holder.parent {
		found := holder.fields[steps[0]]
		if found == nil || holder == s && strings.HasPrefix(path, "../") && s.parent.sees(steps[0]) {
			continue
		}
		// A struct cannot be passed as a parameter, but flags can.
		for len(steps) > 1 && len(found.members) == 0 {
			found, steps = found.part(steps[1]), steps[1:]
		}
		found = s.passDown(found, holder, steps[0])
		if len(steps) > 1 {
			return found.part(steps[1])
		}
		return found
	}
	refuse("cannot find the field %s", path)
	return nil
}

func (s *container) sees(name string) bool {
	return s != nil && (s.fields[name] != nil || s.parent.sees(name))
}

// passDown makes a field a parameter of each struct between its holder and s.
func (s *container) passDown(f *field, holder *container, name string) *field {
	if s == holder {
		return f
	}
	f = s.parent.passDown(f, holder, name)
	if s.owner == s.parent.owner {
		return f
	}
	if i := slices.IndexFunc(s.owner.params, func(p param) bool { return p.argument == f.expr }); i >= 0 {
		return s.owner.params[i].field
	}
	passed := param{&field{f.named, s.owner.claim(name)}, f.expr}
	s.owner.params = append(s.owner.params, passed)
	return passed.field
}

// branches converts a switch, putting together the cases that have one type.
func (s *container) branches(options map[string]any, convert func(t any, label string) []line) (lines []line) {
	subject, cases := s.find(text(options["compareTo"])), object(options["fields"])
	add := func(condition string, body []line) {
		if len(body) > 0 {
			lines = append(lines, line{key: "@ " + condition, text: "@ " + condition + ":", body: body})
		}
	}
	if subject.picksWidth {
		add(subject.expr+" <= 256", convert(cases["byte"], "Byte"))
		add("else if "+subject.expr+" <= 65536", convert(cases["short"], "Short"))
		add("else", convert(cases["int"], "Int"))
		return lines
	}
	// A case for a value that the field cannot have can never be chosen.
	pending := slices.DeleteFunc(sortedKeys(cases), func(key string) bool { return subject.constant(key) == "" })
	all := slices.Clone(pending)
	for len(pending) > 0 {
		t, label := cases[pending[0]], upperCamel(pending[0])
		var same []string
		pending = slices.DeleteFunc(pending, func(key string) bool {
			if reflect.DeepEqual(cases[key], t) {
				same = append(same, key)
				return true
			}
			return false
		})
		add(subject.test(same, true), convert(t, label))
	}
	if otherwise := options["default"]; otherwise != nil && len(all) == 0 {
		return convert(otherwise, "")
	} else if otherwise != nil {
		add(subject.test(all, false), convert(otherwise, ""))
	}
	return lines
}

// constant spells a case of a switch, or is "" if the field cannot have that value.
func (f *field) constant(key string) string {
	if len(f.members) > 0 {
		return f.members[key]
	}
	if f.textual {
		return strconv.Quote(key)
	}
	n, err := strconv.ParseInt(key, 10, 64)
	if err == nil && n < 0 && f.spelling == "UVInt" {
		return strconv.FormatInt(asUVInt(n), 10)
	}
	if err == nil || f.spelling == "Bool" {
		return key
	}
	return ""
}

// test spells that the field has one of some values, or none of them.
func (f *field) test(keys []string, holds bool) string {
	values := make([]string, len(keys))
	for i, key := range keys {
		values[i] = f.constant(key)
	}
	condition := f.expr + " in {" + strings.Join(values, ", ") + "}"
	switch {
	case f.present != "" && slices.Contains(keys, "0"): // an absent field counts as 0 too
		condition = "(" + f.present + " and " + condition + ")"
	case len(keys) > 1:
	case f.spelling == "Bool":
		condition, holds = f.expr, holds == (keys[0] == "true" || keys[0] == "1")
	case holds:
		return f.expr + " == " + values[0]
	default:
		return f.expr + " != " + values[0]
	}
	if !holds {
		return "not " + condition
	}
	return condition
}
