package javasample

import "strings"

// file holds one source file while it is printed.
type file struct {
	api       *API
	qualifier string // what stands before a type or a helper, if those are in another class
	helpers   map[string]string

	out   []byte
	depth int
}

// scratch returns a file for code that goes elsewhere, and whose helpers go here.
func (f *file) scratch() *file { return &file{api: f.api, helpers: f.helpers, depth: 1} }

func (f *file) print(text string) { f.out = append(f.out, text...) }

func (f *file) start(parts []string) {
	for range f.depth {
		f.print("    ")
	}
	for _, part := range parts {
		f.print(part)
	}
}

func (f *file) line(parts ...string) {
	f.start(parts)
	f.blank()
}

func (f *file) blank() { f.print("\n") }

// open starts a block.
func (f *file) open(parts ...string) {
	f.start(parts)
	f.print(" {\n")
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
