package main

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/connection"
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

Without JSON, it reads one packet a line from standard input. A line of
trace --json brings its own version, state and direction.`,
		Example: `  mcpdoc encode --protocol openboatutils '{"packet":"SetStepHeight","fields":{"height":1.25}}'
  mcpdoc encode --version 1.20.1 --state play --to client --threshold 256 < packets.jsonl`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              e.run,
	}
	e.addTo(cmd)
	cmd.Flags().StringVar(&e.compression, "compression", string(connection.Deflate), "the `METHOD` of batches: deflate, snappy, none, or off as before Network Settings")
	cmd.Flags().BoolVar(&e.netherNet, "nethernet", false, "batches lack the 0xFE that RakNet needs")
	return cmd
}

type packetEncoder struct {
	wireFlags
	compression                      string
	netherNet                        bool
	compressionGiven, netherNetGiven bool

	stream  *lineStream
	message *codec.Message
	places  placeSets
	placer  linePlacer
	byName  map[string][]connection.Place
	text    []byte // the last answer
	wrapper *connection.Wrapper
	scope   codec.Scope // of the last packet
	open    openBatch
}

// longestJSON has room for the largest packet that is a list of small structs.
const longestJSON = 256 << 20

func (e *packetEncoder) run(cmd *cobra.Command, args []string) (err error) {
	e.compressionGiven, e.netherNetGiven = cmd.Flags().Changed("compression"), cmd.Flags().Changed("nethernet")
	e.batched = e.batched || e.compressionGiven || e.netherNet
	if !slices.Contains(connection.Compressions, connection.Compression(e.compression)) {
		return usagef("--compression must be deflate, snappy, none or off")
	}
	e.places, err = e.load(cmd)
	if err != nil {
		return err
	}
	e.placer = newLinePlacer(cmd, e.wireFlags, e.places)
	e.stream = newLineStream(cmd, longestJSON)
	e.start()
	if len(args) > 0 {
		return e.finish(e.answer(args[0]))
	}
	e.stream.answerInParallel(e)
	return e.finish(nil)
}

func (e *packetEncoder) lets([]byte) bool { return true }

func (e *packetEncoder) answerInTurn(number int, line string) {
	if strings.TrimSpace(line) == "" {
		return
	}
	if err := e.answer(line); err != nil {
		e.stream.write(append(asRefusal(err).AppendJSON(nil), '\n'))
		e.stream.fail(number, line, err)
	}
}

func (e *packetEncoder) finish(err error) error {
	if err == nil && len(e.open.packets) > 0 {
		err = errors.New("the last packet has " + codec.MoreKey + ", so its batch never ends")
	}
	return e.stream.finish(err)
}

func (e *packetEncoder) start() {
	e.byName = map[string][]connection.Place{}
	c := codec.New(deflate.Standard{})
	e.message, e.wrapper = c.NewMessage(), connection.NewWrapper(c, deflate.Standard{}, e.places.carrier)
	e.message.UseChannels(e.places.channels)
}

// newWorker returns an encoder that knows only the protocols that were asked for,
// as the use of any other has to be told.
func (e *packetEncoder) newWorker() lineWorker {
	own := &packetEncoder{wireFlags: e.wireFlags, places: placeSets{asked: e.places.asked, channels: e.places.channels, unasked: func() []connection.Place { return nil }}}
	own.placer = e.placer.fork()
	own.start()
	return func(answers []byte, line sharedLine) ([]byte, bool) {
		if own.batched { // whose packets rest on each other
			return answers, false
		}
		answers, err := own.appendAnswer(answers, line.text())
		return answers, err == nil
	}
}

func (e *packetEncoder) answer(text string) (err error) {
	e.text, err = e.appendAnswer(e.text[:0], text)
	e.stream.write(e.text)
	return err
}

func (e *packetEncoder) appendAnswer(dst []byte, text string) ([]byte, error) {
	var packet []byte
	object, err := e.message.ParseJSON(text)
	if err == nil {
		packet, err = e.encode(object)
	} else if strings.TrimSpace(text) == "{" {
		err = errors.New("invalid JSON: a packet must be on one line, as jq -c writes it")
	}
	if err == nil && e.framed {
		packet, err = e.frame(packet, object)
	}
	if e.batched {
		packet, err = e.batch(packet, err, object)
	}
	if err == nil && len(e.open.packets) == 0 {
		dst = append(hex.AppendEncode(dst, packet), '\n')
	}
	return dst, err
}

func (e *packetEncoder) encode(object jsontree.Value) (packet []byte, err error) {
	places, otherKeys := e.places.asked, []string(nil)
	switch {
	case hasTraceKey(object):
		otherKeys = traceKeys
		places, err = e.placer.placesOf(object)
	case len(places) > 1:
		places, err = e.placesFor(object)
	}
	if err != nil {
		return nil, err
	}
	if len(places) > 1 {
		return e.encodeInAny(places, object, otherKeys)
	}
	e.scope = places[0].Scope()
	return e.message.Encode(e.scope, object, otherKeys)
}

// encodeInAny accepts several places as long as they give the same bytes.
func (e *packetEncoder) encodeInAny(places []connection.Place, object jsontree.Value, otherKeys []string) (packet []byte, err error) {
	var choices []string
	differ := false
	for _, place := range places {
		refused := e.message.SetObject(place.Scope(), object, otherKeys)
		switch {
		case refused == nil:
			differ = differ || len(choices) > 0 && !bytes.Equal(packet, e.message.Bytes())
			choices = append(choices, fmt.Sprintf("%s (%s)", flagsFor(place), e.message.Packet().Name))
			packet, e.scope = append(packet[:0], e.message.Bytes()...), place.Scope()
		case err == nil || asRefusal(refused).Offset > asRefusal(err).Offset:
			err = refused
		}
	}
	switch {
	case differ:
		return nil, severalFit(choices)
	case len(choices) > 0:
		return packet, nil
	}
	return nil, err
}

// placesFor narrows the places to those with the packet that JSON names.
func (e *packetEncoder) placesFor(object jsontree.Value) ([]connection.Place, error) {
	if object.Get("packet").Kind() != jsontree.String {
		return e.places.asked, nil
	}
	name := object.Get("packet").Text()
	if known := e.byName[name]; known != nil {
		return known, nil
	}
	found := placesWith(name, e.places.asked)
	if len(found) == 0 {
		found = placesWith(name, e.places.unasked())
		if len(found) == 0 {
			return nil, e.unknownPacket(name)
		}
		e.stream.tell("mcpdoc: %s is a packet of --protocol %s, so using that", name, found[0].Protocol.Name)
	}
	e.byName[strings.Clone(name)] = found
	return found, nil
}

// placesWith prefers the places where a name is a packet's own to those where it is an alias.
func placesWith(name string, places []connection.Place) []connection.Place {
	var named, aliased []connection.Place
	for _, place := range places {
		switch p := place.Scope().Find(name); {
		case p == nil:
		case model.Fold(p.Name) == model.Fold(name):
			named = append(named, place)
		default:
			aliased = append(aliased, place)
		}
	}
	if len(named) > 0 {
		return named
	}
	return aliased
}

func (e *packetEncoder) unknownPacket(name string) error {
	var names []string
	for _, place := range e.places.asked {
		for _, p := range place.Scope().Packets() {
			names = append(names, p.Name)
		}
	}
	return fmt.Errorf("this version has no packet %.200q%s", name, strings.TrimSuffix("; "+source.DidYouMean(name, names), "; "))
}

// frame prefers the frame that decode saw, while that still holds the packet.
func (e *packetEncoder) frame(packet []byte, object jsontree.Value) ([]byte, error) {
	framer := connection.Framer{Compressor: deflate.Standard{}, Threshold: e.threshold}
	if seen, ok := paste.AppendPlain(nil, object.Get(codec.FrameKey).Text()); ok && len(seen) > 0 {
		if inside, err := framer.Unframe(seen); err == nil && bytes.Equal(inside, packet) {
			return seen, nil
		}
	}
	return framer.Append(nil, packet)
}
