package main

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"sync"
	"time"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
)

const (
	codecPeer   = "node-minecraft-protocol"
	smallPacket = 256

	// Each side is timed by its best round, so the earlier ones warm Node's compiler up.
	rounds      = 40
	roundMillis = 5
)

// codecRows compares the codec with its peer on packets from real servers.
func (b *bench) codecRows() []row {
	prepare := sync.OnceValues(b.prepareCaptures)
	var rows []row
	for _, size := range []struct {
		name, work string
		below      int
	}{{"all", "all the captures", math.MaxInt}, {"small", "the captures under 256 bytes", smallPacket}} {
		rates := sync.OnceValues(func() (pair[[]codecFigures], error) {
			c, err := prepare()
			if err != nil {
				return pair[[]codecFigures]{}, err
			}
			sets := c.below(size.below)
			return alternate(b.runs,
				func() (codecFigures, error) { return rateOf(sets, c.timeOurs) },
				func() (codecFigures, error) { return rateOf(sets, c.timeTheirs) })
		})
		rows = append(rows, row{
			name: "codec-decode-" + size.name, work: "decoding " + size.work + " to full values", peer: codecPeer, unit: "packets/s", goal: 2, isRate: true,
			measure: medianOf(rates, func(r codecFigures) []float64 { return []float64{r.Decode} }),
		}, row{
			name: "codec-encode-" + size.name, work: "encoding those values", peer: codecPeer, unit: "packets/s", goal: 2, isRate: true,
			measure: medianOf(rates, func(r codecFigures) []float64 { return []float64{r.Encode} }),
		})
	}
	return append(rows,
		b.processRow("codec-process-one", "decode --json on one packet", 5, 1, prepare),
		b.processRow("codec-process-stream", "decode --json on 100,000 lines", 3, 100_000, prepare))
}

// codecFigures is seconds for a set of captures, or packets a second.
type codecFigures struct{ Decode, Encode float64 }

func rateOf(sets []captureSet, timeSets func([]captureSet) ([]codecFigures, error)) (codecFigures, error) {
	times, err := timeSets(sets)
	var packets, decoding, encoding float64
	for i, seconds := range times {
		packets += float64(len(sets[i].Packets))
		decoding += seconds.Decode
		encoding += seconds.Encode
	}
	return codecFigures{packets / decoding, packets / encoding}, err
}

func (c *captures) timeTheirs(sets []captureSet) (times []codecFigures, err error) {
	err = c.askNode(&times, "measure", sets, strconv.Itoa(rounds), strconv.Itoa(roundMillis))
	return times, err
}

// timeOurs decodes into one message, as a reader of a stream would. Like the
// peer, it encodes each packet into a new buffer.
func (c *captures) timeOurs(sets []captureSet) (times []codecFigures, err error) {
	ours := codec.New(deflate.Standard{})
	for _, set := range sets {
		version, err := c.java.FindVersion(set.Release)
		if err != nil {
			return nil, err
		}
		scope := codec.Scope{Version: version, State: c.java.FindState("play"), To: model.Clientbound}
		values := make([]*codec.Message, len(set.Packets))
		for i, packet := range set.Packets {
			values[i] = ours.NewMessage()
			if err := values[i].Decode(scope, packet); err != nil {
				return nil, fmt.Errorf("a capture of %s: %w", set.Release, err)
			}
			if !bytes.Equal(values[i].Encode(nil), packet) {
				return nil, fmt.Errorf("a capture of %s in %s encodes to other bytes", values[i].Packet().Name, set.Release)
			}
		}
		m := ours.NewMessage()
		times = append(times, codecFigures{
			Decode: bestPass(set.Packets, func(packet []byte) { _ = m.Decode(scope, packet) }),
			Encode: bestPass(values, func(m *codec.Message) { m.Encode(nil) }),
		})
	}
	return times, nil
}

// bestPass returns the seconds that it takes to work through the items once.
func bestPass[T any](items []T, work func(T)) float64 {
	best := math.Inf(1)
	for range rounds {
		start, passes := time.Now(), 0
		for ; passes == 0 || time.Since(start) < roundMillis*time.Millisecond; passes++ {
			for _, item := range items {
				work(item)
			}
		}
		best = min(best, time.Since(start).Seconds()/float64(passes))
	}
	return best
}
