//go:build !wasm

package nbt

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/runenames"
)

var runesByName = sync.OnceValue(func() map[string]rune {
	runes := map[string]rune{}
	for r := range unicode.MaxRune {
		// A whole range shares a label such as "<control>".
		if name := runenames.Name(r); name != "" && name[0] != '<' {
			runes[name] = r
		}
	}
	return runes
})

func runeNamed(name string) (rune, error) {
	r, known := runesByName()[strings.ToUpper(strings.TrimSpace(name))]
	if !known {
		return 0, fmt.Errorf("no character has the name %s", quote(name))
	}
	return r, nil
}
