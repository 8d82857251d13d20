package main

import (
	"encoding/hex"
	"slices"
	"strings"

	"mcpdoc/model/connection"
	"mcpdoc/model/connection/paste"
)

// streamDecoder answers the lines of standard input. Each is a packet, but the rows of a dump are one together.
type streamDecoder struct {
	*packetDecoder
	places        placeSets
	blankIsPacket bool
	dumps         paste.Grouper
	wraps         wrapWatch
}

func newStreamDecoder(d *packetDecoder, places placeSets) *streamDecoder {
	// Only a packet without an ID can be no bytes at all.
	hasID := slices.ContainsFunc(places.asked, func(p connection.Place) bool { return p.State.IDType != nil })
	return &streamDecoder{packetDecoder: d, places: places, blankIsPacket: !d.framed && !hasID}
}

func (s *streamDecoder) answerAll() {
	switch {
	case !s.asJSON: // only JSON must answer each line before it reads the next
		paste.Unwrap(paste.Packets(s.stream.lines()), s.guesser.fits)(s.answerText)
	case len(s.places.asked) > 1 || s.batched: // each guess rests on the lines before it
		paste.Packets(s.stream.lines())(s.answerText)
	default:
		s.stream.answerInParallel(s)
		s.dumps.Flush(s.answerText)
	}
	if s.wraps.suspected() {
		s.stream.tell("mcpdoc: each line was read as a packet; if they are one that was wrapped, as by xxd -p, join them: tr -d '\\n'")
	}
}

// answerText always asks for the next text, as a fault lets the later ones run.
func (s *streamDecoder) answerText(number int, text string) (more bool) {
	if !s.blankIsPacket && strings.TrimSpace(text) == "" {
		return true
	}
	err := s.answer(text)
	if err != nil {
		s.stream.fail(number, text, err)
	}
	s.wraps.see(paste.MayGoOn(text), err)
	return true
}

func (s *streamDecoder) answerInTurn(number int, line string) {
	s.dumps.Add(number, line, s.answerText)
}

// lets holds back a line that follows the rows of a dump, as it may be the last of them.
func (s *streamDecoder) lets(line []byte) bool {
	if s.dumps.IsOpen() {
		return false
	}
	s.wraps.see(paste.MayGoOn(line), nil)
	return true
}

func (s *streamDecoder) newWorker() lineWorker {
	own := &packetDecoder{decodeFlags: s.decodeFlags, stream: s.stream, isWorker: true, onFault: func([]byte) {}}
	own.start(s.places)
	return func(answers []byte, line sharedLine) ([]byte, bool) {
		own.text = answers
		data, err := hex.AppendDecode(own.input[:0], line.bytes()) // plain hex need not become a string
		if err == nil {
			err = own.answerBytes(data)
		} else if text := line.text(); !paste.StartsDump(text) {
			err = own.answer(text)
		}
		return own.text, err == nil
	}
}

// wrapWatch notices lines that look like one packet that was wrapped.
type wrapWatch struct {
	lines, full int
	lastFull    bool
	failed      bool // in or after a full line
}

// see takes a line of which [paste.MayGoOn] holds as full.
func (w *wrapWatch) see(full bool, err error) {
	w.failed = w.failed || err != nil && (full || w.lastFull)
	w.lines, w.lastFull = w.lines+1, full
	if full {
		w.full++
	}
}

func (w *wrapWatch) suspected() bool {
	return w.lines > 1 && (w.failed || w.full == w.lines-1 && !w.lastFull)
}
