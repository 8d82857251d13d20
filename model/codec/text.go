package codec

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"mcpdoc/model"
	"mcpdoc/model/codec/nbt"
)

// isPadded reports whether the op is a text that zeros fill up to a fixed size.
func (o *op) isPadded() bool { return o.textual && o.count.Ending == model.Fixed }

// terminator returns the code unit that ends terminated bytes or text, or that pads a text.
func (o *op) terminator() []byte {
	switch o.encoding {
	case model.UTF16BE:
		return []byte{0, o.count.End}
	case model.UTF16LE:
		return []byte{o.count.End, 0}
	case model.UTF8, model.ModifiedUTF8, model.Latin1:
	}
	return []byte{o.count.End}
}

// indexUnits is [bytes.Index] for data made of units, which a match must not straddle.
func indexUnits(data, wanted []byte, unit int) int {
	for from := 0; ; from++ {
		found := bytes.Index(data[from:], wanted)
		if found < 0 {
			return -1
		}
		from += found
		if from%unit == 0 {
			return from
		}
	}
}

var utf16Encodings = map[model.Encoding]binary.ByteOrder{model.UTF16BE: binary.BigEndian, model.UTF16LE: binary.LittleEndian}

func appendEncoded(dst []byte, encoding model.Encoding, text string) []byte {
	switch encoding {
	case model.UTF8:
		dst = append(dst, text...)
	case model.ModifiedUTF8:
		dst = nbt.AppendModified(dst, text)
	case model.Latin1:
		for _, r := range text {
			dst = append(dst, byte(r))
		}
	case model.UTF16BE, model.UTF16LE:
		for _, unit := range utf16.Encode([]rune(text)) {
			dst = append(dst, 0, 0)
			utf16Encodings[encoding].PutUint16(dst[len(dst)-2:], unit)
		}
	}
	return dst
}

// decoded returns encoded text as UTF-8, with U+FFFD for what is malformed.
func decoded(encoding model.Encoding, raw []byte) []byte {
	var runes []rune
	switch encoding {
	case model.ModifiedUTF8:
		return nbt.FromModified(raw)
	case model.UTF8:
		runes = bytes.Runes(raw)
	case model.Latin1:
		for _, c := range raw {
			runes = append(runes, rune(c))
		}
	case model.UTF16BE, model.UTF16LE:
		units := make([]uint16, len(raw)/2)
		for i := range units {
			units[i] = utf16Encodings[encoding].Uint16(raw[2*i:])
		}
		runes = utf16.Decode(units)
	}
	return []byte(string(runes))
}

// wellFormed reports whether encoding the decoded text gives the same bytes.
func wellFormed(encoding model.Encoding, raw []byte) bool {
	switch encoding {
	case model.UTF8:
		return utf8.Valid(raw)
	case model.ModifiedUTF8:
		return nbt.ValidModified(raw)
	case model.Latin1, model.UTF16BE, model.UTF16LE:
	}
	return bytes.Equal(appendEncoded(nil, encoding, string(decoded(encoding, raw))), raw)
}

// turnHalves changes the 16 bytes of a UUID from the order on the wire to that
// of its hex digits, or back.
func (o *op) turnHalves(id []byte) {
	if o.num.little {
		slices.Reverse(id[:8])
		slices.Reverse(id[8:])
	}
}

func (o *op) appendUUID(dst, wire []byte) []byte {
	id := [16]byte(wire)
	o.turnHalves(id[:])
	start := 0
	for _, end := range [...]int{4, 6, 8, 10} {
		dst = append(hex.AppendEncode(dst, id[start:end]), '-')
		start = end
	}
	return hex.AppendEncode(dst, id[start:])
}

// SpacedHex spells bytes as "0a 1b", as every page and dump shows them.
func SpacedHex(data []byte) string { return fmt.Sprintf("% x", data) }
