package paste

import (
	"errors"
	"strconv"
	"strings"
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
	content string
	marked  bool // a colon or bars show that the offset is one
}

func parseRow(line string) (row dumpRow, ok bool) {
	line, barred := strings.CutPrefix(line, "|")
	line = strings.TrimPrefix(line, "0x")
	end := 0
	for ; end < min(len(line), 8) && hexValues[line[end]] != notHex; end++ {
		row.offset = row.offset<<4 | int64(hexValues[line[end]])
	}
	if end < 4 || end < len(line) && strings.IndexByte(":| \t", line[end]) < 0 {
		return row, false
	}
	row.content = line[end:]
	if barred || strings.HasPrefix(row.content, ": ") {
		row.content, row.marked = row.content[min(1, len(row.content)):], true
	}
	return row, true
}

// isBorder reports whether a line is part of the box around a Netty dump.
func isBorder(line string) bool {
	return strings.HasPrefix(line, "+--") || strings.HasPrefix(line, "|  0  1  2")
}

// isNettyLog reports whether a line could be the one that Netty logs above its
// box, which ends with a size: "READ: 12B".
func isNettyLog(line string) bool {
	size, found := strings.CutSuffix(strings.TrimSpace(line), "B")
	return found && strings.HasSuffix(strings.TrimRight(size, "0123456789"), " ") && strings.Contains(line, "[")
}

// certain reports whether the row alone shows that it is one: its offset is
// marked, or stands well apart from single bytes.
func (r dumpRow) certain() bool {
	rest := strings.TrimLeft(r.content, " \t")
	apart := len(r.content)-len(rest) >= 2 || strings.HasPrefix(r.content, "\t")
	return r.marked || apart && r.offset%16 == 0 && startsWithByte(rest)
}

func startsWithByte(text string) bool {
	return len(text) >= 2 && allHex(text[:2]) && (len(text) == 2 || isSpace(rune(text[2])))
}

func appendDump(dst []byte, text string) (out []byte, isDump bool, err error) {
	if above, box, _ := strings.Cut(text, "\n"); isBorder(strings.TrimSpace(box)) && isNettyLog(above) {
		text = box
	}
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(text, "\u00A0", " ")) {
		if line = strings.TrimSpace(line); line != "" && !isBorder(line) {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return nil, false, nil
	}
	first, ok := parseRow(lines[0])
	if !ok {
		return nil, false, nil
	}
	if !first.certain() {
		return appendUnmarkedDump(dst, lines, first)
	}
	out, err = appendRows(dst, lines, first.offset)
	return out, true, err
}

// appendUnmarkedDump takes lines for a dump if their offsets add up, as those
// of od and Wireshark's text2pcap do.
func appendUnmarkedDump(dst []byte, lines []string, first dumpRow) (out []byte, isDump bool, err error) {
	if len(lines) > 1 && first.content != "" {
		if out, err := appendRows(dst, lines, first.offset); err == nil {
			if !startsWithByte(strings.TrimSpace(first.content)) {
				return nil, true, errors.New("this looks like a dump of words, whose bytes may be swapped; use xxd or hexdump -C")
			}
			return out, true, nil
		}
	}
	if first.offset == 0 && startsWithByte(strings.TrimSpace(first.content)) && strings.Count(lines[0], " ") > 1 {
		return nil, true, errors.New("the zeros in front could be an offset or bytes; delete them, or remove the space after them")
	}
	return nil, false, nil
}

func appendRows(dst []byte, lines []string, next int64) ([]byte, error) {
	for _, line := range lines {
		row, ok := parseRow(line)
		switch {
		case line == "*":
			return nil, errors.New("the dump leaves out repeated rows; make it again with them, as with hexdump -Cv")
		case !ok:
			return nil, errors.New(quote(line) + " is not a row of the dump")
		case row.offset != next:
			return nil, errors.New("expected the row at offset " + strconv.FormatInt(next, 16) + ", found " + quote(line))
		}
		size := len(dst)
		var err error
		if dst, err = appendColumns(dst, row.content); err != nil {
			return nil, err
		}
		next += int64(len(dst) - size)
	}
	return dst, nil
}

// appendColumns reads the bytes of a row. A text column can look like hex
// itself, so they end where the rest of the line spells what was read.
func appendColumns(dst []byte, content string) ([]byte, error) {
	start, rest := len(dst), strings.TrimLeft(content, " \t")
	for rest != "" && rest[0] != '|' {
		group := rest[:strings.IndexAny(rest+" ", " \t|")]
		var ok bool
		if dst, ok = AppendPlain(dst, group); !ok || len(dst)-start > longestRow {
			return nil, errors.New("cannot tell the bytes from the text in " + quote(strings.TrimSpace(content)))
		}
		after := rest[len(group):]
		rest = strings.TrimLeft(after, " \t")
		if apart := len(after)-len(rest) >= 2 || strings.HasPrefix(after, "\t"); apart && spells(rest, dst[start:]) {
			break
		}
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
