package paste_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model/connection/paste"
)

func TestSpellings(t *testing.T) {
	for _, text := range []string{
		"0a1bff", "0A 1B FF", "0a1b ff", "0x0a, 0x1b, 0xff,", "0xa 0x1b 0xFF", "0x0a1bff", "0a:1b:ff", "0a,1b,ff", "0A-1B-FF",
		`\x0a\x1b\xff`, `b'\x0a\x1b\xff'`, `"0a1bff"`, "<Buffer 0a 1b ff>", "\uFEFF 0a\u00A01b\r\n\tff\r\n",
		"[10, 27, -1]", "[10 27 255]", "new byte[] {0x0a, 27, (byte) 0xff};", "data := []byte{0x0a, 0x1b, 0xff}", "Uint8Array(3) [ 10, 27, 255 ]",
		"0a1\n  bff", "0a 1\r\nb ff", "[3]byte{10, 27, 255}", "unsigned char data[3] = {10, 27, 255,};", "let data: [u8; 3] = [10, 27, 255];",
		`Chunk size is 3 but only 1 was read ; partial packet : {"a":{"type":"Buffer","data":[1]}}; buffer :0a1bff`,
		"  buffer: <Buffer 0a 1b ff>,", `{"type":"Buffer","data":[10,27,255]}`, "[12:00:01] [Netty Client IO #1/INFO]: received: [10, 27, -1]",
		`DEBUG:root:sent bytearray(b'\n\x1b\xff')`, "[12:00:01 INFO]: [MyPlugin] Payload: 0A 1B FF", "2025-01-04T12:00:01Z id=7 data=0a:1b:ff",
		"0000  0a 1b\r0002  ff\r", "000000 0a 1b ff\n000003",
	} {
		if got, err := paste.Parse(text); err != nil || hex.EncodeToString(got) != "0a1bff" {
			t.Errorf("%q gives %x, %v", text, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"10, 27":                   "could be decimal or hex",
		"0x0a, 27":                 "could be decimal or hex",
		"[10 27]":                  "could be decimal or hex",
		"10 127 255":               "odd number of hex digits",
		"0a1":                      "odd number of hex digits",
		"0a zz":                    `"zz" is not hex`,
		"[0a, 1b]":                 "looks like hex",
		"[10, 08]":                 "looks like hex",
		"[10, 256]":                "not a byte",
		"a = [0, 1], b = [0, 2]":   "holds bytes too",
		"a = [5], b = [0, 2]":      "holds bytes too",
		"0a1b x = [1]":             "holds bytes too",
		"data: 0a1b\ndata: 0c0d":   "holds bytes too",
		"<Buffer 0a>, <Buffer 1b>": "holds bytes too",
		`b'\x0a' b'\x1b'`:          "more than one",
		"bytes: 12":                "not hex",
		"[10,, 27]":                "no number before it",
		"Uint8Array(3) [ 10, 27 ]": "speaks of 3 bytes, but has 2",
		"Chunk size is 9 but only 3 was read ; partial packet : {}; buffer :5c8e": "speaks of 9 bytes, but has 2",
		"00000010  00 01  |..|\n00000012":                                         "first rows are missing",
		"00000000  00 01  |...|":                                                  "fewer bytes than its text column",
		"[10, 27":                                                                 "no closing ]",
		"0a [10]":                                                                 "stands before the array",
		"[10] 0a":                                                                 "follows the array",
		"[1, 2], [3]":                                                             "stands before the array",
		`\x0aab`:                                                                  "mixes",
		`b'abcd'`:                                                                 "mixes",
		"<Buffer 0a 1b ... 9 more bytes>":                                         "abridged",
		"0000 0a 1b":                                                              "could be an offset or bytes",
		"0000000 1b0a 00ff\n0000004":                                              "bytes may be swapped",
		"0000  0a 1b\n0010  0c":                                                   "expected the row at offset 2",
		"00000000  00 00  |..|\n*\n":                                              "leaves out repeated rows",
		"00000000: 0a1b  xy":                                                      "cannot tell the bytes from the text",
	} {
		if got, err := paste.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %x, %v; want %s", text, got, err, want)
		}
	}
}

// dumps lays data out as each tool does.
func dumps(data []byte) map[string]string {
	var xxd, wireshark, netty strings.Builder
	const border = "+--------+-------------------------------------------------+----------------+\n"
	netty.WriteString("         +-------------------------------------------------+\n")
	netty.WriteString("         |  0  1  2  3  4  5  6  7  8  9  a  b  c  d  e  f |\n" + border)
	for offset := 0; offset < len(data); offset += 16 {
		row := data[offset:min(offset+16, len(data))]
		text := bytes.Clone(row)
		for i, c := range text {
			if c < ' ' || c > '~' {
				text[i] = '.'
			}
		}
		var words []string
		for word := range slices.Chunk(row, 2) {
			words = append(words, hex.EncodeToString(word))
		}
		fmt.Fprintf(&xxd, "%08x: %-39s  %s\n", offset, strings.Join(words, " "), text)
		fmt.Fprintf(&wireshark, "%04x   %-47s   %s\r\n", offset, fmt.Sprintf("% x", row), text)
		fmt.Fprintf(&netty, "|%08x| %-47s |%-16s|\n", offset, fmt.Sprintf("% x", row), text)
	}
	return map[string]string{
		"xxd": xxd.String(), "wireshark": wireshark.String(), "netty": netty.String() + border,
		"hexdump": hex.Dump(data) + fmt.Sprintf("%08x\n", len(data)),
	}
}

func FuzzDumps(f *testing.F) {
	// Each has a text column that looks like part of a dump.
	for _, seed := range []string{"ab", "cafe ba be  12 34 |+--|  0  1", "\x00\x03 minecraft:ice \xff.", " ", "0123456789abcdef0123456789abcdef"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) == 0 {
			return
		}
		for tool, text := range dumps(data) {
			if got, err := paste.Parse(text); err != nil || !bytes.Equal(got, data) {
				t.Errorf("%s:\n%sgives %x, %v", tool, text, got, err)
			}
		}
	})
}

