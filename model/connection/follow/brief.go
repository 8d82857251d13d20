package follow

import (
	"strings"
	"unicode/utf8"

	"mcpdoc/model/codec"
)

// AppendBrief spells the start of a packet's fields for one line of a list, in at most
// so many characters: `entityId=5 position=(x=1 y=64 z=0) name="Alex"`.
func AppendBrief(dst []byte, m *codec.Message, width int) []byte {
	start, depth := len(dst), 0
	tooWide := func() bool { return len(dst)-start > width && utf8.RuneCount(dst[start:]) > width }
	for row := range m.Rows() {
		if row.Role != codec.RoleValue {
			continue
		}
		if tooWide() {
			break
		}
		for range depth - row.Depth {
			dst = append(dst, ')')
		}
		if row.Depth > depth {
			dst = append(dst, '(')
		} else if len(dst) > start {
			dst = append(dst, ' ')
		}
		depth = row.Depth
		if !strings.HasPrefix(row.Name, "[") {
			dst = append(append(dst, row.Name...), '=')
		}
		if row.Value.Kind() != codec.KindList || row.Value.Child("").Kind() == codec.KindNone {
			dst = append(dst, row.Text[:min(len(row.Text), utf8.UTFMax*(width+1))]...)
		}
	}
	for range depth {
		dst = append(dst, ')')
	}
	if tooWide() {
		return append(dst[:start], string([]rune(string(dst[start:]))[:width-1])+"…"...)
	}
	return dst
}
