package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/connection"
	"mcpdoc/model/connection/paste"
)

func decodeCommand() *cobra.Command {
	var d packetDecoder
	cmd := &cobra.Command{
		Use:   "decode [HEX]",
		Short: "Explain the bytes of a packet",
		Long: `Decode shows which bytes of a packet are which field, or prints the packet as
JSON. The bytes are a packet, its frame or a batch, as hex in any common spelling, an
array, a line of a log or a hex dump. What the flags leave open is worked out
from the bytes.

Without HEX, it reads one packet a line from standard input.`,
		Example: `  mcpdoc decode --protocol openboatutils --state settings --to client 00013fa00000
  mcpdoc decode --version 1.20.1 --state play --to client --json < packets.txt`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              d.run,
	}
	d.addTo(cmd)
	cmd.Flags().BoolVar(&d.asJSON, "json", false, "print one line of JSON for each packet")
	cmd.Flags().BoolVar(&d.explain, "explain", false, "add what the values mean to the JSON, such as the names of IDs")
	d.reading.addTo(cmd)
	return cmd
}

type decodeFlags struct {
	wireFlags
	asJSON, explain bool
	reading         readingFlags
}

type packetDecoder struct {
	decodeFlags

	stream *lineStream
	// isWorker says that the answers pile up in text, and are not for it to write.
	isWorker bool
	// onFault is told the bytes of a packet that has failed.
	onFault     func(data []byte)
	guesser     *guesser
	message     *codec.Message
	input, text []byte
	dumper      dumper
	answers     int
	first       connection.Reading // of the text that is being answered
	batch       []byte             // that which is being answered
	left        int                // how many of its packets follow the current one
}

func (d *packetDecoder) run(cmd *cobra.Command, args []string) error {
	places, err := d.load(cmd)
	if err != nil {
		return err
	}
	if err := d.reading.parse(places); err != nil {
		return err
	}
	d.stream = newLineStream(cmd, paste.MaxText)
	d.start(places)
	d.onFault = func(data []byte) { d.guesser.pointElsewhere(data, d.message.Packet()) }
	if len(args) > 0 {
		return d.stream.finish(d.answer(strings.Join(args, " ")))
	}
	newStreamDecoder(d, places).answerAll()
	return d.stream.finish(nil)
}

func (d *packetDecoder) start(places placeSets) {
	c := codec.New(deflate.Standard{})
	d.message = c.NewMessage()
	d.message.UseChannels(places.channels)
	d.message.Give(d.reading.values)
	d.guesser = newGuesser(c, &d.wireFlags, places, d.stream.tell)
}

// write takes d.text with an answer appended.
func (d *packetDecoder) write(text []byte) {
	d.text = text
	if !d.isWorker {
		d.stream.write(text)
		d.text = text[:0]
	}
}

// answer writes what each packet of a text holds, as far as that can be read.
// There are several only in a row of frames or a batch.
func (d *packetDecoder) answer(text string) error {
	data, err := paste.Append(d.input[:0], text)
	if err != nil {
		return d.refuse(err)
	}
	return d.answerBytes(data)
}

// answerBytes takes d.input with the bytes of a text.
func (d *packetDecoder) answerBytes(data []byte) error {
	d.input = data
	err := d.answerPacket(&d.first, data, nil)
	if len(d.first.Content.Rest) > 0 || d.left > 0 {
		err = cmp.Or(err, d.answerLaterPackets(&d.first))
	}
	d.batch = nil
	return err
}

// answerLaterPackets answers the rest of a row of frames, or of a batch.
func (d *packetDecoder) answerLaterPackets(first *connection.Reading) (err error) {
	var r connection.Reading
	for frame := range connection.Frames(first.Content.Rest) {
		err = cmp.Or(err, d.answerPacket(&r, frame, first))
	}
	for d.left > 0 {
		packet := first.Content.Batch[len(first.Content.Batch)-d.left]
		d.left--
		err = cmp.Or(err, d.answerPacket(&r, packet, first))
	}
	return err
}

// answerPacket answers the first packet of some bytes, and takes the arguments of [guesser.read].
func (d *packetDecoder) answerPacket(r *connection.Reading, data []byte, first *connection.Reading) error {
	if err := d.guesser.read(r, data, first, d.asJSON); err != nil {
		*r = connection.Reading{}
		return d.refuse(err)
	}
	if r.Wrapping.IsBatch() && r.FrameErr == nil {
		d.batch, d.left = data, len(r.Content.Batch)-1
	}
	own := data[:len(data)-len(r.Content.Rest)]
	err := d.show(r, own)
	if err != nil && !errors.As(err, new(gridError)) && !r.Content.TooLarge && (first == nil || d.batch == nil) { // a batch is pointed out once
		d.onFault(own)
	}
	return err
}

// refuse answers bytes that have no reading.
func (d *packetDecoder) refuse(err error) error {
	if d.asJSON {
		d.write(append(asRefusal(err).AppendJSON(d.text), '\n'))
	}
	return err
}

// show writes a reading of some bytes, and returns its fault.
func (d *packetDecoder) show(r *connection.Reading, data []byte) error {
	err := d.message.Decode(r.Scope(), r.Content.Packet)
	if r.FrameErr != nil && (d.asJSON || !r.Content.Found) {
		return d.refuse(r.FrameErr)
	}
	if d.reading.asksOfGrids() && err == nil && r.FrameErr == nil {
		return d.showGrids()
	}
	if d.asJSON {
		d.writeJSON(r, data, err == nil)
		return err
	}
	d.write(d.dumper.appendDump(d.afterLast(), r, d.message))
	if r.FrameErr != nil {
		return r.FrameErr
	}
	return err
}

// afterLast starts an answer. Those for people have a blank line between them.
func (d *packetDecoder) afterLast() []byte {
	d.answers++
	if d.answers > 1 && !d.asJSON {
		return append(d.text, '\n')
	}
	return d.text
}

// gridError is a question that a sound packet has no answer to.
type gridError struct{ error }

func (d *packetDecoder) showGrids() error {
	text, err := d.reading.appendAnswer(d.afterLast(), d.message, d.asJSON)
	if err != nil {
		return d.refuse(gridError{err})
	}
	d.write(text)
	return nil
}

func (d *packetDecoder) writeJSON(r *connection.Reading, data []byte, whole bool) {
	var text []byte
	if d.explain {
		text = d.message.AppendExplained(d.text)
	} else {
		text = d.message.AppendJSON(d.text)
	}
	switch {
	case d.left > 0:
		text = fmt.Appendf(text[:len(text)-1], `,%q:true}`, codec.MoreKey)
	case whole && d.batch != nil: // its form, too, is known only from its bytes
		text = fmt.Appendf(text[:len(text)-1], `,%q:"%x"}`, codec.FrameKey, d.batch)
	case whole && r.Wrapping.Framed && r.Wrapping.Java == nil && d.frameIsUnusual(r, data):
		text = fmt.Appendf(text[:len(text)-1], `,%q:"%x"}`, codec.FrameKey, data)
	}
	d.write(append(text, '\n'))
}

// frameIsUnusual reports whether encode might frame the packet differently. No
// two implementations of zlib need agree.
func (d *packetDecoder) frameIsUnusual(r *connection.Reading, frame []byte) bool {
	if r.Wrapping.Compressed && len(r.Content.Packet) >= r.Wrapping.Threshold {
		return true
	}
	usual, err := d.guesser.recogniser.Wrap(r.Wrapping, r.Scope(), r.Content.Packet)
	return err != nil || !bytes.Equal(usual, frame)
}
