package source

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func withPlainNewlines(text []byte) string {
	return strings.ReplaceAll(strings.ReplaceAll(string(text), "\r\n", "\n"), "\r", "\n")
}

// Read turns a file's bytes into text. The file is empty if it is refused.
func Read(name string, data []byte) (*File, []Diagnostic) {
	refused := &File{Name: name}
	if len(data) > MaxSize {
		return refused, []Diagnostic{refused.Errorf(Span{}, "the file is larger than the limit of %d MiB", MaxSize>>20).
			Suggest("split it into several files")}
	}
	text, err := decode(data)
	if err != nil {
		return refused, []Diagnostic{refused.Errorf(Span{}, "cannot read the file as text: %v", err)}
	}
	file := &File{Name: name, Text: withPlainNewlines(text)}
	if valid := validStart(data, text); len(valid) < len(text) {
		at := len(withPlainNewlines(valid))
		return refused, []Diagnostic{file.Errorf(Span{at, at + 1}, "the file is not UTF-8 text").
			Suggest("save it with the encoding UTF-8")}
	}
	return file, nil
}

// decode returns a file as UTF-8, with U+FFFD for what is not text.
func decode(data []byte) ([]byte, error) {
	if encodingOf(data) == unicode.UTF8 && utf8.Valid(data) {
		return data, nil
	}
	return encodingOf(data).NewDecoder().Bytes(data)
}

// encodingOf returns the encoding that a byte order mark names, or else UTF-8.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xEF\xBB\xBF")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xFF\xFE")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xFE\xFF")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return unicode.UTF8
}

// validStart returns the decoded text up to the first thing that is not text. A
// decoder puts U+FFFD for that, but so may an author, and only the author's
// encodes to the same bytes again.
func validStart(data, text []byte) []byte {
	const replacement = "\uFFFD"
	text, _, _ = bytes.Cut(text, []byte{0})
	if !bytes.Contains(text, []byte(replacement)) {
		return text
	}
	again, _ := encodingOf(data).NewEncoder().Bytes(text)
	if bytes.HasPrefix(data, again) {
		return text
	}
	same := 0
	for same < len(data) && data[same] == again[same] {
		same++
	}
	start, _ := encodingOf(data).NewDecoder().Bytes(data[:same])
	if len(start) <= len(text) && bytes.HasPrefix(text[len(start):], []byte(replacement)) {
		return start
	}
	// The first byte that differs is inside the faulty character, whose start was decoded too.
	return bytes.TrimSuffix(start, []byte(replacement))
}

var lineAndEnding = regexp.MustCompile(`([^\r\n]*)(\r\n|\r|\n)`)

// EncodeLike is the reverse of Read: it returns the bytes of a text in the
// encoding of a file as it was saved. A line that was there keeps its ending,
// and any other gets the ending that most have.
func EncodeLike(saved []byte, text string) ([]byte, error) {
	old, err := decode(saved)
	if err != nil {
		return nil, err
	}
	endings, counts, usual := map[string][]string{}, map[string]int{}, ""
	for _, match := range lineAndEnding.FindAllStringSubmatch(string(old), -1) {
		line, ending := match[1], match[2]
		endings[line] = append(endings[line], ending)
		counts[ending]++
		if counts[ending] > counts[usual] {
			usual = ending
		}
	}
	var out []byte
	for line := range strings.Lines(text) {
		line, ended := strings.CutSuffix(line, "\n")
		out = append(out, line...)
		switch own := endings[line]; {
		case !ended:
		case len(own) > 0:
			out = append(out, own[0]...)
			endings[line] = own[1:]
		default:
			out = append(out, cmp.Or(usual, "\n")...)
		}
	}
	return encodingOf(saved).NewEncoder().Bytes(out)
}
