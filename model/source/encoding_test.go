package source

import (
	"strings"
	"testing"
)

func TestReadTellsAnAuthorsReplacementCharacterFromDamage(t *testing.T) {
	for data, wantColumn := range map[string]int{
		"a\uFFFDb":                      0,
		"\uFEFFa\uFFFD":                 0,
		"\xFF\xFEa\x00\xFD\xFF":         0,
		"\uFFFDcaf\xE9":                 5,
		"\uFFFDa\xEF\xBF":               3,
		"\uFFFDa\xEFb":                  3,
		"a\x00b":                        2,
		"\xFF\xFE\xFD\xFF\x00\xD8a\x00": 2,
		"\xFF\xFEa\x00b":                2,
	} {
		column := 0
		if _, problems := Read("a.md", []byte(data)); len(problems) > 0 {
			column = problems[0].Column
		}
		if column != wantColumn {
			t.Errorf("%q is refused at column %d, want %d", data, column, wantColumn)
		}
	}
}

func TestEncodeLikeChangesOnlyWhatTheTextDoes(t *testing.T) {
	for saved, want := range map[string]string{
		"a\nb":                        "a\nx\nb",
		"\uFEFFa\r\nb\r\n":            "\uFEFFa\r\nx\r\nb\r\n",
		"a\nb\r\nc\r\n":               "a\nx\r\nb\r\nc\r\n",
		"a\rb\r":                      "a\rx\rb\r",
		"\xFF\xFEa\x00\n\x00":         "\xFF\xFEa\x00\n\x00x\x00\n\x00",
		"\xFE\xFF\x00a\x00\r\x00\x0A": "\xFE\xFF\x00a\x00\r\x00\n\x00x\x00\r\x00\n",
	} {
		file, _ := Read("a.nmp", []byte(saved))
		got, err := EncodeLike([]byte(saved), strings.Replace(file.Text, "a\n", "a\nx\n", 1))
		if err != nil || string(got) != want {
			t.Errorf("%q became %q, want %q (%v)", saved, got, want, err)
		}
	}
}
