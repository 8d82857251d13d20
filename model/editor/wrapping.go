package editor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/connection"
)

func (e *Editor) isChannel() bool {
	if e.home != nil {
		return e.home.State.Channel != ""
	}
	return slices.ContainsFunc(e.protocol.States, func(s *model.State) bool { return s.Channel != "" })
}

func (e *Editor) layers() []connection.Layer {
	layers := []connection.Layer{connection.LayerPacket}
	if e.home != nil && e.home.State.IDType != nil {
		layers = append(layers, connection.LayerBody)
	}
	if e.hasFraming(model.Batches) {
		layers = append(layers, connection.LayerBatch)
	}
	switch {
	case e.isChannel() && e.page.Carrier != "":
		return append(layers, connection.LayerPlugin, connection.LayerFramed)
	case !e.isChannel() && e.hasFraming(model.Frames):
		return append(layers, connection.LayerFramed)
	}
	return layers
}

func (e *Editor) hasFraming(framing model.Framing) bool {
	if e.home != nil {
		return e.home.State.Framing == framing
	}
	return slices.ContainsFunc(e.protocol.States, func(s *model.State) bool { return s.Framing == framing })
}

// wrappingOf reads settings as a link or the page spells them. An empty
// threshold means no compression, and an empty Java version the page's.
func (e *Editor) wrappingOf(layer connection.Layer, threshold, java string) (w connection.Wrapping, err error) {
	if !slices.Contains(e.layers(), layer) {
		return w, fmt.Errorf("this page cannot show bytes as %q", clip(string(layer)))
	}
	if layer == connection.LayerBody {
		w.BodyOf = e.home
	}
	if layer == connection.LayerBatch {
		w.Batch.Compression = connection.Deflate
	}
	w.Framed = layer == connection.LayerFramed
	w.Compressed = w.Framed && threshold != ""
	if w.Compressed {
		w.Threshold, err = strconv.Atoi(threshold)
		if err != nil || w.Threshold < 0 {
			return w, errors.New("the compression threshold must be a number from 0, or empty for no compression")
		}
	}
	if layer != connection.LayerPlugin && (!w.Framed || !e.isChannel()) {
		return w, nil
	}
	carrier, err := e.loadCarrier()
	if err != nil {
		return w, err
	}
	likely, _ := carrier.FindVersion(e.page.Java) // a project's own Java Edition may lack it
	w.Java = cmp.Or(likely, carrier.Latest())
	if java != "" {
		w.Java, err = carrier.FindVersion(java)
	}
	return w, err
}

// settingsOf is the reverse of wrappingOf.
func settingsOf(w connection.Wrapping) (threshold, java string) {
	if w.Compressed {
		threshold = strconv.Itoa(w.Threshold)
	}
	if w.Java != nil {
		java = strconv.Itoa(w.Java.Number)
	}
	return threshold, java
}

func (e *Editor) loadCarrier() (_ *model.Protocol, err error) {
	if e.page.Carrier == "" {
		return nil, errors.New("this site has no plugin messages")
	}
	// The version of a plugin message may choose any variant.
	if err := e.schema.UnpackAll(); err != nil {
		return nil, err
	}
	e.carrier, err = e.site.Whole(e.page.Carrier)
	return e.carrier, err
}

// Wrap shows the packet in another layer. Bytes that are not exactly one packet
// stay as they are, and the layer then says how to read them.
func (e *Editor) Wrap(layer connection.Layer, threshold, java string) error {
	e.beginStep()
	return e.rewrap(layer, threshold, java)
}

// TypeThreshold gives the frame a compression threshold, or with no text none.
func (e *Editor) TypeThreshold(text string) error {
	_, java := settingsOf(e.wrapping)
	return e.typeIn(thresholdBox, text, func() error { return e.rewrap(connection.LayerFramed, strings.TrimSpace(text), java) })
}

func (e *Editor) rewrap(layer connection.Layer, threshold, java string) error {
	w, err := e.wrappingOf(layer, threshold, java)
	if err != nil {
		return err
	}
	return e.showIn(w)
}

func (e *Editor) showIn(w connection.Wrapping) (err error) {
	wire, packet, otherLayer := e.wire, e.packet(), w.Layer() != e.wrapping.Layer()
	whole := e.content.Found && e.problem == nil && len(e.content.Rest) == 0
	if whole {
		w.MessageID = e.wrapping.MessageID
		wire, packet, err = e.convert(w)
		if err != nil {
			return err
		}
	}
	e.search.pin(packet, w)
	e.search.preferred, e.search.layerChosen, e.search.linkedLayer = w, true, false
	e.wrapping, e.window, e.input.origin = w, window{}, origin{}
	e.show(wire)
	if !whole && otherLayer {
		e.recognise() // for the settings of that layer
	}
	return nil
}

// convert returns the current packet in another wrapping. If that is a plugin message of
// another game, the values are encoded afresh, and must all mean the same there.
func (e *Editor) convert(w connection.Wrapping) (wire []byte, _ *model.Packet, err error) {
	scope := w.Scope(connection.InProtocol(e.scope, e.protocol))
	data, packet := e.content.Packet, e.packet()
	if scope != e.scope {
		if e.scratch.SetJSON(scope, string(e.message.AppendExplained(nil))) != nil {
			return nil, nil, fmt.Errorf("these values have other fields or IDs on %s; choose that game above the heading", scope.Version.Game.Label())
		}
		data, packet = e.scratch.Bytes(), e.scratch.Packet()
	}
	wire, err = e.recogniser.Rewrap(w, scope, e.content, data)
	return wire, packet, err
}
