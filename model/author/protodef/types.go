package protodef

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/syntax"
)

// named is a converted type: how to write it, and what a switch can ask of it.
type named struct {
	spelling   string
	members    map[string]string // of a mapper or of bitflags, by their ProtoDef names
	parts      map[string]*field // of a container or a bitfield
	picksWidth bool              // a switch on it goes by the bytes that an index below it needs
	optional   bool
	textual    bool
	present    string // the Bool that says whether it is there, if one does
}

// expand replaces a named type that depends on its surroundings, through
// arguments or a switch, by its definition.
func (s *container) expand(t any) (string, any) {
	for range syntax.MaxDepth {
		name, options := construct(t)
		if object(object(options)["fields"])[shieldCase] != nil {
			return construct(s.withoutShieldID(object(options)))
		}
		definition, _ := s.lookUp(name)
		inner, _ := construct(definition)
		if definition == nil || inner == "native" || options == nil && inner != "switch" && inner != "void" {
			return name, options
		}
		t = substitute(definition, object(options))
	}
	refuse("type %v is defined as itself", t)
	return "", nil
}

func substitute(t any, args map[string]any) any {
	switch t := t.(type) {
	case string:
		if arg, found := args[strings.TrimPrefix(t, "$")]; found && strings.HasPrefix(t, "$") {
			return arg
		}
	case []any:
		out := make([]any, len(t))
		for i, item := range t {
			out[i] = substitute(item, args)
		}
		return out
	case map[string]any:
		out := make(map[string]any, len(t))
		for key, item := range t {
			out[key] = substitute(item, args)
		}
		return out
	}
	return t
}

// typ converts a type. Any declaration that it needs is named after hint.
func (s *container) typ(t any, hint string) *named {
	defer s.nest()()
	name, options := s.expand(t)
	o := object(options)
	spelt := func(format string, args ...any) *named { return &named{spelling: fmt.Sprintf(format, args...)} }
	switch name {
	case "container", "switch", "void":
		return s.structure(t, s.declare(hint), &named{})
	case "mapper", "bitflags", "bitfield":
		return s.block(name, options, s.declare(hint), &named{})
	case "array", "maybeIncompleteArray":
		return spelt("Array[%s, %s]", s.count(o), s.typ(o["type"], hint+"Entry").spelling)
	case "buffer":
		return spelt("Bytes[%s]", s.count(o))
	case "pstring":
		count, encoding := s.count(o), "UTF8"
		if o["encoding"] == "latin1" {
			encoding = "Latin1"
		} else if count == "VInt" {
			return &named{spelling: "String[" + strconv.Itoa(maxPacket) + "]", textual: true}
		}
		return &named{spelling: "Chars[" + count + ", " + encoding + "]", textual: true}
	case "encapsulated": // which may be empty
		return spelt("Sized[%s, Trailing[%s]]", s.typ(o["lengthType"], hint+"Length").spelling, s.typ(o["type"], hint).spelling)
	case "optionalOnRemaining":
		return &named{spelling: "Trailing[" + s.typ(o["type"], hint).spelling + "]", optional: true}
	case "option":
		inner := s.typ(options, hint)
		if inner.optional {
			inner = s.structure(options, s.declare(hint), &named{})
		}
		return &named{spelling: "Optional[" + inner.spelling + "]", optional: true}
	case "count":
		return s.typ(o["type"], hint)
	case "entityMetadataLoop":
		return spelt("Until[%v, %s]", o["endVal"], s.typ(o["type"], hint+"Entry").spelling)
	case "topBitSetTerminatedArray":
		return spelt("Chained[%s]", s.typ(o["type"], hint+"Entry").spelling)
	case "registryEntryHolder":
		return spelt("IdOr[%s]", s.typ(object(o["otherwise"])["type"], hint).spelling)
	case "registryEntryHolderSet":
		if object(o["otherwise"])["type"] == "varint" {
			return spelt("IdSet")
		}
	default:
		if ours, known := s.edition.natives[name]; known {
			return spelt("%s", ours)
		}
		if definition, key := s.lookUp(name); definition != nil && definition != "native" {
			return s.reference(name, definition, key)
		}
	}
	written, _ := json.Marshal(t)
	refuse("cannot express the type %.120s", written)
	return nil
}

// maxPacket is the limit given to strings, for which ProtoDef states none.
const maxPacket = 2097151

func (s *container) nest() (leave func()) {
	s.depth++
	if s.depth > 8*syntax.MaxDepth {
		refuse("types nest too deeply")
	}
	return func() { s.depth-- }
}

