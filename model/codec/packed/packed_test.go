package packed

import (
	"encoding/hex"
	"math/rand/v2"
	"slices"
	"testing"

	"mcpdoc/model"
)

func TestValuesFillWordsFromTheLowestBit(t *testing.T) {
	values := []uint32{0b00001, 0b11110, 0b10101, 0b00111}
	for want, l := range map[string]Layout{
		"011e1507":         {Word: model.Number{Bits: 8}},
		"c1d703":           {Word: model.Number{Bits: 8}, Spanning: true},
		"57c10007":         {Word: model.Number{Bits: 16}},
		"c1570700":         {Word: model.Number{Bits: 16, LittleEndian: true}},
		"000000000003d7c1": {Word: model.Number{Bits: 64}},
	} {
		l.Len, l.Bits = len(values), 5
		if got := hex.EncodeToString(l.Pack(nil, values)); got != want {
			t.Errorf("%+v packs to %s, want %s", l, got, want)
		}
	}
}

func TestUnpackUndoesPack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		word := model.Number{Bits: 8 + 8*random.IntN(8), LittleEndian: random.IntN(2) == 0}
		l := Layout{Len: 1 + random.IntN(70), Bits: random.IntN(33), Word: word, Spanning: random.IntN(2) == 0}
		if !l.Valid() {
			continue
		}
		values := make([]uint32, l.Len)
		for i := range values {
			values[i] = uint32(random.Uint64N(1 << l.Bits))
		}
		data := l.Pack(nil, values)
		if len(data) != l.Size() || !slices.Equal(l.Unpack(nil, data), values) {
			t.Fatalf("%+v: %v packs to %x, of %d bytes, and unpacks to %v", l, values, data, l.Size(), l.Unpack(nil, data))
		}
	}
}
