// Package editor is the encoder and the workbench without their looks. The page
// sends it what the reader does, and draws the [View] that comes back; see
// [Editor.Handle].
//
// A reader edits one packet in two ways, as bytes and as a form, and the two must
// never disagree. So the bytes are the truth, and the form is always what they
// decode to. An edit in the form writes the decoded values as JSON with one of
// them changed, has the codec encode that, and decodes the result afresh. The
// codec thereby settles counts and conditions, and the editor knows no wire format.
//
// Three things that a reader gives have no place in bytes, and would be lost on
// that round trip: text that is refused, the digits that a float rounds away, and
// the values behind a box that is unticked. They are kept beside the bytes, as
// [input].
//
// Every keystroke is applied at once, though most are only on the way to what the
// reader means. So changes are grouped into steps, and when a keystroke is refused
// the whole step is taken back; see [history].
//
// The files, in the order of an edit:
//
//	request.go                     the page's requests
//	history.go                     steps, and undoing them
//	bytes.go, link.go, capture.go  new bytes: typed, pasted, linked or captured
//	edit.go, count.go, changes.go  new bytes from an edit in the form
//	input.go                       what the bytes cannot hold
//	wrapping.go, batch.go          the reader's choice of what surrounds the packet
//	search.go, filter.go           which packet the bytes are, and in what layer
//	view.go, form.go, control.go   what the page draws
//	names.go, complete.go          IDs as the names of their entries
//	folds.go                       which values show their parts
//	reuse.go                       readings that need not be opened again
//	copy.go                        the packet in other spellings
package editor

import (
	"bytes"
	"errors"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/connection"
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
	Schema   string // the address of the protocol's schema
	Protocol string // the name of the page's protocol, which matters if that is a variant
	Carrier  string // that of Java Edition, if its plugin messages carry this protocol
	Java     string // the version of that to start with; empty for the latest
	Channels string // the schemas of the protocols that a plugin message may open into, separated by spaces
	Version  string
	Packet   string // in full; empty on the workbench
	Example  string // as hex; if empty, the editor encodes the example itself
}

// Editor holds one packet that is being edited.
type Editor struct {
	site     *schema.Site
	codec    *codec.Codec
	page     Page
	schema   *schema.Schema
	protocol *model.Protocol // has only the packets that were needed so far
	carrier  *model.Protocol // nil until it is needed
	home     *model.Packet   // the page's packet; nil on the workbench

	state
	history history
	refused refusal
	folds   folds

	// What the bytes decode to.
	content   connection.Content
	message   *codec.Message
	reuse     reuse
	problem   *Problem
	elsewhere []string // what bytes that were pasted, and fail, would be in other versions

	scratch    *codec.Message // for trying bytes and JSON out
	recogniser *connection.Recogniser

	written, answered []byte // memory for the JSON of an edit, and of an answer
}

// New returns an editor that waits for [Editor.Open].
func New(host Host) *Editor {
	c := codec.New(host)
	e := &Editor{site: schema.NewSite(host.Fetch), codec: c}
	e.message, e.scratch = e.newMessage(), e.newMessage()
	e.recogniser = connection.NewRecogniser(c, host, e.loadCarrier)
	return e
}

// Open starts afresh on a page, with the bytes of a link's fragment if that has
// any, and otherwise with the page's example. On the same page it can be undone.
func (e *Editor) Open(page Page, fragment string) (err error) {
	samePage := e.protocol != nil && page == e.page
	if err := e.load(page); err != nil {
		return err
	}
	e.startAfresh()
	e.page, e.home = page, nil
	var example []byte
	if page.Packet != "" {
		example, err = e.goHome()
		if err != nil {
			e.protocol = nil
			return err
		}
	}
	linked, err := e.follow(fragment)
	if !linked {
		e.show(example)
	}
	if !samePage {
		e.history = history{committed: e.clone()}
	}
	return err
}

func (e *Editor) load(page Page) error {
	loaded, err := e.site.Schema(page.Schema)
	if err != nil {
		e.site.Retry()
		return err
	}
	e.schema, e.protocol = loaded, loaded.Protocol
	if i := slices.IndexFunc(e.protocol.Variants, func(p *model.Protocol) bool { return p.Name == page.Protocol }); i >= 0 {
		e.protocol = e.protocol.Variants[i]
	}
	return nil
}

