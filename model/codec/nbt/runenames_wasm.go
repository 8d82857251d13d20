package nbt

import "errors"

// runeNamed refuses every name, to spare each reader of the encoder the download
// of Unicode's table of them.
func runeNamed(string) (rune, error) {
	return 0, errors.New(`the encoder does not know the names of characters: paste the character, or write its code, as in \u2603`)
}
