package javasample

import (
	"bytes"
	"strings"
)

// API is the classes that a sample writes to and reads from. The two agree on
// most methods, such as writeInt and readBoolean; the fields here are the rest.
type API struct {
	Name string // for a flag or an address

	in, out    string
	throws     string
	failure    string // the exception for malformed bytes and for values that do not fit
	writeBytes string
	remaining  string
	// A reader of a byte[] is that between these two.
	openReader, closeReader string
}

// The APIs.
var (
	Streams = &API{
		Name: "streams",
		in:   "DataInputStream", out: "DataOutputStream", throws: " throws IOException", failure: "IOException",
		writeBytes: "write", remaining: "available()",
		openReader: "new DataInputStream(new ByteArrayInputStream(", closeReader: "))",
	}
	Netty = &API{
		Name: "netty",
		in:   "ByteBuf", out: "ByteBuf", failure: "IllegalArgumentException",
		writeBytes: "writeBytes", remaining: "readableBytes()",
		openReader: "Unpooled.wrappedBuffer(", closeReader: ")",
	}

	APIs = []*API{Streams, Netty}
)

func (a *API) reader(array string) string { return a.openReader + array + a.closeReader }

// throw is the statement that fails with the message of a Java expression.
func (a *API) throw(message string) string { return "throw new " + a.failure + "(" + message + ");" }

// adapt rewrites one of our own helpers, which are written for streams.
func (a *API) adapt(code string) string {
	return strings.NewReplacer(
		Streams.in, a.in, Streams.out, a.out, Streams.throws, a.throws,
		"new "+Streams.failure, "new "+a.failure,
		"out."+Streams.writeBytes+"(", "out."+a.writeBytes+"(", "in."+Streams.remaining, "in."+a.remaining,
	).Replace(code)
}

// packages lists each import with the classes that call for it.
var packages = []struct {
	name    string
	classes []string
}{
	{"io.netty.buffer.*", []string{"ByteBuf"}},
	{"java.io.*", []string{"IOException", "ByteArrayOutputStream"}},
	{"java.nio.charset.StandardCharsets", []string{"StandardCharsets"}},
	{"java.util.*", []string{"List<", "Optional<", "UUID", "BitSet", "Arrays.", "HexFormat."}},
	{"java.util.regex.Pattern", []string{"Pattern."}},
	{"java.util.zip.*", []string{"GZIP"}},
}

func imports(code []byte) (lines string) {
	for _, p := range packages {
		for _, class := range p.classes {
			if bytes.Contains(code, []byte(class)) {
				lines += "import " + p.name + ";\n"
				break
			}
		}
	}
	return lines + "\n"
}
