package model

import "testing"

func TestWording(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Plural(0, "byte"), "0 bytes"},
		{Plural(1, "entry"), "1 entry"},
		{Plural(2, "entry"), "2 entries"},
		{Plural(2, "key"), "2 keys"},
		{Clip("café", 5), "café"},
		{Clip("café", 4), "caf…"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
