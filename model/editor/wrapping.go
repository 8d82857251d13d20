package editor

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// Layer says how much of what surrounds a packet's fields is on show.
type Layer string

// The layers. A channel's packet is framed inside its plugin message.
const (
	LayerBody   Layer = "body"
	LayerPacket Layer = "packet"
	LayerPlugin Layer = "plugin"
	LayerFramed Layer = "framed"
)

// wrapping is a layer with its settings. Its zero value is the bare packet.
type wrapping struct {
	bodyOnly   bool
	java       *model.Version // of the plugin message, if there is one
	framed     bool
	compressed bool // the frame has a second length
	threshold  int
}

func (w wrapping) layer() Layer {
	switch {
	case w.framed:
		return LayerFramed
	case w.java != nil:
		return LayerPlugin
	case w.bodyOnly:
		return LayerBody
	}
	return LayerPacket
}

func (w wrapping) frameThreshold() int {
	if w.compressed {
		return w.threshold
	}
	return codec.NoCompression
}

// content is a packet's ID and body, and their place in the bytes on show.
type content struct {
	found      bool
	packet     []byte
	shift      int   // turns an offset in the packet into one in the bytes on show
	compressed bool  // so that its offsets have no place there
	head       []Row // what stands in front of it
}

// place turns a span of the packet into one of the bytes on show.
func (c content) place(start, end int) (int, int) {
	if c.compressed {
		return 0, 0
	}
	return max(0, start+c.shift), max(0, end+c.shift)
}

// peel takes a part of the wrapping off the front.
func (c *content) peel(size int, label, text string) {
	start, end := c.place(0, size)
	c.head = append(c.head, Row{Path: "$" + label, Label: label, Text: text, Start: start, Own: end, End: end, Outer: true})
	c.packet, c.shift = c.packet[size:], c.shift+size
}

func (e *Editor) isChannel() bool {
	if e.home != nil {
		return e.home.State.Channel != ""
	}
	return slices.ContainsFunc(e.protocol.States, func(s *model.State) bool { return s.Channel != "" })
}

func (e *Editor) layers() []Layer {
	layers := []Layer{LayerPacket}
	if e.home != nil && e.home.State.IDType != nil {
		layers = append(layers, LayerBody)
	}
	switch {
	case !e.isChannel():
		return append(layers, LayerFramed)
	case e.page.Carrier != "":
		return append(layers, LayerPlugin, LayerFramed)
	}
	return layers
}

// wrappingOf reads settings as a link or the page spells them. An empty
// threshold means no compression, and an empty Java version the latest.
func (e *Editor) wrappingOf(layer Layer, threshold, java string) (w wrapping, err error) {
	if !slices.Contains(e.layers(), layer) {
		return w, fmt.Errorf("this page cannot show bytes as %q", clip(string(layer)))
	}
	w.bodyOnly, w.framed = layer == LayerBody, layer == LayerFramed
	w.compressed = w.framed && threshold != ""
	if w.compressed {
		w.threshold, err = strconv.Atoi(threshold)
		if err != nil || w.threshold < 0 {
			return w, errors.New("the compression threshold must be a number from 0, or empty for no compression")
		}
	}
	if layer == LayerPlugin || w.framed && e.isChannel() {
		if err := e.loadCarrier(); err != nil {
			return w, err
		}
		w.java = e.carrier.Latest()
		if java != "" {
			w.java, err = e.carrier.FindVersion(java)
		}
	}
	return w, err
}

func (e *Editor) loadCarrier() (err error) {
	if e.carrier == nil {
		e.carrier, err = e.load(e.page.Carrier)
	}
	return err
}

// Wrap shows the packet in another layer. Bytes that were no packet but make
// sense in that layer are kept, as it is then what the reader says they are.
func (e *Editor) Wrap(layer Layer, threshold, java string) error {
	e.beginStep()
	return e.rewrap(layer, threshold, java)
}

// TypeThreshold gives the frame a compression threshold, or with no text none.
func (e *Editor) TypeThreshold(text string) error {
	_, java := e.wrapping.spell()
	return e.typeIn(thresholdBox, text, func() error { return e.rewrap(LayerFramed, strings.TrimSpace(text), java) })
}

func (e *Editor) rewrap(layer Layer, threshold, java string) error {
	w, err := e.wrappingOf(layer, threshold, java)
	if err != nil {
		return err
	}
	wire := e.wire
	if e.content.found && (e.problem == nil || !e.unwraps(w)) {
		wire, err = e.wrap(w, e.scope, e.content.packet)
		if err != nil {
			return err
		}
		e.search.pin(e.packet(), w)
	}
	e.wrapping, e.search.preferred, e.window = w, w, window{}
	e.input.origin = origin{}
	e.show(wire)
	return nil
}

func (e *Editor) unwraps(w wrapping) bool {
	_, err := e.unwrap(w, e.scope, e.wire)
	return err == nil && (w.framed || w.java != nil)
}

