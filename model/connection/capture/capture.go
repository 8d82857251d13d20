// Package capture finds the TCP connections in a pcap or pcapng file, and gives
// their bytes to a [follow.Follower].
//
// A capture has segments as one machine saw them: among other traffic, some
// twice, some out of order and some not at all. This package puts each direction
// back in order, says where bytes are missing, and holds no more than it must, so
// that a capture of any size can be read from a pipe.
//
// It stands apart from package follow because its library is large.
package capture

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"mcpdoc/model"
	"mcpdoc/model/connection/follow"
)

// ErrNotCapture is the error for a file of another kind.
var ErrNotCapture = errors.New("this is no pcap or pcapng file")

// Follow reads a capture, which may be gzipped, to its end. It is an error if
// that has no connection of the follower's protocol.
func Follow(file io.Reader, f *follow.Follower) error {
	next, err := open(file)
	if err != nil {
		return err
	}
	var d dissector
	t := newTracker(f)
	records := 0
	for ; ; records++ {
		var r record
		r, err = next()
		if err != nil {
			break
		}
		if s, isTCP := d.dissect(r); isTCP {
			t.add(s)
		}
	}
	t.closeAll()
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the capture is cut short, after %s", model.Plural(records, "record"))
	case !errors.Is(err, io.EOF):
		return fmt.Errorf("cannot read the capture after %s: %w", model.Plural(records, "record"), err)
	case f.Found() > 0:
		return nil
	case d.unknownLink != nil:
		return d.unknownLink
	case t.late > 0:
		return fmt.Errorf("no connection starts with a handshake; the capture starts late for %d of its %s, so start it before the client connects",
			t.late, model.Plural(t.opened, "TCP connection"))
	}
	return fmt.Errorf("no connection starts with a handshake, among %s in %s", model.Plural(t.opened, "TCP connection"), model.Plural(records, "record"))
}

// record is one captured packet. Its data is valid until the next is read.
type record struct {
	gopacket.CaptureInfo
	link layers.LinkType
	data []byte
}

var (
	gzipMagic   = []byte{0x1f, 0x8b}
	pcapngMagic = []byte{0x0a, 0x0d, 0x0d, 0x0a}
)

func open(file io.Reader) (next func() (record, error), err error) {
	const bufferSize = 256 << 10
	source := bufio.NewReaderSize(file, bufferSize)
	magic, err := source.Peek(len(pcapngMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if bytes.HasPrefix(magic, gzipMagic) {
		inflated, err := gzip.NewReader(source)
		if err != nil {
			return nil, ErrNotCapture
		}
		source = bufio.NewReaderSize(inflated, bufferSize)
		magic, _ = source.Peek(len(pcapngMagic)) // without it, the header is refused below
	}
	if bytes.Equal(magic, pcapngMagic) {
		return openPcapng(source)
	}
	reader, err := pcapgo.NewReader(source)
	if err != nil {
		return nil, ErrNotCapture
	}
	reader.SetSnaplen(longestRecord)
	return func() (r record, err error) {
		r.data, r.CaptureInfo, err = reader.ZeroCopyReadPacketData()
		r.link = reader.LinkType()
		if errors.Is(err, io.EOF) && r.CaptureLength > 0 { // the file ends between a record's header and its data
			err = io.ErrUnexpectedEOF
		}
		return r, err
	}, nil
}

// longestRecord is well above what any network hands to a capture at once.
const longestRecord = 16 << 20

func openPcapng(source io.Reader) (next func() (record, error), err error) {
	reader, err := pcapgo.NewNgReader(source, pcapgo.NgReaderOptions{WantMixedLinkType: true})
	if err != nil {
		return nil, fmt.Errorf("cannot read the header of the capture: %w", err)
	}
	return func() (r record, err error) {
		r.data, r.CaptureInfo, err = reader.ZeroCopyReadPacketData()
		if err == nil {
			r.link, _ = r.AncillaryData[0].(layers.LinkType)
		}
		return r, err
	}, nil
}
