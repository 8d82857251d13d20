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
			number, text := open.number, open.text.String()
			open = dump{}
			return text == "" || yield(number, text)
		}
		for number, line := range lines {
			trimmed := strings.TrimSpace(line)
			row, isRow := parseRow(trimmed)
			var more bool
			switch {
			case open.hasRows && (isBorder(trimmed) && open.boxed || isRow && open.endsWith(row)):
				open.add(number, trimmed)
				more = flush()
			case isNettyLog(trimmed):
				more = flush()
				open.add(number, trimmed)
			case isBorder(trimmed):
				more = !open.hasRows || flush()
				open.add(number, trimmed)
				open.boxed = true
			case isRow && row.certain() || open.hasRows && trimmed == "*":
				more = !open.hasRows || row.offset > 0 || !isRow || flush()
				open.add(number, trimmed)
				open.hasRows = true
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
}

// longestDump bounds memory. What is cut off makes the dump too large anyway.
const longestDump = 64 << 20

func (d *dump) add(number int, line string) {
	if d.text.Len() == 0 {
		d.number = number
	}
	if d.text.Len() < longestDump {
		d.text.WriteString(line + "\n")
	}
}

// endsWith reports whether a row is the bare length that hexdump prints last.
func (d *dump) endsWith(row dumpRow) bool {
	if row.content != "" {
		return false
	}
	data, err := Parse(d.text.String())
	return err != nil || int64(len(data)) == row.offset
}