func (e *Editor) wrap(w wrapping, scope codec.Scope, packet []byte) (wire []byte, err error) {
	wire = slices.Clone(packet)
	if w.bodyOnly {
		id := codec.AppendID(nil, e.home)
		if len(wire) < len(id) || !slices.Equal(wire[:len(id)], id) {
			return nil, errors.New("the bytes do not start with the ID of " + e.home.Title + ", so they have no body of it")
		}
		return wire[len(id):], nil
	}
	if w.java != nil {
		wire, err = e.plug(w.java, scope, wire)
		if err != nil {
			return nil, err
		}
	}
	if w.framed {
		return e.codec.Frame(nil, wire, w.frameThreshold())
	}
	return wire, nil
}

func (e *Editor) unwrap(w wrapping, scope codec.Scope, wire []byte) (content, error) {
	c, err := e.unframe(w, wire)
	if err == nil && w.java != nil {
		return e.unplug(w.java, scope, c)
	}
	return c, err
}

func (e *Editor) unframe(w wrapping, wire []byte) (content, error) {
	c := content{found: true, packet: wire}
	if w.bodyOnly {
		id := codec.AppendID(nil, e.home)
		c.packet, c.shift = slices.Concat(id, wire), -len(id)
	}
	if !w.framed {
		return c, nil
	}
	packet, err := e.codec.Unframe(wire, w.frameThreshold())
	if err != nil {
		return content{}, err
	}
	size, _ := leadingLength(c.packet)
	c.peel(size, "frame length", counted(len(wire)-size, "byte"))
	if !w.compressed {
		return c, nil
	}
	size, inflated := leadingLength(c.packet)
	if inflated == 0 {
		c.peel(size, "inflated length", "0, as the packet is not compressed")
		return c, nil
	}
	c.peel(size, "inflated length", counted(inflated, "byte"))
	c.peel(len(c.packet), "zlib data", "the packet below, in "+counted(len(c.packet), "byte"))
	c.packet, c.compressed = packet, true
	return c, nil
}

// leadingLength returns the size and value of a length in a frame that the
// codec has accepted.
func leadingLength(frame []byte) (size, value int) {
	for more := true; more; size++ {
		value |= int(frame[size]&0x7F) << (7 * size)
		more = frame[size] >= 0x80
	}
	return size, value
}

// pluginMessage returns the Java Edition packet that carries a channel: that of
// the state which the channel is named after, or else that of play.
func (e *Editor) pluginMessage(java *model.Version, scope codec.Scope) (*model.Packet, error) {
	if scope.State.Channel == "" {
		return nil, errors.New(scope.String() + " is not a plugin channel")
	}
	for _, state := range []string{scope.State.Name, "play"} {
		for _, h := range e.carrier.Packets {
			if h.Name == "PluginMessage" && h.State.Name == state && h.To == scope.To {
				if p := h.In[java.Index]; p != nil {
					return p, nil
				}
				return nil, errors.New(e.carrier.Title + " " + java.Label() + " has no plugin message in the " + state + " state")
			}
		}
	}
	return nil, errors.New(e.carrier.Title + " has no " + scope.To.String() + " plugin message")
}

func (e *Editor) plug(java *model.Version, scope codec.Scope, packet []byte) ([]byte, error) {
	carrier, err := e.pluginMessage(java, scope)
	if err != nil {
		return nil, err
	}
	fields := fmt.Sprintf(`{"channel":%s,"data":"%x"}`, quoted(scope.State.Channel), packet)
	m := e.codec.NewMessage()
	if err := m.SetFields(carrier, fields); err != nil {
		return nil, fmt.Errorf("a plugin message of %s cannot carry this: %w", java.Label(), err)
	}
	return m.Bytes(), nil
}

func (e *Editor) unplug(java *model.Version, scope codec.Scope, c content) (content, error) {
	carrier, err := e.pluginMessage(java, scope)
	if err != nil {
		return content{}, err
	}
	m := e.codec.NewMessage()
	err = m.Decode(codec.ScopeOf(carrier), c.packet)
	channel, data := m.Fields().Child("channel"), m.Fields().Child("data")
	switch {
	case m.Packet() != carrier:
		return content{}, errors.New("a plugin message of " + java.Label() + " starts with the ID " + model.Hex(int64(carrier.ID)))
	case err != nil:
		return content{}, errors.New("in the plugin message, " + problemOf(err, c).Text)
	case channel.Text() != scope.State.Channel:
		return content{}, errors.New("the plugin message is for the channel " + quoted(clip(channel.Text())) + ", not " + scope.State.Channel)
	}
	start, end := channel.Span()
	c.head = slices.Clone(c.head)
	c.peel(start, "plugin message", model.Hex(int64(carrier.ID))+" in "+java.Label())
	c.peel(end-start, "channel", scope.State.Channel)
	if size := len(c.packet) - len(data.Bytes()); size > 0 {
		c.peel(size, "data length", counted(len(data.Bytes()), "byte"))
	}
	return c, nil
}