func (e *Editor) startAfresh() {
	e.beginStep()
	e.state, e.folds = state{input: newInput()}, newFolds()
}

// goHome finds the page's packet, and returns the bytes of its example.
func (e *Editor) goHome() ([]byte, error) {
	version, err := e.protocol.FindVersion(e.page.Version)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(e.protocol.Packets, func(h *model.PacketHistory) bool { return h.Path() == e.page.Packet }); i >= 0 {
		e.home, err = e.schema.UnpackPacket(e.protocol.Packets[i], version)
	}
	if err == nil && e.home != nil && holdsPackets(e.home.Def) {
		err = e.schema.Unpack(version)
	}
	switch {
	case err != nil:
		return nil, err
	case e.home == nil:
		return nil, errors.New("the definitions no longer have this packet; reload the page")
	case e.page.Example != "":
		return paste.Parse(e.page.Example)
	}
	m := e.codec.NewMessage()
	if e.home.Example.Value == "" {
		err = m.Fill(e.home, "{}", codec.Defaults{})
	} else {
		_, err = sample.SetDeclared(m, e.home)
	}
	return m.Bytes(), err
}

func holdsPackets(def *model.Def) (holds bool) {
	model.WalkInside(def, func(t *model.Type) bool {
		holds = holds || t.Kind == model.KindPacket
		return !holds
	})
	return holds
}

// unpackOthers gives the page's version its other packets. Until then it has only the page's own,
// which is all that most readers ever edit. If they are damaged, their IDs stay unknown.
func (e *Editor) unpackOthers() { _ = e.schema.Unpack(e.home.Version) }

// show makes bytes the current ones, and decodes them.
func (e *Editor) show(wire []byte) {
	e.wire = wire
	if e.reuse.holdsCurrent {
		e.message, e.reuse.holdsCurrent = e.newMessage(), false
	}
	e.message.Give(e.given)
	e.scratch.Give(e.given)
	e.window.turnTo(e.window.from, len(wire))
	e.content, e.problem, e.elsewhere = connection.Content{}, nil, nil
	if e.home == nil {
		e.findReadings()
	} else {
		if e.wrapping != (connection.Wrapping{}) || !bytes.HasPrefix(wire, codec.AppendID(nil, e.home)) {
			e.unpackOthers()
		}
		e.scope = e.wrapping.Scope(codec.ScopeOf(e.home))
	}
	if e.scope.Version == nil {
		return
	}
	c, frameErr := e.recogniser.Unwrap(e.wrapping, e.scope, wire)
	e.content = c
	if c.Found {
		e.wrapping.MessageID = c.MessageID
		if err := e.message.Decode(e.scope, c.Packet); err != nil {
			e.problem = problemOf(err, c)
			e.folds.openTo(e.problem.Path)
		}
		e.tellSubject()
	}
	switch {
	case frameErr == nil:
	case e.problem == nil:
		e.problem = problemAbout(frameErr.Error())
	default:
		e.problem.Text = frameErr.Error() + "; " + e.problem.Text
	}
}

// packet returns the definition of the current packet, or nil if there is none.
func (e *Editor) packet() *model.Packet {
	if !e.content.Found {
		return nil
	}
	return e.message.Packet()
}

// Problem is why the bytes are not a whole packet.
type Problem struct {
	Text string // in one line
	// Where and why the packet itself fails. The reason is empty if it does not.
	Path   string
	Offset int // in the bytes on show, or -1 where it has no place in them
	Reason string
}

// problemAbout is for what is wrong around the packet.
func problemAbout(text string) *Problem { return &Problem{Text: text, Offset: -1} }

// problemOf takes an error of decoding.
func problemOf(err error, in connection.Content) *Problem {
	failure, _ := errors.AsType[*codec.Error](err)
	p := &Problem{Text: in.Shift(err).Error(), Path: failure.Path, Offset: -1, Reason: failure.Reason}
	if !in.Compressed {
		p.Offset, _ = in.Locate(failure.Offset, 0)
	}
	return p
}
