// Package listing is the state behind the workbench's list of a capture's packets.
//
// It follows the connections once, and keeps each packet as bytes with a note of
// whether it failed. The page asks only for the few rows that are on screen, and
// only those are decoded again, so a long list costs the page no more than a short one.
package listing

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/connection/capture"
	"mcpdoc/model/connection/follow"
)

// A list holds its packets, and a browser cannot scroll through much more.
const (
	mostEntries = 500_000
	mostBytes   = 512 << 20
)

var errFull = errors.New("the list ends at its limit of 500,000 packets or 512 MiB; mcpdoc trace reads a capture of any size")

// Listing is the packets and notices of some connections.
type Listing struct {
	protocol *model.Protocol
	message  *codec.Message

	entries []entry
	bytes   int
	start   time.Time
	summary Summary

	kinds   []Kind
	numbers map[kindKey]int // of the kinds
	shown   []int           // the entries that pass the filter
}

// entry is a notice, or else a packet.
type entry struct {
	notice *follow.Notice
	packet *follow.Packet
	kind   int // of a packet
	failed bool
}

// Summary counts what was read.
type Summary struct {
	Connections int `json:"connections"`
	Packets     int `json:"packets"`
	Failed      int `json:"failed"` // packets and notices
	// Problem says why not all was read, if so.
	Problem string `json:"problem"`
}

// Read lists a capture or, given two files, what was sent to the server and to
// the client. The channels may be nil, and the secret empty.
func Read(p *model.Protocol, channels codec.Channels, secret string, files ...io.Reader) (*Listing, error) {
	options := follow.Options{Compressor: deflate.Standard{}, Meaning: true}
	if strings.TrimSpace(secret) != "" {
		key, err := follow.ParseSecret(secret)
		if err != nil {
			return nil, fmt.Errorf("cannot read the secret: %w", err)
		}
		options.Secrets = [][]byte{key}
	}
	c := codec.New(deflate.Standard{})
	l := &Listing{protocol: p, message: c.NewMessage(), numbers: map[kindKey]int{}}
	l.message.UseChannels(channels)
	f := follow.New(p, c, options, (*collector)(l))

	var err error
	switch len(files) {
	case 1:
		err = capture.Follow(untilFull{l, files[0]}, f)
	case 2:
		err = l.merge(f, files[0], files[1])
	default:
		err = errors.New("give one capture")
	}
	if len(l.entries) == 0 {
		return nil, cmp.Or(err, errors.New("there are no bytes"))
	}
	if l.isFull() {
		err = errFull
	}
	if err != nil {
		l.summary.Problem = err.Error()
	}
	l.summary.Connections = f.Found()
	l.Filter(nil, false)
	return l, nil
}

func (l *Listing) merge(f *follow.Follower, toServer, toClient io.Reader) error {
	toServer, err := follow.BytesOrHex(toServer)
	if err != nil {
		return fmt.Errorf("in what the client sent, %w", err)
	}
	toClient, err = follow.BytesOrHex(toClient)
	if err != nil {
		return fmt.Errorf("in what the server sent, %w", err)
	}
	return f.Merge(untilFull{l, toServer}, untilFull{l, toClient})
}

func (l *Listing) isFull() bool { return len(l.entries) >= mostEntries || l.bytes >= mostBytes }

type untilFull struct {
	listing *Listing
	file    io.Reader
}

func (r untilFull) Read(into []byte) (int, error) {
	if r.listing.isFull() {
		return 0, errFull
	}
	return r.file.Read(into)
}

// collector is a listing as a [follow.Listener].
type collector Listing

func (c *collector) Packet(p *follow.Packet) {
	if (*Listing)(c).isFull() {
		return
	}
	kept := *p
	kept.Data = slices.Clone(p.Data)
	c.bytes += len(p.Data)
	c.summary.Packets++
	c.add(entry{packet: &kept, kind: (*Listing)(c).kindOf(p), failed: p.Decode(c.message) != nil})
}

func (c *collector) Notice(n follow.Notice) {
	if !(*Listing)(c).isFull() {
		c.start = cmp.Or(c.start, n.Time)
		c.add(entry{notice: &n, failed: n.Kind == follow.Fault})
	}
}

func (c *collector) add(e entry) {
	c.entries = append(c.entries, e)
	if e.failed {
		c.summary.Failed++
	}
}
