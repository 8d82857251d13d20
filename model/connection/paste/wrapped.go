package paste

import (
	"iter"
	"slices"
	"strings"
)

// MayGoOn reports whether a line looks like hex that was wrapped: it ends in the
// middle of a byte, or has the 30 bytes that xxd -p puts on each.
func MayGoOn[Text string | []byte](line Text) bool {
	const xxdWidth = 60
	return (len(line) == xxdWidth || len(line)%2 == 1) && allHex(line)
}

// Unwrap joins the texts of [Packets] that are the lines of one packet. As they
// could also be several, it takes fits to tell: they are one if together they
// are a packet, and singly they are not.
func Unwrap(texts iter.Seq2[int, string], fits func([]byte) bool) iter.Seq2[int, string] {
	spellsPacket := func(text string) bool {
		data, ok := AppendPlain(nil, text)
		return ok && fits(data)
	}
	return func(yield func(int, string) bool) {
		var first int // the number of the first line that is held
		var held []string
		release := func() bool {
			lines := held
			held = nil
			joined := strings.Join(lines, "")
			if len(lines) > 1 && spellsPacket(joined) && slices.ContainsFunc(lines, func(line string) bool { return !spellsPacket(line) }) {
				return yield(first, joined)
			}
			for i, line := range lines {
				if !yield(first+i, line) {
					return false
				}
			}
			return true
		}
		for number, text := range texts {
			const mostLines = 1 << 19 // of 30 bytes, enough for the largest packet
			var more bool
			switch {
			case len(held) > 0 && len(held) < mostLines && len(held)*len(held[0]) < MaxText && len(text) <= len(held[0]) && allHex(text):
				held = append(held, text)
				more = len(text) == len(held[0]) || release()
			case MayGoOn(text):
				more = release()
				first, held = number, []string{text}
			default:
				more = release() && yield(number, text)
			}
			if !more {
				return
			}
		}
		release()
	}
}
