package prose

import "testing"

func TestUnlinked(t *testing.T) {
	for written, want := range map[string]string{
		"[Slot] or [the reply][Pong].":         "Slot or the reply.",
		"See [play/clientbound/keep-alive].":   "See keep-alive.",
		"[Slots](slots.md#hashes) says more.":  "Slots says more.",
		"[Zlib](https://zlib.net/) packs it.":  "[Zlib](https://zlib.net/) packs it.",
		"`a [Slot]`, Array[VInt] and [0, 1].":  "`a [Slot]`, Array[VInt] and [0, 1].",
		"[`Slot`] and [`the key`](signing.md)": "`Slot` and `the key`",
	} {
		if got := Unlinked(written); got != want {
			t.Errorf("%s gives %s, want %s", written, got, want)
		}
	}
}
