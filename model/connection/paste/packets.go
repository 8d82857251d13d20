package paste

import (
	"iter"
	"strings"
)

// Packets groups lines into the texts of packets, each with the number of its
// first line. A line is a packet, and is yielded at once, but the rows of a
// dump belong together.
func Packets(lines iter.Seq2[int, string]) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var open dump
		flush := func() bool {
			if open.text.Len() == 0 {
				return true
			}
			number, text := open.number, open.text.String()
			open = dump{}
			return yield(number, text)
		}
		for number, line := range lines {
			trimmed := strings.TrimSpace(line)
			row, isRow := parseRow(trimmed)
			var more bool
			switch {
			case open.hasRows && (isBorder(trimmed) && open.boxed || isRow && open.endsWith(row)):
				open.add(number, trimmed)
				more = flush()
			case nettySize(trimmed) != unstated:
				more = flush()
				open.add(number, trimmed)
			case isBorder(trimmed):
				more = !open.hasRows || flush()
				open.add(number, trimmed)
				open.boxed = true
			case isRow && (row.likely() || open.continuesWith(row)) || open.hasRows && trimmed == "*":
				more = !open.hasRows || row.offset > 0 || !isRow || flush()
				open.add(number, trimmed)
				open.hasRows = true
				if isRow {
					open.last = row
				}
			default:
				more = flush() && yield(number, line)
			}
			if !more {
				return
			}
		}
		flush()
	}
}

// dump is the lines of a dump so far.
type dump struct {
	number         int
	text           strings.Builder
	hasRows, boxed bool
	last           dumpRow
}

func (d *dump) add(number int, line string) {
	if d.text.Len() == 0 {
		d.number = number
	}
	if d.text.Len() <= MaxText { // a longer text is refused whatever follows
		d.text.WriteString(line + "\n")
	}
}

// continuesWith reports whether a row that shows no sign of being one has an
// offset like the last.
func (d *dump) continuesWith(row dumpRow) bool {
	return d.hasRows && row.digits == d.last.digits && row.offset > d.last.offset && row.offset%16 == 0 && startsWithByte(strings.TrimSpace(row.content))
}

// endsWith reports whether a row is the bare length that hexdump and od print
// last. It need not be the right one, as rows may have been lost.
func (d *dump) endsWith(row dumpRow) bool {
	const longestPacket = 1 << 24
	printsLength := !d.last.marked && row.digits == d.last.digits && row.digits >= 6
	return row.content == "" && printsLength && row.offset > d.last.offset && row.offset < longestPacket
}
