package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/connection/paste"
	"mcpdoc/model/source"
)

func encodeCommand() *cobra.Command {
	var e packetEncoder
	cmd := &cobra.Command{
		Use:   "encode [JSON]",
		Short: "Turn the JSON of a packet into hex",
		Long: `Encode reads a packet as decode --json prints it, and prints its ID and body as
hex. The id and any count may be left out.

Without JSON, it reads one packet a line from standard input.`,
		Example: `  mcpdoc encode --protocol openboatutils '{"packet":"SetStepHeight","fields":{"height":1.25}}'
  mcpdoc encode --version 1.20.1 --state play --to client --threshold 256 < packets.jsonl`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              e.run,
	}
	e.addTo(cmd)
	return cmd
}

type packetEncoder struct {
	wireFlags

	stream  *lineStream
	codec   *codec.Codec
	message *codec.Message
	all     []reading
	byName  map[string][]reading
	parser  jsontree.Parser
	text    []byte
}

func (e *packetEncoder) run(cmd *cobra.Command, args []string) (err error) {
	if e.all, err = e.readings(cmd); err != nil {
		return err
	}
	e.stream, e.codec, e.byName = newLineStream(cmd), codec.New(deflate.Standard{}), map[string][]reading{}
	e.message = e.codec.NewMessage()
	if len(args) > 0 {
		return e.stream.finish(e.answer(args[0]))
	}
	for number, line := range e.stream.lines() {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if err := e.answer(line); err != nil {
			e.stream.write(append(asRefusal(err).AppendJSON(nil), '\n'))
			e.stream.fail(number, line, err)
		}
	}
	return e.stream.finish(nil)
}

func (e *packetEncoder) answer(text string) error {
	packet, err := e.encode(text)
	if err == nil && e.framed {
		packet, err = e.frame(packet, text)
	}
	if err == nil {
		e.text = append(codec.AppendHex(e.text[:0], packet), '\n')
		e.stream.write(e.text)
	}
	return err
}

// encode accepts several readings as long as they give the same bytes.
func (e *packetEncoder) encode(text string) (packet []byte, err error) {
	if len(e.all) == 1 {
		err = e.message.SetJSON(e.all[0].Scope, text)
		return e.message.Bytes(), err
	}
	candidates, err := e.candidatesFor(text)
	var matches []match
	differ := false
	for _, r := range candidates {
		if refused := e.message.SetJSON(r.Scope, text); refused == nil {
			differ = differ || len(matches) > 0 && !bytes.Equal(packet, e.message.Bytes())
			matches, packet = append(matches, match{r, e.message.Packet()}), append(packet[:0], e.message.Bytes()...)
		} else if err == nil || asRefusal(refused).Offset > asRefusal(err).Offset {
			err = refused
		}
	}
	switch {
	case differ:
		return nil, severalReadings(matches)
	case len(matches) > 0:
		return packet, nil
	}
	return nil, err
}

// candidatesFor narrows the readings to those with the packet that JSON names.
func (e *packetEncoder) candidatesFor(text string) ([]reading, error) {
	object, _ := e.parser.Parse(text) // the codec reports what is wrong with it
	if object.Get("packet").Kind() != jsontree.String {
		return e.all, nil
	}
	name := object.Get("packet").Text()
	if known := e.byName[name]; known != nil {
		return known, nil
	}
	var named, aliased []reading
	var names []string
	for _, r := range e.all {
		if p := r.Find(name); p != nil && model.Fold(p.Name) == model.Fold(name) {
			named = append(named, r)
		} else if p != nil {
			aliased = append(aliased, r)
		}
		for _, p := range r.Packets() {
			names = append(names, p.Name)
		}
	}
	if len(named) == 0 {
		named = aliased
	}
	if len(named) == 0 {
		return nil, fmt.Errorf("this version has no packet %q%s", name, strings.TrimSuffix("; "+source.DidYouMean(name, names), "; "))
	}
	e.byName[strings.Clone(name)] = named
	return named, nil
}

// frame prefers the frame that decode saw, while that still holds the packet.
func (e *packetEncoder) frame(packet []byte, text string) ([]byte, error) {
	object, _ := e.parser.Parse(text) // it has just been encoded
	if seen, ok := paste.AppendPlain(nil, object.Get(codec.FrameKey).Text()); ok && len(seen) > 0 {
		if inside, err := e.codec.Unframe(seen, e.threshold); err == nil && slices.Equal(inside, packet) {
			return seen, nil
		}
	}
	return e.codec.Frame(nil, packet, e.threshold)
}
