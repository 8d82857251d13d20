package main

import (
	"bytes"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/connection/paste"
)

func decodeCommand() *cobra.Command {
	var d packetDecoder
	cmd := &cobra.Command{
		Use:   "decode [HEX]",
		Short: "Explain the bytes of a packet",
		Long: `Decode shows which bytes of a packet are which field, or prints the packet as
JSON. The bytes are the packet's ID and body, as hex in any common spelling, a
Java array or a hex dump.

Without HEX, it reads one packet a line from standard input.`,
		Example: `  mcpdoc decode --protocol openboatutils --state settings --to client 00013fa00000
  mcpdoc decode --version 1.20.1 --state play --to client --json < packets.txt`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              d.run,
	}
	d.addTo(cmd)
	cmd.Flags().BoolVar(&d.asJSON, "json", false, "print one line of JSON for each packet")
	cmd.Flags().BoolVar(&d.explain, "explain", false, "add what the values mean to the JSON, such as the names of IDs")
	return cmd
}

type packetDecoder struct {
	wireFlags
	asJSON, explain bool

	stream      *lineStream
	codec       *codec.Codec
	message     *codec.Message
	all, chosen []reading
	input, text []byte
	dumps       int
}

func (d *packetDecoder) run(cmd *cobra.Command, args []string) (err error) {
	if d.all, err = d.readings(cmd); err != nil {
		return err
	}
	d.stream, d.codec = newLineStream(cmd), codec.New(deflate.Standard{})
	d.message = d.codec.NewMessage()
	if len(args) > 0 {
		return d.stream.finish(d.answer(strings.Join(args, " ")))
	}
	// Only a packet without an ID can be no bytes at all.
	blankIsPacket := !slices.ContainsFunc(d.all, func(r reading) bool { return r.State.IDType != nil }) && !d.framed
	for number, text := range paste.Packets(d.stream.lines()) {
		if strings.TrimSpace(text) == "" && !blankIsPacket {
			continue
		}
		if err := d.answer(text); err != nil {
			d.stream.fail(number, text, err)
		}
	}
	return d.stream.finish(nil)
}

// answer writes what a packet holds, as far as that can be read.
func (d *packetDecoder) answer(text string) error {
	packet, err := d.unwrap(text)
	r := d.all[0]
	if err == nil && len(d.all) > 1 {
		r, err = d.choose(packet)
	}
	if err != nil {
		if d.asJSON {
			d.stream.write(append(asRefusal(err).AppendJSON(nil), '\n'))
		}
		return err
	}
	err = d.message.Decode(r.Scope, packet)
	if !d.asJSON {
		if d.dumps++; d.dumps > 1 {
			d.stream.write([]byte("\n"))
		}
		writeDump(d.stream.out, r, d.message)
		return err
	}
	if d.explain {
		d.text = d.message.AppendExplained(d.text[:0])
	} else {
		d.text = d.message.AppendJSON(d.text[:0])
	}
	if err == nil && d.framed && d.frameIsUnusual(packet) {
		d.text = append(d.text[:len(d.text)-1], `,"`+codec.FrameKey+`":"`...)
		d.text = append(codec.AppendHex(d.text, d.input), `"}`...)
	}
	d.text = append(d.text, '\n')
	d.stream.write(d.text)
	return err
}

func (d *packetDecoder) unwrap(text string) (packet []byte, err error) {
	if d.input, err = paste.Append(d.input[:0], text); err != nil || !d.framed {
		return d.input, err
	}
	return d.codec.Unframe(d.input, d.threshold)
}

// frameIsUnusual reports whether encode might frame the packet differently. No
// two implementations of zlib need agree.
func (d *packetDecoder) frameIsUnusual(packet []byte) bool {
	if d.threshold >= 0 && len(packet) >= d.threshold {
		return true
	}
	usual, err := d.codec.Frame(nil, packet, d.threshold)
	return err != nil || !bytes.Equal(usual, d.input)
}

// choose returns the one reading in which the bytes are a packet or, if there
// is none, the one that gets furthest.
func (d *packetDecoder) choose(packet []byte) (reading, error) {
	var matches []match
	best, furthest := d.all[0], -1
	for _, r := range d.all {
		if err := d.message.Decode(r.Scope, packet); err == nil {
			if packet := d.message.Packet(); len(matches) == 0 || matches[len(matches)-1].packet != packet.Twin() {
				matches = append(matches, match{r, packet})
			}
		} else if offset := asRefusal(err).Offset; offset > furthest {
			best, furthest = r, offset
		}
	}
	switch {
	case len(matches) > 1:
		return best, severalReadings(matches)
	case len(matches) == 0:
		d.stream.tell("mcpdoc: the bytes fit no packet; %s gets furthest", best.flags())
		return best, nil
	}
	if best = matches[0].reading; d.asJSON && !slices.Contains(d.chosen, best) {
		d.chosen = append(d.chosen, best)
		d.stream.tell("mcpdoc: only %s fits, so using that", best.flags())
	}
	return best, nil
}
