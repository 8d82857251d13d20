package paste

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The dumps have an offset, the bytes, and perhaps the same bytes as text:
//
//	00000000: 0a1b 6869                                ..hi     xxd
//	0000   0a 1b 68 69                                 ..hi     Wireshark
//	00000000  0a 1b 68 69                             |..hi|    hexdump -C
//	|00000000| 0a 1b 68 69                            |..hi  |  Netty

// dumpRow is a line of a dump.
type dumpRow struct {
	offset  int64
	digits  int // of the offset
	content string
	marked  bool // a colon or bars show that the offset is one
}

func parseRow(line string) (row dumpRow, ok bool) {
	line, barred := strings.CutPrefix(line, "|")
	line = strings.TrimPrefix(line, "0x")
	end := 0
	for end < len(line) && end < 8 && hexValues[line[end]] != notHex {
		end++
	}
	if end < 4 || end < len(line) && strings.IndexByte(":| \t", line[end]) < 0 {
		return row, false
	}
	row.offset, _ = strconv.ParseInt(line[:end], 16, 64) // they are at most eight hex digits
	row.digits, row.content = end, line[end:]
	if barred || strings.HasPrefix(row.content, ": ") {
		row.content, row.marked = row.content[min(1, len(row.content)):], true
	}
	return row, true
}

// isBorder reports whether a line is part of the box around a Netty dump.
func isBorder(line string) bool {
	return strings.HasPrefix(line, "+--") || strings.HasPrefix(line, "|  0  1  2")
}

// nettySize reads the line that Netty logs above its box, which ends with a
// size: "[id: 0x1f2e3d4c] READ: 12B". For any other it returns unstated.
func nettySize(line string) int {
	line, found := strings.CutSuffix(line, "B")
	if !found || !strings.Contains(line, "[") {
		return unstated
	}
	space := strings.LastIndexByte(line, ' ')
	if space < 0 || !strings.ContainsAny(line[:space], "]") {
		return unstated
	}
	return sizeOf(line[space+1:])
}

// certain reports whether the row alone shows that it is one: its offset is
// marked, or stands well apart from single bytes.
func (r dumpRow) certain() bool {
	rest := strings.TrimLeft(r.content, " \t")
	apart := len(r.content)-len(rest) >= 2 || strings.HasPrefix(r.content, "\t")
	return r.marked || apart && r.offset%16 == 0 && startsWithByte(rest)
}

// likely reports whether the row is certain, or has a long offset with single
// bytes after it, as od prints.
func (r dumpRow) likely() bool {
	return r.certain() || r.digits >= 6 && r.offset%16 == 0 && r.offset < 1<<16 && startsWithByte(strings.TrimSpace(r.content))
}

func startsWithByte(text string) bool {
	return len(text) >= 2 && allHex(text[:2]) && (len(text) == 2 || isSpace(rune(text[2])))
}

func appendDump(dst []byte, text string) (out []byte, isDump bool, err error) {
	size := unstated
	above, box, _ := strings.Cut(text, "\n")
	above = strings.TrimSpace(above)
	if isBorder(strings.TrimSpace(box)) && nettySize(above) != unstated {
		size, text = nettySize(above), box
	}
	var lines []string // the first two
	for line := range rowsOf(text) {
		lines = append(lines, line)
		if len(lines) == 2 {
			break
		}
	}
	if len(lines) == 0 {
		return nil, false, nil
	}
	first, ok := parseRow(lines[0])
	if !ok {
		return nil, false, nil
	}
	out, err = appendRows(dst, text, first.offset)
	singleBytes := startsWithByte(strings.TrimSpace(first.content))
	// The offsets of od and of Wireshark's text2pcap show only by adding up.
	addsUp := len(lines) > 1 && first.content != "" && err == nil
	switch {
	case first.certain(), len(lines) > 1 && first.likely(), addsUp && singleBytes:
	case addsUp:
		return nil, true, errors.New("this looks like a dump of words, whose bytes may be swapped; use xxd or hexdump -C")
	case first.offset == 0 && singleBytes && strings.Count(lines[0], " ") > 1:
		return nil, true, errors.New("the zeros in front could be an offset or bytes; delete them, or remove the space after them")
	default:
		return nil, false, nil
	}
	switch {
	case err != nil:
		return nil, true, err
	case first.offset != 0:
		return nil, true, fmt.Errorf("the dump starts at offset %x, so its first rows are missing; add them, or delete the offsets", first.offset)
	}
	return out, true, checkSize(size, len(out)-len(dst))
}

// rowsOf yields the lines that are neither blank nor part of a box.
func rowsOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			if row := strings.TrimSpace(line); row != "" && !isBorder(row) && !yield(row) {
				return
			}
		}
	}
}

func appendRows(dst []byte, text string, next int64) ([]byte, error) {
	for line := range rowsOf(text) {
		row, ok := parseRow(line)
		switch {
		case line == "*":
			return nil, errors.New("the dump leaves out repeated rows; make it again with them, as with hexdump -Cv")
		case !ok || len(line) > 8*longestRow:
			return nil, errors.New(quote(line) + " is not a row of the dump")
		case row.offset != next:
			return nil, fmt.Errorf("expected the row at offset %x, found %s", next, quote(line))
		}
		out, err := appendColumns(dst, row.content)
		if err != nil {
			return nil, err
		}
		dst, next = out, next+int64(len(out)-len(dst))
	}
	return dst, nil
}

// appendColumns reads the bytes of a row. A text column can look like hex
// itself, so they end where the rest of the line spells what was read.
func appendColumns(dst []byte, content string) ([]byte, error) {
	start, rest := len(dst), strings.TrimLeft(content, " \t")
	for rest != "" && rest[0] != '|' {
		group := rest[:strings.IndexAny(rest+" ", " \t|")]
		out, ok := AppendPlain(dst, group)
		if !ok || len(out)-start > longestRow {
			return nil, errors.New("cannot tell the bytes from the text in " + quote(strings.TrimSpace(content)))
		}
		after := rest[len(group):]
		dst, rest = out, strings.TrimLeft(after, " \t")
		if apart := len(after)-len(rest) >= 2 || strings.HasPrefix(after, "\t"); apart && spells(rest, dst[start:]) {
			return dst, nil
		}
	}
	column := strings.TrimRight(strings.TrimSuffix(strings.TrimPrefix(rest, "|"), "|"), " ")
	if utf8.RuneCountInString(column) > len(dst)-start {
		return nil, errors.New("the row " + quote(strings.TrimSpace(content)) + " has fewer bytes than its text column shows")
	}
	return dst, nil
}

const longestRow = 256

// spells reports whether a text column shows these bytes. Tools differ in what
// they print for a space, and put one in the middle of the column.
func spells(column string, data []byte) bool {
	rest := []rune(strings.ReplaceAll(column, " ", ""))
	blanks := len(data) - len(rest) // the spaces that are shown as spaces
	for _, c := range data {
		switch {
		case c == ' ' && blanks > 0:
			blanks--
		case len(rest) == 0:
			return false
		case c > ' ' && c <= '~' && rest[0] == rune(c), (c <= ' ' || c > '~') && (rest[0] == '.' || rest[0] > '~'):
			rest = rest[1:]
		default:
			return false
		}
	}
	return len(rest) == 0
}
