package source

import "testing"

func TestTOMLMistakesNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"title =\u00A0\"x\"":         "unexpected space U+00A0",
		"\u00A0title = \"x\"":        "unexpected space U+00A0",
		"title = “x”":                "a value cannot start with '“'",
		"title = My Mod":             "a value cannot start with 'M'",
		"title = 1.20":               "expected text in quotes, not this float",
		`list = ["a"]`:               "expected a table in { }, not this string",
		`list = "a"`:                 "expected a list in [ ], not this string",
		`list = [{ number = "47" }]`: "expected a whole number, not this string",
	} {
		var into struct {
			Title string `toml:"title"`
			List  []struct {
				Number *int `toml:"number"`
			} `toml:"list"`
		}
		if got := (&File{Text: text}).DecodeTOML(&into); len(got) != 1 || got[0].Message != want {
			t.Errorf("%s: got %v, want %s", text, got, want)
		}
	}
}
