package nbt

import (
	"fmt"
	"strings"
)

// pathFinder is the [Visitor] that knows where a scan is.
type pathFinder struct {
	dialect Dialect
	open    []place
}

// place is an open tag, and how many tags it has had so far.
type place struct {
	Tag
	finished int
}

func (p *pathFinder) Open(tag Tag) { p.open = append(p.open, place{Tag: tag}) }

func (p *pathFinder) Close(int) {
	p.open = p.open[:len(p.open)-1]
	if len(p.open) > 0 {
		p.open[len(p.open)-1].finished++
	}
}

// to spells the path to the next tag, whose name is nil if it has none.
func (p *pathFinder) to(name []byte) string {
	var path []byte
	for i, at := range p.open {
		inner := name
		if i+1 < len(p.open) {
			inner = p.open[i+1].Name
		}
		if at.Type == List {
			path = fmt.Appendf(path, "[%d]", at.finished)
		} else if inner != nil {
			path = appendKey(append(path, '.'), p.dialect.UTF8(inner))
		}
	}
	return strings.TrimPrefix(string(path), ".")
}
