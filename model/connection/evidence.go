package connection

import (
	"math"
	"strings"
	"unicode"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// Evidence is counted roughly in bits: n points stand for something that is 2ⁿ
// times as likely in the right reading as in a wrong one. Zeros earn little, as
// real packets are full of them and they pass for any type.
const (
	exactEnd      = 6 // the last field ends with the last byte, and could not have taken more
	exactFrame    = 8 // a frame's length is right
	checkedByte   = 6 // of a constant, or of a length that covers the rest
	inflates      = 32
	namedChannel  = 48
	plainValue    = 1  // false, zero, or the first member of an enum
	tellingValue  = 4  // true, another known member, or a float of an everyday size
	longestProof  = 40 // the most that one text or NBT earns, at a point a byte
	nonsense      = -12
	badIdentifier = -20
	damaged       = -6
	farOff        = -6 // besides that, if most of the packet stays unread and it is no near miss
	unknownID     = -24
	filledHeader  = -8 // the fields beside an ID are nearly always 0

	guessedWrapping = -2
	guessedBody     = -8
	unlikelyPlace   = -24
	homePacket      = 16
	familiarPlace   = 24
	familiarPacket  = 34

	// decisive is the lead with which one reading rules out another.
	decisive = 10
)

// mostWeighed bounds the work on a large packet, whose start tells enough.
const mostWeighed = 256

// scales sum what the values of a packet say for the way in which it was read.
type scales struct {
	evidence int
	doubt    string // the first
	weighed  int
}

// weigh adds a value and those inside it. The field is the nearest with a name.
func (s *scales) weigh(v codec.Value, field string) {
	s.weighed++
	if v.Name() != "" {
		field = v.Name()
	}
	if t := v.Type(); t != nil && (t.Underlying().Constant != nil || t.Underlying().MeasuresRest) {
		s.evidence += min(checkedByte*sizeOf(v), longestProof)
		return
	}
	switch v.Kind() {
	case codec.KindInt, codec.KindFlags:
		if v.Note() != "" {
			s.suspect(nonsense, field, "is padded")
		}
	case codec.KindBool:
		s.choice(v.Note() == "", v.Bool(), field, "is neither 0 nor 1")
	case codec.KindEnum:
		s.choice(v.Member() != nil, v.Bool() && v.Member() != nil && !v.Member().CatchAll, field, "has an unknown tag")
	case codec.KindFloat:
		s.choice(isEveryday(v.Float()), v.Float() != 0, field, "is no everyday number")
	case codec.KindString:
		s.text(v, field)
	case codec.KindNBT:
		s.evidence += min(sizeOf(v), longestProof)
		return
	case codec.KindVector:
		return
	case codec.KindNone, codec.KindUUID, codec.KindBytes, codec.KindBits, codec.KindStruct, codec.KindList,
		codec.KindOptional, codec.KindSized, codec.KindPacket:
	}
	for child := range v.Children() {
		if s.weighed >= mostWeighed {
			return
		}
		s.weigh(child, field)
	}
}

func (s *scales) suspect(weight int, field, why string) {
	s.evidence += weight
	if s.doubt == "" {
		s.doubt = field + " " + why
	}
}

func (s *scales) choice(sensible, telling bool, field, whyNot string) {
	switch {
	case !sensible:
		s.suspect(nonsense, field, whyNot)
	case telling:
		s.evidence += tellingValue
	default:
		s.evidence += plainValue
	}
}

// isEveryday reports whether a float is one that a game would send. Other bytes
// mostly read as one that is tiny or huge.
func isEveryday(f float64) bool {
	size := math.Abs(f)
	return f == 0 || 1e-20 < size && size < 1e12
}

func (s *scales) text(v codec.Value, field string) {
	const longestChecked = 1 << 10
	text := v.Text()
	start := text[:min(len(text), longestChecked)]
	switch {
	case isIdentifierType(v.Type()) && !isIdentifier(start):
		s.suspect(badIdentifier, field, "is no identifier")
	case v.Note() != "" || strings.ContainsFunc(start, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }):
		s.suspect(nonsense, field, "is not text")
	default:
		s.evidence += min(len(text), longestProof)
	}
}

// isIdentifierType reports whether a type is the prelude's Identifier, or an alias for it.
func isIdentifierType(t *model.Type) bool {
	for ; t != nil && t.Kind == model.KindNamed && t.Def.Form == model.Alias; t = t.Def.Base {
		if t.Def.Name == "Identifier" {
			return true
		}
	}
	return false
}

func isIdentifier(text string) bool {
	const namespaceLetters = "abcdefghijklmnopqrstuvwxyz0123456789_-."
	namespace, path, found := strings.Cut(text, ":")
	if !found {
		namespace, path = "", text
	}
	return path != "" && strings.Trim(namespace, namespaceLetters) == "" && strings.Trim(path, namespaceLetters+"/") == ""
}
