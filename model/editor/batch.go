package editor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

// A batch may hold several packets. The form is that of one of them, and an edit
// leaves the others as they are.

// BatchView is the settings of a batch on show.
type BatchView struct {
	Compression connection.Compression `json:"compression"`
	Transport   string                 `json:"transport"`
	Packet      string                 `json:"packet"` // which of Packets has the form
	Packets     []Choice               `json:"packets,omitempty"`
}

const rakNet, netherNet = "raknet", "nethernet"

// batchOf reads the settings of a batch as a link or the page spells them. Each
// may be empty, and packets count from 1.
func batchOf(compression, transport, packet string) (w connection.Wrapping, err error) {
	w.Batch = connection.Batch{Compression: cmp.Or(connection.Compression(compression), connection.Deflate), NetherNet: transport == netherNet}
	number, err := strconv.Atoi(cmp.Or(packet, "1"))
	w.Index = number - 1
	switch {
	case !slices.Contains(connection.Compressions, w.Batch.Compression):
		return w, errors.New("the compression must be deflate, snappy, none or off")
	case !slices.Contains([]string{"", rakNet, netherNet}, transport):
		return w, errors.New("the transport must be raknet or nethernet")
	case err != nil || number < 1:
		return w, errors.New("the packets of a batch are numbered from 1")
	}
	return w, nil
}

// batchSettingsOf is the reverse of batchOf. It leaves out what goes without saying.
func batchSettingsOf(w connection.Wrapping) (compression, transport, packet string) {
	if w.Batch.NetherNet {
		transport = netherNet
	}
	if w.Index > 0 {
		packet = strconv.Itoa(w.Index + 1)
	}
	return string(w.Batch.Compression), transport, packet
}

// SetBatch gives the batch on show another form, or turns to another of its packets.
func (e *Editor) SetBatch(compression, transport, packet string) error {
	w, err := batchOf(compression, transport, packet)
	if err != nil || !e.wrapping.IsBatch() {
		return err
	}
	e.beginStep()
	if w.Batch != e.wrapping.Batch {
		w.Index = e.wrapping.Index
		return e.showIn(w)
	}
	e.search.pin(nil, w)
	e.search.preferred, e.search.linkedLayer = w, e.search.linkedLayer || !e.search.layerChosen
	e.search.layerChosen = true
	e.wrapping, e.input, e.folds = w, newInput(), newFolds()
	if index := min(w.Index, len(e.content.Batch)-1); index >= 0 {
		e.search.pin(e.packetIn(e.content.Batch[index]), w)
	}
	e.show(e.wire)
	return nil
}

// packetIn names the bytes of a packet that is in the current batch, or returns nil.
func (e *Editor) packetIn(packet []byte) *model.Packet {
	const longestID = 10
	scope, head := e.scope, packet[:min(len(packet), longestID)]
	_ = e.scratch.Decode(scope, head) // only the ID is wanted
	// The workbench may have taken its direction from a packet that goes both ways.
	if e.scratch.Packet() == nil && e.home == nil && e.search.filter.to == "" {
		scope.To = scope.To.Opposite()
		_ = e.scratch.Decode(scope, head)
	}
	return e.scratch.Packet()
}

func (e *Editor) batchView() *BatchView {
	const mostListed = 1000
	if !e.wrapping.IsBatch() {
		return nil
	}
	_, transport, _ := batchSettingsOf(e.wrapping)
	packets := e.content.Batch
	v := &BatchView{Compression: e.wrapping.Batch.Compression, Transport: cmp.Or(transport, rakNet), Packet: strconv.Itoa(min(e.wrapping.Index+1, max(1, len(packets))))}
	for i, packet := range packets[:min(len(packets), mostListed)] {
		title := "unknown"
		if p := e.packetIn(packet); p != nil {
			title = p.Title
		}
		v.Packets = append(v.Packets, Choice{strconv.Itoa(i + 1), fmt.Sprintf("%d of %d: %s", i+1, len(packets), title)})
	}
	return v
}

// headerRows adds the fields that share the bytes of the ID, as far as they are not 0.
func (f former) headerRows(header int64) {
	for _, field := range f.scope.State.Header {
		if value := field.In(header); value != 0 && f.packet() != nil {
			f.add(Row{Path: "$id." + field.Name, Label: field.Name, Text: strconv.FormatInt(value, 10), Depth: 1, Outer: true})
		}
	}
}

// withHeader gives a packet that was encoded afresh the header fields of the message that it was made from.
func withHeader(edited []byte, before *codec.Message) []byte {
	p := before.Packet()
	body := edited[len(codec.AppendID(nil, p)):]
	return append(codec.AppendHeader(nil, p, before.Root().Child("id").Int()), body...)
}