func TestNettyLogLineIsSkipped(t *testing.T) {
	got, err := paste.Parse("[id: 0x1f2e3d4c] READ: 2B\n" + dumps([]byte("hi"))["netty"])
	if err != nil || string(got) != "hi" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestPacketsKeepsDumpsTogether(t *testing.T) {
	const long = "more than sixteen bytes"
	for tool, dump := range dumps([]byte(long)) {
		var got []string
		for _, text := range paste.Packets(slices.All(strings.Split("6869\n"+dump+dump+"21212121", "\n"))) {
			data, err := paste.Parse(text)
			if err != nil {
				t.Errorf("%s: %v", tool, err)
			}
			got = append(got, string(data))
		}
		if want := []string{"hi", long, long, "!!!!"}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q", tool, got)
		}
	}
}

func TestADumpThatLacksARowIsOneRefusal(t *testing.T) {
	data := []byte("three rows of sixteen bytes, or nearly that")
	all := dumps(data)
	all["netty"] = fmt.Sprintf("[id: 0x1f2e3d4c] READ: %dB\n", len(data)) + all["netty"]
	all["od"] = fmt.Sprintf("000000 % x\n000010 % x\n000020 % x\n%06x\n", data[:16], data[16:32], data[32:], len(data))
	for tool, dump := range all {
		for row, bytes := range []string{"74 68 72 65", "78 74 65 65", "6e 65 61 72"} {
			if row == 2 && (tool == "xxd" || tool == "wireshark") {
				continue // they do not say where they end
			}
			lines := slices.DeleteFunc(strings.Split(strings.TrimSpace(dump), "\n"), func(line string) bool {
				return strings.Contains(strings.ReplaceAll(line, " ", ""), strings.ReplaceAll(bytes, " ", ""))
			})
			var refusals []error
			for _, text := range paste.Packets(slices.All(lines)) {
				_, err := paste.Parse(text)
				refusals = append(refusals, err)
			}
			if len(refusals) != 1 || refusals[0] == nil {
				t.Errorf("%s without row %d gives %v", tool, row, refusals)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"0x0a, 0x1b", `b'\x0a'`, "<Buffer 0a>", "x = [10, -1]", dumps([]byte("some bytes, in two rows"))["netty"]} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := paste.Parse(text)
		if plain, notHex := hex.DecodeString(text); len(got) > len(text) || notHex == nil && (err != nil || !bytes.Equal(got, plain)) {
			t.Errorf("%q gives %x, %v", text, got, err)
		}
		for _, packet := range paste.Packets(slices.All(strings.Split(text, "\n"))) {
			_, _ = paste.Parse(packet)
		}
	})
}
