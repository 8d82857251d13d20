package codec_test

import (
	"bytes"
	"encoding/binary"
	"runtime"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
)

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func deflated(t *testing.T, format codec.Format, plain []byte) []byte {
	t.Helper()
	packed, err := deflate.Standard{}.Deflate(format, plain)
	if err != nil {
		t.Fatal(err)
	}
	return packed
}

func TestClaimsCostNoMemory(t *testing.T) {
	const twoBillion = "80a8d6b907"
	for _, c := range []struct{ of, bytes, reason string }{
		{"Array[VInt, SInt64]", twoBillion, "2000000000 elements claimed"},
		{"Array[VInt, Empty]", twoBillion, "more values than the limit"},
		{"Array[VInt, Array[VInt, Empty]]", "64" + strings.Repeat("ffff03", 100), "more values than the limit"},
		{"Array[1000, Array[1000, Array[1000, Bytes[0]]]]", "", "more values than the limit"},
		{"Bytes[VInt]", twoBillion, "2000000000 bytes needed"},
		{"NBT", "09 01 7fffffff", "2147483647 elements claimed"},
		{"NBT", "0c 7fffffff", "17179869176 bytes needed"},
		{"NBT", "0a" + strings.Repeat("0a0000", 10000), "deeper than the limit of 1024"},
		{"NBT", "09" + strings.Repeat("0900000001", 10000), "deeper than the limit of 1024"},
		{"Forest", strings.Repeat("01", 10000), "deeper than the limit of 1024"},
		{"Shape", strings.Repeat("0001", 10000), "deeper than the limit of 1024"},
	} {
		scope, data, m := codec.ScopeOf(layoutOf(t, "v: "+c.of)), unhex(t, c.bytes), newMessage()
		var err error
		if size := allocated(func() { err = m.Decode(scope, data) }); size > 10<<20 || !strings.Contains(asError(t, err).Reason, c.reason) {
			t.Errorf("%s took %d bytes to say: %v", c.of, size, err)
		}
	}
}

func TestTheGamesDeepestNBTIsAllowed(t *testing.T) {
	bothWays(t, layoutOf(t, "v: NBT"),
		"0a"+strings.Repeat("0a000161", 512)+strings.Repeat("00", 513),
		snbtField(strings.Repeat("{a:", 512)+"{}"+strings.Repeat("}", 512)))
}

func TestLimitsOfSizeAndDepth(t *testing.T) {
	p, m := layoutOf(t, "v: Bytes"), newMessage()
	if err := m.Decode(codec.ScopeOf(p), make([]byte, codec.MaxSize)); err != nil {
		t.Error(err)
	}
	refused(t, m.Decode(codec.ScopeOf(p), make([]byte, codec.MaxSize+1)), "at offset 8388608: the packet is larger than the limit of 8 MiB")
	refused(t, m.SetFields(layoutOf(t, "v: NBT"), snbtField(strings.Repeat("[", 10000))),
		"v: at character 1026 of the SNBT: values nest deeper than the limit of 1024")

	refused(t, m.SetFields(layoutOf(t, "v: Onion"), `{"v":1}`), "v: values nest deeper than the limit of 1024")

	bomb := deflated(t, codec.Gzip, make([]byte, codec.MaxSize+1))
	refused(t, m.Decode(codec.ScopeOf(layoutOf(t, "v: GzipNBT")), append(binary.BigEndian.AppendUint16(nil, uint16(len(bomb))), bomb...)),
		"v at offset 0: the NBT inflates past the limit of 8 MiB")
}

func TestFrames(t *testing.T) {
	c := codec.New(deflate.Standard{})
	for _, want := range []struct {
		size, threshold int
		head            string // after the frame's length
	}{
		{300, codec.NoCompression, "6161"}, {255, 256, "00 6161"}, {256, 256, "8002 78"}, {1, 0, "01 78"},
	} {
		packet := bytes.Repeat([]byte("a"), want.size)
		frame, err := c.Frame(nil, packet, want.threshold)
		length, size := binary.Uvarint(frame)
		if err != nil || int(length) != len(frame)-size || !bytes.HasPrefix(frame[size:], unhex(t, want.head)) {
			t.Errorf("%+v: got %x, %v", want, frame, err)
		}
		if back, err := c.Unframe(frame, want.threshold); err != nil || !bytes.Equal(back, packet) {
			t.Errorf("%+v: got back %x, %v", want, back, err)
		}
	}
}

func TestFaultyFrames(t *testing.T) {
	c := codec.New(deflate.Standard{})
	framed := func(parts ...[]byte) []byte {
		content := slices.Concat(parts...)
		return append(binary.AppendUvarint(nil, uint64(len(content))), content...)
	}
	ten, bomb := deflated(t, codec.Zlib, make([]byte, 10)), deflated(t, codec.Zlib, make([]byte, codec.MaxSize+1))
	for want, frame := range map[string][]byte{
		"at offset 0: cannot read the frame's length: 1 byte needed, 0 left":                 nil,
		"at offset 0: the frame's length is negative: -1":                                    unhex(t, "ffffffff0f"),
		"at offset 0: the frame is cut short: 3 bytes needed, 2 left":                        unhex(t, "030001"),
		"at offset 3: 1 byte left over after the frame":                                      unhex(t, "02000102"),
		"at offset 1: a packet of 4 bytes is compressed, but the threshold is 8":             framed([]byte{4}, ten),
		"at offset 2: the packet inflates to 10 bytes, but the frame claims 11":              framed([]byte{11}, ten),
		"at offset 2: cannot inflate the packet: bytes follow the end of the stream":         framed([]byte{10}, ten, []byte{0}),
		"at offset 2: cannot inflate the packet: zlib: invalid header":                       framed([]byte{10, 1, 2, 3}),
		"at offset 3: the packet inflates past the 10 bytes that the frame claims":           framed([]byte{10}, bomb),
		"at offset 2: the frame claims to inflate to 8388609 bytes, past the limit of 8 MiB": framed(unhex(t, "81808004"), bomb),
	} {
		var err error
		if size := allocated(func() { _, err = c.Unframe(frame, 8) }); size > 1<<20 {
			t.Errorf("%s took %d bytes", want, size)
		}
		refused(t, err, want)
	}
}

func TestAReusedMessageDoesNotAllocate(t *testing.T) {
	scope, m := codec.ScopeOf(layoutOf(t, "a: Shape; b: NBT; c: Chained[Entry]; n: VInt; d: Row[n, 1]")), newMessage()
	data := unhex(t, "020101 0a01000161 0100 81000200 01 0702")
	var out []byte
	allocations := testing.AllocsPerRun(10, func() {
		if err := m.Decode(scope, data); err != nil {
			t.Fatal(err)
		}
		out = m.AppendJSON(m.Encode(out[:0]))
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestALargeListOfNumbersIsNotCopiedAsItGrows(t *testing.T) {
	const elements = 1 << 18
	p, data := layoutOf(t, "list: Array[UInt8]"), make([]byte, elements)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if err := newMessage().Decode(codec.ScopeOf(p), data); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / elements; each > 40 {
		t.Errorf("an element takes %d bytes", each)
	}
}
