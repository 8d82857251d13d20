package follow

import (
	"strings"
	"unicode/utf8"

	"mcpdoc/model/codec"
)

// Brief spells the start of a packet's fields for one line of a list, in at most
// so many characters: `entityId=5 position=(x=1 y=64 z=0) name="Alex"`.
func Brief(m *codec.Message, width int) string {
	var line strings.Builder
	depth := 0
	for row := range m.Rows() {
		if row.Role != codec.RoleValue {
			continue
		}
		if utf8.RuneCountInString(line.String()) > width {
			break
		}
		line.WriteString(strings.Repeat(")", max(0, depth-row.Depth)))
		if row.Depth > depth {
			line.WriteByte('(')
		} else if line.Len() > 0 {
			line.WriteByte(' ')
		}
		depth = row.Depth
		if !strings.HasPrefix(row.Name, "[") {
			line.WriteString(row.Name + "=")
		}
		if row.Value.Kind() != codec.KindList || row.Value.Child("").Kind() == codec.KindNone {
			line.WriteString(row.Text[:min(len(row.Text), utf8.UTFMax*(width+1))])
		}
	}
	line.WriteString(strings.Repeat(")", depth))
	if characters := []rune(line.String()); len(characters) > width {
		return string(characters[:width-1]) + "…"
	}
	return line.String()
}
