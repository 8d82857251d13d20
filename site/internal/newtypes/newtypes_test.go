// Package newtypes_test proves that wire types are data. It adds a number and a
// text to the table of built-ins, by one entry each, and looks for them wherever
// a type appears. The table is read once, so this needs a process of its own.
package newtypes_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/editor"
	"mcpdoc/model/export/schema"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site/build"
	"mcpdoc/site/internal/sitetest"
	"mcpdoc/site/testenv"
)

const entries = `
[[type]]
name = "Odometer"
integer = { bits = 40, signed = true, littleEndian = true }
description = "Five bytes, least significant first."
examples = [{ type = "Odometer", value = "-2", bytes = [["fe ff ff ff ff"]] }]

[[type]]
name = "Caption"
text = { encoding = "UTF16LE", prefix = "UInt24" }
description = "A count of units in three bytes, then little-endian UTF-16."
examples = [{ type = "Caption", value = '"é"', bytes = [["00 00 01", "count"], ["e9 00", "é"]] }]
`

func TestMain(m *testing.M) {
	builtin.Source += entries
	os.Exit(m.Run())
}

const (
	definition = "Trip(1, 0x07) -> Client:\n  distance: Odometer\n  name: Caption\n"
	fields     = `{"distance":-4294967298,"name":"é😀"}`
	wire       = "07" + "fefffffffe" + "000003" + "e900" + "3dd800de"
)

func TestInTheCodec(t *testing.T) {
	packet := resolvetest.Text(t, definition).Latest().Packets[0]
	m := codec.New(nil).NewMessage()
	sitetest.Must(t, m.SetFields(packet, fields))
	want(t, "the bytes", hex.EncodeToString(m.Bytes()), wire)

	data, _ := hex.DecodeString(wire)
	sitetest.Must(t, m.Decode(codec.ScopeOf(packet), data))
	want(t, "the fields", string(m.AppendFields(nil)), fields)
}

// host gives the encoder a protocol in the form that a browser downloads.
type host struct {
	deflate.Standard
	protocol *model.Protocol
}

func (h host) Fetch(string) ([]byte, error) { return schema.Write(h.protocol), nil }

func TestInTheEncoder(t *testing.T) {
	e := editor.New(host{protocol: resolvetest.Text(t, definition)})
	sitetest.Must(t, e.Open(editor.Page{Schema: "test", Version: "1", Packet: "clientbound/trip"}, ""))
	e.Set("distance", "-4294967298")
	e.Set("name", "é😀")
	link, _, _ := strings.Cut(e.View().Link, "&")
	want(t, "the link", link, "hex="+wire)
}

func TestInTheSite(t *testing.T) {
	out := t.TempDir()
	project := sitetest.NewProject(t, sitetest.Files{"definitions/demo/trip.nmp": definition})
	_, problems, err := build.Run(project, build.Options{Out: out})
	if err != nil || len(problems) > 0 {
		t.Fatal(err, problems)
	}
	files := sitetest.ReadFiles(t, out)
	page := func(path string) *goquery.Document {
		doc, err := goquery.NewDocumentFromReader(strings.NewReader(files[path+"index.html"]))
		sitetest.Must(t, err)
		return doc
	}
	packetPage := page("demo/1/clientbound/trip/")

	t.Run("their pages", func(t *testing.T) {
		for name, description := range map[string]string{"Odometer": "Five bytes", "Caption": "A count of units"} {
			path := "types/" + strings.ToLower(name) + "/"
			want(t, "the heading", page(path).Find("h1").Text(), name)
			want(t, "that it is described", strings.Contains(page(path).Find("main").Text(), description), true)
			want(t, "the link from the packet", packetPage.Find(`table a[href="/`+path+`"]`).Text(), name)
			want(t, "the link from the list", page("types/").Find(`main a[href="/`+path+`"]`).Text(), name)
		}
	})

	t.Run("protocol.json", func(t *testing.T) {
		var got, wanted struct {
			Builtins struct{ Odometer, Caption any }
		}
		sitetest.Must(t, json.Unmarshal([]byte(files["demo/1/protocol.json"]), &got))
		sitetest.Must(t, json.Unmarshal([]byte(`{"builtins": {
			"Odometer": {"kind": "integer", "width": 40, "signed": true, "encoding": "little"},
			"Caption": {"kind": "text", "encoding": "UTF16LE", "count": {"prefix": {"kind": "scalar", "name": "UInt24"}}}
		}}`), &wanted))
		if !reflect.DeepEqual(got, wanted) {
			t.Errorf("got %+v, want %+v", got, wanted)
		}
	})

	t.Run("the Java sample", func(t *testing.T) {
		var netty struct{ Paragraphs []string }
		sitetest.Must(t, json.Unmarshal([]byte(files["demo/clientbound/trip/netty.json"]), &netty))
		packetPage.Find("[data-api=netty] code").SetHtml(strings.Join(netty.Paragraphs, ""))
		run := testenv.CompileJava(t, map[string]string{
			"streams/Trip.java": "package streams;" + packetPage.Find("[data-api=streams] pre").Text(),
			"netty/Trip.java":   "package netty;" + packetPage.Find("[data-api=netty] pre").Text(),
			"Demo.java": `import io.netty.buffer.*; import java.io.*;
				public class Demo {
					public static void main(String[] args) throws IOException {
						var bytes = new ByteArrayOutputStream();
						var first = new streams.Trip(-4294967298L, "é😀");
						first.write(new DataOutputStream(bytes));
						System.out.println(java.util.HexFormat.of().formatHex(bytes.toByteArray()));
						ByteBuf buffer = Unpooled.buffer();
						netty.Trip.read(Unpooled.wrappedBuffer(bytes.toByteArray()).skipBytes(1)).write(buffer);
						System.out.println(ByteBufUtil.hexDump(buffer));
						System.out.println(first.equals(streams.Trip.read(new DataInputStream(new ByteBufInputStream(buffer.skipBytes(1))))));
					}
				}`,
		}, testenv.Netty(t)...)
		if got := run("Demo", ""); !slices.Equal(got, []string{wire, wire, "true"}) {
			t.Errorf("got %q, want %s twice, and the values back", got, wire)
		}
	})
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
