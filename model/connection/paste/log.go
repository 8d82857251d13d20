package paste

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// logLine is the bytes in a line of a log or of source code, without the words
// that lead up to them:
//
//	Chunk size is 9 but only 3 was read ; partial packet : {…}; buffer :5c8e…   ProtoDef
//	  buffer: <Buffer 0a 1b>,                                                  Node
//	{"type":"Buffer","data":[10,27]}                                           Node, as JSON
//	[12:00:01 INFO]: received: [10, 27]                                        Java, Rust
//	byte[] data = {0x0a, 0x1b};                                                source code
//	DEBUG:root:sent bytearray(b'\n\x1b')                                       Python
//	12:00:01 DEBUG payload=0a1b                                                any
type logLine struct {
	bytes    string
	spelling func(dst []byte, text string) ([]byte, error)
	size     int // as those words state it, or unstated
}

// trailers may follow the bytes.
const trailers = ");, \t\n"

// cutLogLine returns all of the text as hex if no words lead it.
func cutLogLine(text string) (logLine, error) {
	if _, report, found := strings.Cut(text, "Chunk size is "); found {
		const label = "; buffer :"
		if at := strings.LastIndex(report, label); at >= 0 {
			size, _, _ := strings.Cut(report, " ")
			return logLine{strings.TrimSpace(report[at+len(label):]), appendHex, sizeOf(size)}, nil
		}
	}
	lead, line := findBytes(text)
	if holdsBytes(lead) {
		return line, errors.New(quote(lead) + " stands before the array, and holds bytes too; give one packet at a time")
	}
	if line.bytes != "" && closers[line.bytes[0]] != "" && !leadsArray(lead) {
		return line, errors.New(quote(lead) + " stands before the array")
	}
	return line, nil
}

func findBytes(text string) (lead string, line logLine) {
	if at := literalStart(text); at >= 0 {
		return text[:at], logLine{strings.TrimRight(text[at:], trailers), appendHex, unstated}
	}
	if at := strings.LastIndex(text, "<Buffer"); at >= 0 {
		if inside, closed := strings.CutSuffix(strings.TrimRight(text[at+len("<Buffer"):], trailers+"}"), ">"); closed {
			return text[:at], logLine{inside, appendHex, unstated}
		}
	}
	if array, isJSON := strings.CutPrefix(text, `{"type":"Buffer","data":[`); isJSON {
		return "", logLine{"[" + strings.TrimSuffix(array, "}"), appendArray, unstated}
	}
	bracket := strings.LastIndexAny(text, "[{")
	if start, end := lastLabel(text); start > bracket && !isCount(strings.TrimSpace(text[end:])) {
		return text[:start], logLine{strings.TrimSpace(text[end:]), appendHex, unstated}
	}
	if bracket >= 0 {
		return text[:bracket], logLine{text[bracket:], appendArray, declaredSize(text[:bracket])}
	}
	return "", logLine{text, appendHex, unstated}
}

// literalStart finds b'…' or b"…", or returns -1.
func literalStart(text string) int {
	opening := strings.IndexAny(text, `'"`)
	if opening < 1 || text[opening-1] != 'b' || opening > 1 && !strings.ContainsAny(text[opening-2:opening-1], " (=:") {
		return -1
	}
	return opening - 1
}

// labels are the words after which logs print hex.
var labels = []string{"buffer", "bytes", "data", "hex", "hexdump", "packet", "payload", "raw"}

// lastLabel returns the span of the last label, with its ":" or "=", or -1.
func lastLabel(text string) (start, end int) {
	for end = len(text); ; {
		end = strings.LastIndexAny(text[:end], ":=")
		if end < 0 {
			return -1, -1
		}
		before := strings.TrimRight(text[:end], " ")
		start = len(strings.TrimRightFunc(before, isLetter))
		if slices.ContainsFunc(labels, func(label string) bool { return strings.EqualFold(label, before[start:]) }) {
			return start, end + 1
		}
	}
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// isCount reports whether what follows a label could be a number, as in "bytes: 12".
func isCount(text string) bool { return allDecimal(text) && text[0] != '0' && len(text) <= 7 }

// holdsBytes reports whether skipping the words that lead some bytes would lose others.
func holdsBytes(lead string) bool {
	if strings.Contains(lead, "<Buffer") || strings.Contains(lead, `\x`) {
		return true
	}
	if _, end := lastLabel(lead); end >= 0 {
		for group := range groupsOf(lead[end:]) {
			if digits, _ := cutHexMark(strings.Trim(group, `"';`)); allHex(digits) && !isCount(digits) {
				return true
			}
			break
		}
	}
	for rest := lead; ; {
		closing := strings.IndexAny(rest, "]}")
		if closing < 0 {
			return startsWithBytes(lead)
		}
		if opening := strings.LastIndexAny(rest[:closing], "[{"); opening >= 0 {
			inside := rest[opening+1 : closing]
			isSize := allDecimal(inside) && (endsWithName(rest[:opening]) || strings.IndexFunc(rest[closing+1:], isLetter) == 0)
			if !isSize && allNumbers(inside) {
				return true
			}
		}
		rest = rest[closing+1:]
	}
}

// startsWithBytes reports whether the first word is hex, and no name or time.
func startsWithBytes(lead string) bool {
	first, _, _ := strings.Cut(lead, " ")
	digits, _ := cutHexMark(strings.TrimSuffix(first, ","))
	isUnixTime := allDecimal(first) && len(first) >= len("1700000000")
	return allHex(digits) && len(digits)%2 == 0 && allDecimal(first[:1]) && !isUnixTime
}

func endsWithName(text string) bool {
	return text != "" && (isLetter(rune(text[len(text)-1])) || allDecimal(text[len(text)-1:]))
}

func allNumbers(inside string) (found bool) {
	for item := range itemsOf(inside) {
		if digits, _ := cutHexMark(strings.TrimPrefix(item, "-")); !allHex(digits) && item != "(byte)" {
			return false
		}
		found = true
	}
	return found
}

// leadsArray reports whether text ends as a declaration or a message does.
func leadsArray(lead string) bool {
	lead = strings.TrimSpace(lead)
	for _, ending := range []string{"=", ":", "(", "[]", "byte", "bytes", "uint8", "vec!", "&"} {
		if strings.HasSuffix(lead, ending) {
			return true
		}
	}
	return lead == "" || declaredSize(lead) != unstated
}

// declaredSize reads that of "Uint8Array(3)", "[3]byte" and "char data[3] =".
func declaredSize(lead string) int {
	lead = strings.TrimRight(lead, "= ")
	for _, around := range [][2]string{{"Uint8Array(", ")"}, {"[", "]byte"}, {"[", "]uint8"}, {"[", "]"}} {
		before, found := strings.CutSuffix(lead, around[1])
		if at := strings.LastIndex(before, around[0]); found && at >= 0 {
			return sizeOf(before[at+len(around[0]):])
		}
	}
	return unstated
}

func sizeOf(digits string) int {
	size, err := strconv.ParseUint(digits, 10, 31)
	if err != nil {
		return unstated
	}
	return int(size)
}
