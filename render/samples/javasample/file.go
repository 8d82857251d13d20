package javasample

import "strings"

// file holds one source file while it is printed.
type file struct {
	api       *API
	qualifier string // what stands before a type or a helper, if those are in another class
	helpers   map[string]string

	out   strings.Builder
	depth int
}

func newFile(api *API) *file { return &file{api: api, helpers: map[string]string{}} }

// scratch returns a file for code that goes elsewhere, and whose helpers go here.
func (f *file) scratch() *file { return &file{api: f.api, helpers: f.helpers, depth: 1} }

func (f *file) start(parts []string) {
	const usualLine = 160
	f.out.Grow(usualLine) // this doubles a full builder, where a write would add only a quarter
	for range f.depth {
		f.out.WriteString("    ")
	}
	for _, part := range parts {
		f.out.WriteString(part)
	}
}

func (f *file) line(parts ...string) {
	f.start(parts)
	f.blank()
}

func (f *file) blank() { f.out.WriteByte('\n') }

// open starts a block.
func (f *file) open(parts ...string) {
	f.start(parts)
	f.out.WriteString(" {\n")
	f.depth++
}

// reopen ends a block, and starts the next on the same line.
func (f *file) reopen(head string) {
	f.depth--
	f.open("} ", head)
}

func (f *file) close() { f.closeWith("}") }

func (f *file) closeWith(end string) {
	f.depth--
	f.line(end)
}

func join(parts []string) string { return strings.Join(parts, ", ") }
