package nbt

import "errors"

// runeNamed refuses every name, as Unicode's table of them would add a fifth to
// what each reader of the encoder downloads.
func runeNamed(string) (rune, error) {
	return 0, errors.New(`the encoder does not know the names of characters: paste the character, or write its code, as in \u2603`)
}
