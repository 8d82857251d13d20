package prose

import "strings"

// Escape returns Markdown that reads as the given text, anywhere but at the start of a line.
var Escape = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, "&", `\&`, "~", `\~`, "$", `\$`,
).Replace

// Code returns a code span that holds the given line.
func Code(line string) string {
	longest := 0
	for run := range strings.FieldsFuncSeq(line, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	if longest > 0 {
		line = " " + line + " "
	}
	fence := strings.Repeat("`", longest+1)
	return fence + line + fence
}

// OneLine turns each run of white space into one space.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
