package codec_test

import (
	"encoding/binary"
	"runtime"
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

func TestAReusedMessageDoesNotAllocate(t *testing.T) {
	scope, m := codec.ScopeOf(layoutOf(t, "a: Shape; b: NBT; c: Chained[Entry]; n: VInt; d: Row[n, 1]")), newMessage()
	data := unhex(t, "020101 0a01000161 0100 81000200 01 0702")
	var out []byte
	allocations := testing.AllocsPerRun(10, func() {
		if err := m.Decode(scope, data); err != nil {
			t.Fatal(err)
		}
		out = m.AppendJSON(m.AppendAfresh(out[:0]))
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
	if each := (after.TotalAlloc - before.TotalAlloc) / elements; each > 56 { // a node takes 48
		t.Errorf("an element takes %d bytes", each)
	}
}