// reference converts a named type once, in a file of its own.
func (s *container) reference(name string, definition any, key string) *named {
	if known := s.converted[key]; known != nil {
		return known
	}
	defer func(file string) { s.file = file }(s.file)
	wanted := upperCamel(name)
	if wanted == "String" {
		wanted = "AnyString"
	}
	d := s.declare(wanted)
	d.file = "types/" + model.Slug(d.key) + ".nmp"
	result := &named{spelling: d.key}
	s.file, d.origin, s.converted[key] = d.file, key, result

	alone := &container{converter: s.converter, owner: &structure{name: d.key}}
	switch kind, options := alone.expand(definition); kind {
	case "container":
		return alone.structure(definition, d, result)
	case "mapper", "bitflags", "bitfield":
		return alone.block(kind, options, d, result)
	}
	*result = *alone.typ(definition, d.key)
	d.text, result.spelling = d.key+" -> "+result.spelling, d.key
	return result
}

func (s *container) count(options map[string]any) string {
	switch count := options["count"].(type) {
	case float64:
		return strconv.Itoa(int(count))
	case string:
		return s.find(count).expr
	}
	return s.typ(options["countType"], s.owner.name+"Count").spelling
}

// block converts the constructs that name or split an integer.
func (s *container) block(kind string, options any, d *declaration, result *named) *named {
	result.spelling, result.members, result.parts = d.key, map[string]string{}, map[string]*field{}
	if kind == "bitfield" {
		bits(list(options), d, result)
		return result
	}
	taken := map[string]bool{}
	add := func(theirs, tag string) {
		name := unique(upperCamel(theirs), taken)
		result.members[theirs], d.body = name, append(d.body, line{key: name, text: name, tag: tag})
	}
	o := object(options)
	base := s.typ(o["type"], d.key+"Value").spelling
	if base == wideVarint {
		base = "VarBits"
	}
	var number model.Number
	if entry := builtin.Named(base); entry != nil && entry.Type != nil && entry.Type.Kind == model.KindInteger {
		number = entry.Type.Number
	}
	if kind == "bitflags" {
		d.text = d.key + " -> Flags[" + base + "]:"
		eachFlag(o["flags"], number, add)
	} else {
		d.text = d.key + " -> Enum[" + base + "]:"
		eachMapping(object(o["mappings"]), number, add)
	}
	if len(d.body) == 0 {
		refuse("cannot express a %s without a list of names", kind)
	}
	return result
}

// eachFlag reads a list of names from the lowest bit, or an object of their masks.
func eachFlag(flags any, base model.Number, add func(name, tag string)) {
	for bit, flag := range list(flags) {
		if base.Bits == 0 || bit < base.Bits { // the data lists more than fit
			add(text(flag), "")
		}
	}
	masks := map[string]int{}
	for name, mask := range object(flags) {
		value, _ := mask.(float64)
		masks[name] = int(value)
	}
	for _, name := range slices.SortedFunc(maps.Keys(masks), func(a, b string) int { return cmp.Or(masks[a]-masks[b], cmp.Compare(a, b)) }) {
		add(name, strconv.Itoa(masks[name]))
	}
}

func eachMapping(mappings map[string]any, base model.Number, add func(name, tag string)) {
	next := int64(0)
	for _, written := range sortedKeys(mappings) {
		value, err := strconv.ParseInt(written, 0, 64)
		if err != nil {
			refuse("cannot express the mapping of %q", written)
		}
		if value < 0 && base.Varint && !base.Signed && base.Bits == 32 {
			value = asUVInt(value)
		}
		tag := strconv.FormatInt(value, 10)
		if value == next {
			tag = ""
		}
		add(text(mappings[written]), tag)
		next = value + 1
	}
}

// asUVInt is for a negative number of the data, as ProtoDef reads any varint as signed.
func asUVInt(n int64) int64 { return int64(uint32(n)) }

func bits(parts []any, d *declaration, result *named) {
	total, taken := 0, map[string]bool{}
	for _, part := range parts {
		o := object(part)
		size, _ := o["size"].(float64)
		name, spelling := unique(lowerCamel(text(o["name"])), taken), "UInt"
		if o["signed"] == true {
			spelling = "SInt"
		}
		d.body = append(d.body, line{key: name, text: fmt.Sprintf("%s: %s[%d]", name, spelling, int(size))})
		result.parts[text(o["name"])] = &field{expr: name, named: &named{spelling: "SInt64"}}
		total += int(size)
	}
	if spare := -total & 7; spare > 0 { // ProtoDef fills the last byte
		name := unique("padding", taken)
		d.body, total = append(d.body, line{key: name, text: fmt.Sprintf("%s: UInt[%d]", name, spare)}), total+spare
	}
	base := "UInt" + strconv.Itoa(total)
	if builtin.Named(base) == nil {
		refuse("cannot express a bitfield of %d bits", total)
	}
	d.text = d.key + " -> Bits[" + base + "]:"
}

func unique(wanted string, taken map[string]bool) string {
	name := wanted
	for n := 2; taken[name]; n++ {
		name = wanted + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}
