package connection_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/golang/snappy"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/connection"
	"mcpdoc/model/resolve/resolvetest"
)

func TestABatchGivesItsPacketsBackAndSurvivesDamage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		b := connection.Batcher{Compressor: deflate.Standard{}, Marked: random.IntN(2) == 0}
		b.Batch = connection.Batch{Compression: connection.Compressions[random.IntN(len(connection.Compressions))], NetherNet: random.IntN(2) == 0}
		packets := make([][]byte, 1+random.IntN(4))
		for i := range packets {
			packets[i] = bytes.Repeat([]byte{byte(random.Uint32())}, 1+random.IntN(300))
		}
		data, err := b.Append(nil, packets...)
		if err != nil {
			t.Fatal(err)
		}
		index := random.IntN(len(packets))
		c, err := b.Open(data, index)
		if err != nil || !slices.EqualFunc(c.Batch, packets, bytes.Equal) || !bytes.Equal(c.Packet, packets[index]) {
			t.Fatalf("%+v: %x opens as %x, %v", b, data, c.Batch, err)
		}
		if start, end := c.Locate(0, len(c.Packet)); !c.Compressed && !bytes.Equal(data[start:end], c.Packet) {
			t.Fatalf("%+v: packet %d of %x is not at %d", b, index, data, start)
		}
		if _, err := b.Open(data[:len(data)-1], index); err == nil {
			t.Fatalf("%+v: %x opens without its last byte", b, data)
		}
		data[random.IntN(min(len(data), 6))] = byte(random.Uint32())
		c, _ = b.Open(data, index)
		for _, part := range slices.Concat(c.Head, c.Tail) {
			if part.Start > part.End || part.End > len(data) {
				t.Fatalf("%+v: %+v is outside %x", b, part, data)
			}
		}
	}
}

func TestABatchPastTheLimitIsRefused(t *testing.T) {
	huge := make([]byte, connection.MaxBatch+1)
	deflated, err := deflate.Standard{}.Deflate(codec.RawDeflate, huge)
	if err != nil {
		t.Fatal(err)
	}
	for compression, data := range map[connection.Compression][]byte{connection.Deflate: deflated, connection.Snappy: snappy.Encode(nil, huge)} {
		b := connection.Batcher{Compressor: deflate.Standard{}, Batch: connection.Batch{Compression: compression, NetherNet: true}}
		if _, err := b.Open(data, 0); err == nil || !strings.Contains(err.Error(), "limit of 16 MiB") {
			t.Errorf("%s: got %v", compression, err)
		}
	}
}

func TestAWrappingPastTheLimitIsRecognised(t *testing.T) {
	huge := make([]byte, connection.MaxBatch+1)
	raw, rawErr := deflate.Standard{}.Deflate(codec.RawDeflate, huge)
	zlib, zlibErr := deflate.Standard{}.Deflate(codec.Zlib, huge)
	if err := errors.Join(rawErr, zlibErr); err != nil {
		t.Fatal(err)
	}
	frame := append(binary.AppendUvarint(nil, uint64(len(huge))), zlib...)
	b, bedrock := newBench(t), resolvetest.Bundled(t, "bedrock")
	batched := connection.Query{Places: connection.Places(bedrock, bedrock.Latest())}
	for _, c := range []struct {
		query connection.Query
		data  []byte
		want  string
	}{
		{batched, append([]byte{0xFE, 0}, raw...), "limit of 16 MiB"},
		{batched, append([]byte{0xFE, 1}, snappy.Encode(nil, huge)...), "limit of 16 MiB"},
		{b.query("latest"), append(binary.AppendUvarint(nil, uint64(len(frame))), frame...), "limit of 8 MiB"},
	} {
		if got := describe(b.choose(c.data, c.query).Reading); !strings.HasSuffix(got, c.want) {
			t.Errorf("%x…: got %s, want the %s", c.data[:8], got, c.want)
		}
	}
}

func FuzzBatch(f *testing.F) {
	batcher := func(form uint8) connection.Batcher {
		batch := connection.Batch{Compression: connection.Compressions[form%4], NetherNet: form&4 != 0}
		return connection.Batcher{Compressor: deflate.Standard{}, Batch: batch, Marked: form&8 != 0}
	}
	for form := range uint8(16) {
		data, err := batcher(form).Append(nil, []byte("one"), bytes.Repeat([]byte("two"), 50))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(form, uint8(1), data)
	}
	f.Fuzz(func(t *testing.T, form, index uint8, data []byte) {
		b := batcher(form)
		c, damage := b.Open(data, int(index))
		for _, part := range slices.Concat(c.Head, c.Tail) {
			if part.Start > part.End || part.End > len(data) {
				t.Fatalf("%+v is outside %x", part, data)
			}
		}
		if damage != nil {
			return
		}
		written, err := b.Append(nil, c.Batch...)
		again, _ := b.Open(written, 0)
		if err != nil || !slices.EqualFunc(again.Batch, c.Batch, bytes.Equal) {
			t.Fatalf("the packets of %x come back as %x, %v", data, again.Batch, err)
		}
	})
}
