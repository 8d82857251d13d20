package codec_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/resolve/resolvetest"
)

// costlyReadings has a packet for each way in which a few bytes can stand for much.
const costlyReadings = `
Zipped(1, 0) -> Client:
  data: Bytes as Zlib[Bytes]
Hollow(1, 1) -> Client:
  data: Array[VInt, Bytes[0]]
Flat(1, 2) -> Client:
  data: Bytes[0] as Packed[65536, 0, UInt8]
Opened(1, 3) -> Client:
  data: Bytes as Array[VInt, Bytes[0]]

Blobs(1, 4) -> Client:
  items: Array[Bytes[VInt] as Zlib[Bytes]]
Messages(1, 5) -> Client:
  items: Array[Message]
Lists(1, 6) -> Client:
  items: Array[Bytes[VInt] as Array[VInt, Bytes[0]]]
Grids(1, 7) -> Client:
  palette: Array[VInt, UInt8]
  items: Array[Bytes[1] as Packed[1, 1, UInt8, palette]]

Message -> Struct:
  name: String
  data: Bytes[VInt] as Channel[name]
`

func TestTheReadingsOfAPacketShareItsLimits(t *testing.T) {
	scope := codec.ScopeOf(resolvetest.Text(t, costlyReadings).Latest().Packets[0])
	sized := func(data []byte) []byte { return append(binary.AppendUvarint(nil, uint64(len(data))), data...) }
	message := func(id byte, body []byte) []byte { return append([]byte{0}, sized(append([]byte{id}, body...))...) }
	many := binary.AppendUvarint(nil, 60000)
	zipped, err := deflate.Standard{}.Deflate(codec.Zlib, make([]byte, 1<<20))
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		head, item []byte
		items      int
		want       string
	}{
		"damaged zlib data":         {[]byte{4}, sized(zipped[:len(zipped)-1]), 10, "limit of 8 MiB"},
		"zlib data in channels":     {[]byte{5}, message(0, zipped), 10, "limit of 8 MiB"},
		"values in channels":        {[]byte{5}, message(1, many), 10, "values"},
		"readings in channels":      {[]byte{5}, message(3, many), 10, "values"},
		"packed values in channels": {[]byte{5}, message(2, nil), 300, "packed values"},
		"readings that fail late":   {[]byte{6}, sized(append(slices.Clone(many), 0)), 100, "did not fit"},
		"channels that fail late":   {[]byte{5}, message(1, append(slices.Clone(many), 0)), 100, "did not fit"},
		"a palette for many grids":  {append([]byte{7}, sized(make([]byte, 60000))...), []byte{0}, 300, "packed values"},
	} {
		m := newMessage()
		m.UseChannels(func(string, model.Direction) []codec.Scope { return []codec.Scope{scope} })
		if err := m.Decode(scope, slices.Concat(c.head, bytes.Repeat(c.item, c.items))); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var problems []string
		for item := range m.Fields().Child("items").Children() {
			problems = append(problems, firstProblem(item))
		}
		if first, last := problems[0], problems[c.items-1]; strings.Contains(first, c.want) || !strings.Contains(last, c.want) {
			t.Errorf("%s: the first has the problem %q, and the last %q", name, first, last)
		}
	}
}

// firstProblem opens bytes, then those in a field called data, and so on inwards.
func firstProblem(v codec.Value) string {
	if v.Packet() != nil {
		v = v.Child("fields")
	}
	if data := v.Child("data"); data.Kind() != codec.KindNone {
		v = data
	}
	switch r := v.Reading(); {
	case r == nil:
		return ""
	case r.Problem != "" || r.Packed != nil:
		return r.Problem
	default:
		return firstProblem(r.Content)
	}
}

// Going through the mask for each element would take minutes.
func TestALongMaskIsSharedByManyElements(t *testing.T) {
	const size = 100_000
	p, m := readingPacket(t, fmt.Sprintf("mask: Bytes[VInt]; items: Bytes as Array[%d, Stack[2, ones(mask), UInt8]]", size)), newMessage()
	for _, set := range []int64{size - 1, 3} { // the second finds the message used
		mask := make([]byte, size)
		mask[set] = 1
		if err := m.Decode(codec.ScopeOf(p), slices.Concat(binary.AppendUvarint(nil, size), mask, make([]byte, size))); err != nil {
			t.Fatal(err)
		}
		r := m.Fields().Child("items").Reading()
		if r.Problem != "" || r.Content.Len() != size {
			t.Fatalf("the items are not all read: %s", r.Problem)
		}
		for item := range r.Content.Children() {
			if got := item.Levels().Bottoms; !slices.Equal(got, []int64{2 * 8 * set}) {
				t.Fatalf("with byte %d set, the cubes lie at %v", set, got)
			}
		}
	}
}
