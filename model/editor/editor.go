// Package editor is the encoder and the workbench without their looks. It takes
// a reader's requests and answers each with a [View] for the page to draw.
//
// The bytes are the only state of a packet. An edit in the form makes new bytes,
// and the form is always what the bytes decode to, so the two cannot disagree.
package editor

import (
	"cmp"
	"errors"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection/paste"
	"mcpdoc/model/export/schema"
)

// Host does what the browser does for the editor. Its calls may block.
type Host interface {
	codec.Compressor
	// Fetch returns a file of the site, with any gzip taken off.
	Fetch(url string) ([]byte, error)
}

// Page is what a page tells its editor.
type Page struct {
	Schema  string // the address of the protocol's schema
	Carrier string // that of Java Edition, if its plugin messages carry this protocol
	Version string
	Packet  string // in full; empty on the workbench
	Example string // as hex; if empty, the editor encodes the example itself
}

// Editor holds one packet that is being edited.
type Editor struct {
	host     Host
	codec    *codec.Codec
	page     Page
	protocol *model.Protocol
	carrier  *model.Protocol // nil until it is needed
	home     *model.Packet   // nil on the workbench
	search   search

	wire     []byte      // what the reader sees
	wrapping wrapping    // how the packet lies in it
	scope    codec.Scope // zero while the workbench has no reading
	content  content
	message  *codec.Message
	problem  *Problem

	window  window
	form    formState
	nesting map[*model.Def]bool

	// Memory that each keystroke reuses, as a garbage collection outlasts a frame.
	scratch, earlier *codec.Message
	json             []byte
}

// New returns an editor that waits for [Editor.Open].
func New(host Host) *Editor {
	c := codec.New(host)
	return &Editor{host: host, codec: c, message: c.NewMessage(), scratch: c.NewMessage(), earlier: c.NewMessage(), nesting: map[*model.Def]bool{}}
}

// Open starts afresh on a page, with the bytes of a link's fragment if that has
// any, and otherwise with the page's example.
func (e *Editor) Open(page Page, fragment string) (err error) {
	if e.protocol == nil || page.Schema != e.page.Schema {
		if e.protocol, err = e.load(page.Schema); err != nil {
			return err
		}
	}
	e.page, e.home, e.scope, e.search = page, nil, codec.Scope{}, search{}
	e.wrapping, e.window, e.form = wrapping{}, window{}, newFormState()
	var example []byte
	if page.Packet != "" {
		if example, err = e.goHome(); err != nil {
			e.protocol = nil
			return err
		}
	}
	linked, err := e.follow(fragment)
	if !linked {
		e.show(example)
	}
	return err
}

func (e *Editor) load(url string) (*model.Protocol, error) {
	data, err := e.host.Fetch(url)
	if err != nil {
		return nil, err
	}
	return schema.Read(data)
}

// goHome finds the page's packet, and returns the bytes of its example.
func (e *Editor) goHome() ([]byte, error) {
	version, err := e.protocol.FindVersion(e.page.Version)
	if err != nil {
		return nil, err
	}
	for _, p := range version.Packets {
		if p.History.Path() == e.page.Packet {
			e.home, e.scope = p, codec.ScopeOf(p)
		}
	}
	switch {
	case e.home == nil:
		return nil, errors.New("the definitions no longer have this packet; reload the page")
	case e.page.Example != "":
		return paste.Parse(e.page.Example)
	}
	m := e.codec.NewMessage()
	err = m.Fill(e.home, cmp.Or(e.home.Example.Value, "{}"), codec.Defaults{})
	return m.Bytes(), err
}

// show makes bytes the current ones, and decodes them.
func (e *Editor) show(wire []byte) {
	e.wire = wire
	e.window.turnTo(e.window.from, len(wire))
	e.content, e.problem = content{}, nil
	if e.home == nil {
		e.findReadings()
	}
	if e.scope.Version == nil {
		return
	}
	var err error
	if e.content, err = e.unwrap(e.wrapping, e.scope, wire); err != nil {
		e.content, e.problem = content{}, problemOf(err, content{})
	} else if err = e.message.Decode(e.scope, e.content.packet); err != nil {
		e.problem = problemOf(err, e.content)
		e.form.openTo(e.problem.Path)
	}
}

// packet returns the definition of the current packet, or nil if there is none.
func (e *Editor) packet() *model.Packet {
	if !e.content.found {
		return nil
	}
	return e.message.Packet()
}

// Problem is why the bytes are not a whole packet.
type Problem struct {
	Path   string
	Offset int // in the bytes on show, or -1 where it has no place in them
	Reason string
	Text   string // all of these in one line
}

func problemOf(err error, in content) *Problem {
	failure, ok := errors.AsType[*codec.Error](err)
	if !ok {
		return &Problem{Offset: -1, Reason: err.Error(), Text: err.Error()}
	}
	if in.compressed {
		return &Problem{Path: failure.Path, Offset: -1, Reason: failure.Reason, Text: "in the inflated packet, " + err.Error()}
	}
	shifted := *failure
	shifted.Offset = max(0, failure.Offset+in.shift)
	return &Problem{Path: shifted.Path, Offset: shifted.Offset, Reason: shifted.Reason, Text: shifted.Error()}
}
