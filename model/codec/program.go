package codec

import (
	"strconv"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/codec/nbt"
)

// code says which steps read and write a value.
type code uint8

const (
	codeInt code = iota
	codeFloat
	codeBool
	codeUUID
	codeString
	codeSeparated
	codeBytes
	codeNBT
	codeVector
	codeFlags
	codeBitSet
	codeEnum // with its body or, as a Tag, without
	codeBody
	codeBits
	codeStruct
	codeList
	codeOptional
	codeSized
	codePacket
	codeTypeParam // only in a generic template, which no packet holds
)

// op is one use of a type, with its aliases followed and its references bound.
// What is read for every value comes first, so that it shares a line of the cache.
type op struct {
	code     code
	textual  bool // the value, or the enum's tag, is a string
	tagOnly  bool
	trailing bool
	derived  bool // it is a constant, or the length of the rest
	solid    bool // it is known to take at least a byte
	// standsAlone says that the value's own bytes show where it ends, that it counts
	// no other, and that it has no reading.
	standsAlone bool
	dialect     nbt.Dialect // of a tag inside NBT
	shift       uint8
	num         number // the value itself, its tag, or the count in front of it
	slot        int    // where later fields find this one; 0 if none looks
	jsonKey     string
	// headerMask, for the integer in front of a packet, has the bits that are not its ID.
	headerMask int64

	keeps []*expr // what its reading rests on, or what places a stack
	name  string
	// counts are the paths within this field, the empty one included, that
	// later fields use as counts.
	counts [][]string

	field    *model.Field
	elem     *op // for a packet, its ID
	layout   *layout
	enum     *enum
	args     []*expr
	count    count
	encoding model.Encoding
	text     *model.Type // what carries a textual value
	ids      model.IDRef // with the outer registry filled in

	inside     *inside // the reading of bytes
	looksAhead bool    // it rests on later fields

	declared *model.Type
	actual   *model.Type
}

// count says how long a list, bytes, a text or a sized value is. Its prefix,
// if it has one, is the number of its op.
type count struct {
	model.Count
	expr *expr
	// If the count is field × scale + offset, the field can be left out of JSON.
	field         *expr
	scale, offset int64
}

// layout is the body of a struct, of bits or of an enum's member.
type layout struct {
	steps    []step
	fields   []*op // through all branches
	slots    int   // the parameters come first, from slot 1
	asFields op    // when it is the body of a packet

	looksAhead bool // some field does
	hasTally   bool
	width      *op // the field that says how wide its packed values are

	indexed sync.Once
	named   map[string]*op // made when JSON first needs it
}

// step is a field or a branch.
type step struct {
	field           *op
	test            *expr
	then, otherwise []step
}

func (s *step) side(holds bool) []step {
	if holds {
		return s.then
	}
	return s.otherwise
}

// enum holds the members of an enum or of flags.
type enum struct {
	def       *model.Def
	members   []*member
	small     []*member // by tag, where tags are small
	byTag     map[int64]*member
	byText    map[string]*member
	byName    map[string]*member
	hasBodies bool
	catchAll  *member
}

type member struct {
	*model.Member
	index    int64
	jsonName string
	body     *layout // nil without fields
	tagged   *layout // of a catch-all: its tag as a field, then its body
}

// TagKey is the field that holds the tag of a catch-all member.
const TagKey = "$tag"

// closed reports whether a tag that no member has is an error.
func (e *enum) closed() bool { return e.hasBodies && e.catchAll == nil }

// spareTag returns the JSON of a tag that only a catch-all would take.
func (e *enum) spareTag() string {
	if e.def.HasStringTags() {
		text := "?"
		for e.byText[text] != nil {
			text += "?"
		}
		return strconv.Quote(text)
	}
	var tag int64
	for e.withTag(tag) != nil {
		tag++
	}
	return strconv.FormatInt(tag, 10)
}

func (e *enum) withTag(tag int64) *member {
	if uint64(tag) < uint64(len(e.small)) {
		return e.small[tag]
	}
	return e.byTag[tag]
}

func (e *enum) names() []string {
	names := make([]string, len(e.members))
	for i, m := range e.members {
		names[i] = m.Name
	}
	return names
}

// transparent reports whether JSON shows only what the value holds.
func (o *op) transparent() bool { return o.code == codeOptional || o.code == codeSized }

// unit names what the op's count counts.
func (o *op) unit() string {
	switch {
	case o.code == codeList:
		return "element"
	case o.encoding.UnitSize() > 1:
		return "UTF-16 unit"
	}
	return "byte"
}
