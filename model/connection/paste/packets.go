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
		var g Grouper
		for number, line := range lines {
			if !g.Add(number, line, yield) {
				return
			}
		}
		g.Flush(yield)
	}
}

// Grouper is [Packets] for a caller that has its lines one by one. The zero value is ready for use.
type Grouper struct{ open dump }

// Add yields the texts that a line completes. It returns false if yield does.
func (g *Grouper) Add(number int, line string, yield func(int, string) bool) (more bool) {
	open, trimmed := &g.open, strings.TrimSpace(line)
	switch row, isRow := parseRow(trimmed); {
	case open.hasRows && (isBorder(trimmed) && open.boxed || isRow && open.endsWith(row)):
		open.add(number, trimmed)
		more = g.Flush(yield)
	case nettySize(trimmed) != unstated:
		more = g.Flush(yield)
		open.add(number, trimmed)
	case isBorder(trimmed):
		more = !open.hasRows || g.Flush(yield)
		open.add(number, trimmed)
		open.boxed = true
	case isRow && (row.likely() || open.continuesWith(row)) || open.hasRows && trimmed == "*":
		more = !open.hasRows || row.offset > 0 || !isRow || g.Flush(yield)
		open.add(number, trimmed)
		open.hasRows = true
		if isRow {
			open.last = row
		}
	default:
		more = g.Flush(yield) && yield(number, line)
	}
	return more
}

// Flush yields the dump that is open, if one is.
func (g *Grouper) Flush(yield func(int, string) bool) (more bool) {
	if !g.IsOpen() {
		return true
	}
	number, text := g.open.number, g.open.text.String()
	g.open = dump{}
	return yield(number, text)
}

// IsOpen reports whether a dump has begun, so that the next line may belong to it.
func (g *Grouper) IsOpen() bool { return g.open.text.Len() > 0 }

// StartsDump reports whether a line that follows no dump is the first of one.
func StartsDump(line string) bool {
	var g Grouper
	g.Add(0, line, func(int, string) bool { return true })
	return g.IsOpen()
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
