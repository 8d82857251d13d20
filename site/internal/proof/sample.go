package proof

import (
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// The encodings of a leaf, besides those that go by the name of their scalar.
const (
	fixed    = "integer"
	varInt   = "VInt"
	varLong  = "VLong"
	zigZag32 = "ZigZag32"
	zigZag64 = "ZigZag64"
	varBits  = "VarBits"
	float    = "float"
	boolean  = "Bool"
	text     = "text"
	opaque   = "bytes"

	little = "little-endian " // stands before fixed or float
)

// A sample is the body of a packet, taken apart as the codec reads it.
type sample struct {
	body   []byte
	leaves []*leaf // in wire order; they tile the body
	visits []visit // outer places before those inside them
	origin int     // where the body starts in the message
}

// A leaf is a value with no parts, or a count, tag or presence flag.
type leaf struct {
	site
	at, size, width     int // in bits; width is that of an integer's value
	encoding, typ       string
	value               string
	nbt                 []string // keys and scalars, in order
	packed              bool     // it is a field of bits
	signed, signMatters bool
	members             *model.Def // an enum or flags
}

func (l *leaf) String() string { return fmt.Sprintf("%s: %s = %.40q", l.name, l.typ, l.value) }

func (l *leaf) isFixed() bool { return strings.TrimPrefix(l.encoding, little) == fixed }

// A site is where in a packet's definition a value stands.
type site struct {
	places []string // outermost first
	name   string   // of the innermost field
	parent int      // tells the struct that holds that field from all others
}

// facet names one aspect of the innermost place.
func (s site) facet(suffix string) string { return s.places[len(s.places)-1] + suffix }

// A visit is one occurrence of the last of its places.
type visit struct {
	places []string
	at     int
}

func (v visit) place() string { return v.places[len(v.places)-1] }

func newSample(m *codec.Message) *sample {
	s := &sample{body: slices.Clone(m.Body()), origin: len(m.Bytes()) - len(m.Body())}
	s.fields(m.Fields(), s.enter(site{}, m.Packet().History.Path()))
	return s
}

// end is the bit at which the next leaf starts.
func (s *sample) end() int {
	if len(s.leaves) == 0 {
		return 0
	}
	last := s.leaves[len(s.leaves)-1]
	return last.at + last.size
}

func (s *sample) enter(at site, place string) site {
	at.places = append(slices.Clip(at.places), place)
	s.visits = append(s.visits, visit{at.places, s.end()})
	return at
}

// add appends a leaf that runs up to a byte of the message.
func (s *sample) add(at site, upTo int, encoding, typ, value string) *leaf {
	l := &leaf{site: at, at: s.end(), size: 8*(upTo-s.origin) - s.end(), encoding: encoding, typ: typ, value: value}
	s.leaves = append(s.leaves, l)
	return l
}

// fields adds the children of the packet, type or member that was entered last.
func (s *sample) fields(v codec.Value, owner site) {
	owner.parent = len(s.visits)
	for child := range v.Children() {
		at := s.enter(owner, owner.places[len(owner.places)-1]+"."+child.Field().Key)
		at.name = child.Name()
		if v.Kind() == codec.KindBits {
			s.bitField(child, at)
		} else {
			s.value(child, at)
		}
	}
}

func (s *sample) bitField(v codec.Value, at site) {
	t, at := s.named(v.Type(), at)
	base := wireType(t)
	l := &leaf{site: at, at: s.end(), size: 1, encoding: fixed, typ: base.String(), packed: true}
	if base.Number.Packed {
		l.size = base.Number.Bits
	}
	l.width, l.signed, l.signMatters, l.members = l.size, base.Number.Signed, t.Def == nil, t.Def
	l.value = strconv.FormatInt(v.Int(), 10)
	s.leaves = append(s.leaves, l)
	s.member(v, t, at)
}

// scatteredBits adds bits over a VInt or VLong as one integer, since its fields
// have no bits of their own on the wire.
func (s *sample) scatteredBits(v codec.Value, t *model.Type, at site, end int) {
	for child := range v.Children() {
		s.named(child.Type(), s.enter(at, t.Def.Key+"."+child.Field().Key))
	}
	s.integer(at, end, t, v.Int())
}

// named enters the declared types that a type stands for, and returns the last.
func (s *sample) named(t *model.Type, at site) (*model.Type, site) {
	for t.Def != nil {
		at = s.enter(at, t.Def.Key)
		if t.Def.Form != model.Alias {
			break
		}
		t = t.Def.Base
	}
	return t, at
}

func (s *sample) value(v codec.Value, at site) {
	t, at := s.named(v.Type(), at)
	_, end := v.Span()
	content := end // where its first part starts
	for child := range v.Children() {
		content, _ = child.Span()
		break
	}
	switch v.Kind() {
	case codec.KindInt:
		s.integer(at, end, t, v.Int()).signMatters = hasSign(t)
	case codec.KindEnum, codec.KindFlags:
		s.tag(v, wireType(t), at, content).members = t.Def
		s.member(v, t, at)
	case codec.KindBits:
		if wireType(t).Number.Varint {
			s.scatteredBits(v, t, at, end)
		} else {
			s.fields(v, at)
		}
	case codec.KindStruct:
		if t.Kind == model.KindBody {
			s.member(v, t, at)
		} else {
			s.fields(v, at)
		}
	case codec.KindOptional, codec.KindList, codec.KindSized:
		s.container(v, t, at, content, end)
	case codec.KindString:
		s.text(at, end, t, v.Text())
	case codec.KindBytes:
		s.count(at, end-len(v.Bytes()), t, len(v.Bytes()))
		s.add(at, end, opaque, t.String(), hex.EncodeToString(v.Bytes()))
	case codec.KindFloat:
		s.add(at, end, byteOrder(t.Number)+float, t.String(), spell(v))
	case codec.KindVector:
		s.add(at, end, t.String(), t.String(), spell(v.Child("x"))+" "+spell(v.Child("y"))+" "+spell(v.Child("z")))
	case codec.KindNBT:
		s.add(at, end, t.String(), t.String(), v.Text()).nbt = nbtLeaves(v)
	case codec.KindBool:
		s.add(at, end, boolean, t.String(), spell(v))
	case codec.KindUUID:
		s.add(at, end, "UUID", t.String(), spell(v))
	case codec.KindNone, codec.KindPacket:
		panic(model.Unhandled(v.Kind()))
	}
}

// tag adds the tag of an enum, or flags.
func (s *sample) tag(v codec.Value, base *model.Type, at site, upTo int) *leaf {
	// Every other base is an integer.
	//exhaustive:ignore
	switch base.Kind {
	case model.KindText:
		return s.text(at, upTo, base, v.Text())
	case model.KindBitSet:
		groups := s.body[s.end()/8 : upTo-s.origin]
		return s.add(at, upTo, varBits, base.String(), bitSet(groups).String())
	default:
		return s.integer(at, upTo, base, v.Int())
	}
}

// bitSet returns the value of a varint of any width.
func bitSet(groups []byte) *big.Int {
	bits := new(big.Int)
	for _, group := range slices.Backward(groups) {
		bits.Lsh(bits, 7).Or(bits, big.NewInt(int64(group&0x7F)))
	}
	return bits
}

func (s *sample) member(v codec.Value, t *model.Type, at site) {
	if m := v.Member(); m != nil {
		s.fields(v, s.enter(at, t.Def.Key+"."+m.Key))
	}
}

func (s *sample) container(v codec.Value, t *model.Type, at site, content, end int) {
	// Only these hold values.
	//exhaustive:ignore
	switch t.Kind {
	case model.KindOptional:
		if !t.Trailing {
			s.add(at, content, boolean, "the flag of "+t.String(), strconv.FormatBool(v.Len() > 0))
		}
	case model.KindList:
		s.count(at, content, t, v.Len())
	case model.KindSized:
		s.count(at, content, t, end-content)
	}
	for child := range v.Children() {
		s.value(child, at)
	}
	if t.Kind == model.KindList && t.Count.Ending == model.Terminated {
		s.add(at, end, fixed, "the end of "+t.String(), strconv.Itoa(int(t.Count.End))).width = 8
	}
}

func (s *sample) count(at site, upTo int, t *model.Type, n int) {
	if t.Count.Prefix != nil {
		s.integer(at, upTo, t.Count.Prefix, int64(n)).typ = "the count of " + t.String()
	}
}

func (s *sample) integer(at site, upTo int, t *model.Type, n int64) *leaf {
	number := wireType(t).Number
	l := s.add(at, upTo, integerEncoding(number), wireType(t).String(), strconv.FormatInt(n, 10))
	l.width, l.signed = number.Bits, number.Signed
	if !number.Signed {
		l.value = strconv.FormatUint(uint64(n), 10)
	}
	return l
}

// integerEncoding leaves out whether a plain varint is signed, as a peer has one type for both.
func integerEncoding(n model.Number) string {
	switch {
	case n.ZigZag && n.Bits == 64:
		return zigZag64
	case n.ZigZag:
		return zigZag32
	case n.Varint && n.Bits == 64:
		return varLong
	case n.Varint:
		return varInt
	}
	return byteOrder(n) + fixed
}

func byteOrder(n model.Number) string {
	if n.LittleEndian {
		return little
	}
	return ""
}

// hasSign reports whether an integer can be so large that reading it with the wrong sign shows.
func hasSign(t *model.Type) bool {
	isUnsignedVarint := t.Number.Varint && !t.Number.Signed
	return !t.Limited && !t.Number.Packed && t.Builtin != "Angle" && !isUnsignedVarint
}

func (s *sample) text(at site, upTo int, t *model.Type, value string) *leaf {
	s.count(at, upTo-len(value), t, len(value))
	return s.add(at, upTo, text, t.String(), value)
}

// wireType strips a number or a tag of its names and limits.
func wireType(t *model.Type) *model.Type {
	// No other type stands for another.
	//exhaustive:ignore
	switch t.Kind {
	case model.KindTag:
		return wireType(t.TagType())
	case model.KindNamed:
		return wireType(t.Def.Base)
	default:
		return t
	}
}

func spell(v codec.Value) string {
	// Every other value that is compared is text.
	//exhaustive:ignore
	switch v.Kind() {
	case codec.KindInt:
		return strconv.FormatInt(v.Int(), 10)
	case codec.KindFloat:
		return strconv.FormatFloat(v.Float(), 'g', -1, 64)
	case codec.KindBool:
		return strconv.FormatBool(v.Bool())
	case codec.KindBytes:
		return hex.EncodeToString(v.Bytes())
	default:
		return v.Text()
	}
}

func nbtLeaves(v codec.Value) (leaves []string) {
	if kind := v.Kind(); kind != codec.KindNBT && kind != codec.KindStruct && kind != codec.KindList {
		return []string{spell(v)}
	}
	for child := range v.Children() {
		if v.Kind() == codec.KindStruct {
			leaves = append(leaves, child.Name())
		}
		leaves = append(leaves, nbtLeaves(child)...)
	}
	return leaves
}
