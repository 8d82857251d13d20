package connection_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/connection"
)

func unhex(t *testing.T, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func framer(threshold int) connection.Framer {
	return connection.Framer{Compressor: deflate.Standard{}, Threshold: threshold}
}

func TestFrames(t *testing.T) {
	for _, want := range []struct {
		size, threshold int
		head            string // after the frame's length
	}{
		{300, connection.NoCompression, "6161"}, {255, 256, "00 6161"}, {256, 256, "8002 78"}, {1, 0, "01 78"},
		{connection.MaxFrame, connection.NoCompression, "6161"}, {3_000_000, 256, "c08db701 78"},
	} {
		packet := bytes.Repeat([]byte("a"), want.size)
		frame, err := framer(want.threshold).Append(nil, packet)
		length, size := binary.Uvarint(frame)
		if err != nil || int(length) != len(frame)-size || !bytes.HasPrefix(frame[size:], unhex(t, want.head)) {
			t.Errorf("%+v: got %.20x, %v", want, frame, err)
		}
		if back, err := framer(want.threshold).Unframe(frame); err != nil || !bytes.Equal(back, packet) {
			t.Errorf("%+v: got back %.20x, %v", want, back, err)
		}
	}
}

func TestALengthHasThreeBytesAtMost(t *testing.T) {
	noise := make([]byte, connection.MaxFrame+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, threshold := range []int{connection.NoCompression, 256, codec.MaxSize} {
		if _, err := framer(threshold).Append(nil, noise); !strings.Contains(fmt.Sprint(err), "a frame holds at most 2097151 bytes") {
			t.Errorf("with the threshold %d: %v", threshold, err)
		}
	}
}

func TestFaultyFrames(t *testing.T) {
	framed := func(parts ...[]byte) []byte {
		content := slices.Concat(parts...)
		return append(binary.AppendUvarint(nil, uint64(len(content))), content...)
	}
	ten, _ := deflate.Standard{}.Deflate(codec.Zlib, make([]byte, 10))
	bomb, _ := deflate.Standard{}.Deflate(codec.Zlib, make([]byte, codec.MaxSize+1))
	for want, frame := range map[string][]byte{
		"at offset 0: cannot read the frame's length: 1 byte needed, 0 left":                          nil,
		"at offset 0: cannot read the frame's length: it takes at most 3 bytes, but this one goes on": unhex(t, "8280808000 0007"),
		"at offset 0: the frame is cut short: 3 bytes needed, 2 left":                                 unhex(t, "030001"),
		"at offset 3: 1 byte left over after the frame":                                               unhex(t, "02000102"),
		"at offset 3: 3 bytes left over after the frame":                                              unhex(t, "020001 020001"),
		"at offset 1: a packet of 4 bytes is compressed, but the threshold is 8":                      framed([]byte{4}, ten),
		"at offset 1: the inflated length is negative: -1":                                            framed(unhex(t, "ffffffff0f"), ten),
		"at offset 2: the packet inflates to 10 bytes, but the frame claims 11":                       framed([]byte{11}, ten),
		"at offset 2: cannot inflate the packet: bytes follow the end of the stream":                  framed([]byte{10}, ten, []byte{0}),
		"at offset 2: cannot inflate the packet: zlib: invalid header":                                framed([]byte{10, 1, 2, 3}),
		"at offset 3: the packet inflates past the 10 bytes that the frame claims":                    framed([]byte{10}, bomb),
		"at offset 2: the frame claims to inflate to 8388609 bytes, past the limit of 8 MiB":          framed(unhex(t, "81808004"), bomb),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := framer(8).Unframe(frame)
		runtime.ReadMemStats(&after)
		if size := after.TotalAlloc - before.TotalAlloc; fmt.Sprint(err) != want || size > 1<<20 {
			t.Errorf("got %v with %d bytes of memory, want %s", err, size, want)
		}
	}
}
