package main

import (
	"bytes"
	"errors"
	"slices"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/connection"
	"mcpdoc/model/connection/paste"
)

// openBatch is the packets whose JSON said that more would follow in their batch.
type openBatch struct {
	packets [][]byte
	size    int
	spoilt  bool // one of them failed
}

var errSpoiltBatch = errors.New("the batch that ends here is left out, as an earlier packet of it failed")

// batch adds a packet to the open batch, and returns that if the packet ends it.
// It prefers the batch that decode saw while that holds the same packets, and
// otherwise its form.
func (e *packetEncoder) batch(packet []byte, failure error, object jsontree.Value) ([]byte, error) {
	e.open.size += len(packet)
	if e.open.size <= connection.MaxBatch {
		e.open.packets = append(e.open.packets, bytes.Clone(packet))
	} else if failure == nil && !e.open.spoilt {
		failure = errors.New("the batch is larger than the limit of 16 MiB")
	}
	if object.Get(codec.MoreKey).Text() == "true" {
		e.open.spoilt = e.open.spoilt || failure != nil
		return nil, failure
	}
	ended := e.open
	e.open = openBatch{}
	switch {
	case failure != nil:
		return nil, failure
	case ended.spoilt:
		return nil, errSpoiltBatch
	}

	form := connection.Batch{Compression: connection.Compression(e.compression), NetherNet: e.netherNet}
	seen, _ := paste.AppendPlain(nil, object.Get(codec.FrameKey).Text())
	if seenForm, inside := e.wrapper.Unbatch(e.scope, seen); inside != nil {
		if !e.compressionGiven {
			form.Compression = seenForm.Compression
		}
		if !e.netherNetGiven {
			form.NetherNet = seenForm.NetherNet
		}
		if form == seenForm && slices.EqualFunc(inside, ended.packets, bytes.Equal) {
			return seen, nil
		}
	}
	return e.wrapper.Batcher(form, e.scope).Append(nil, ended.packets...)
}
