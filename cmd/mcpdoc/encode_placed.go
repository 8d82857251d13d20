package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/connection"
	"mcpdoc/model/connection/follow"
)

// A line of trace --json says where its packet is, as flags do for a plain line.
// One stream can so hold all the states and versions of a capture.

// traceKeys is what trace adds to the object of a packet.
var traceKeys = []string{"version", "state", "to", "connection", "time", "bundled"}

func hasTraceKey(object jsontree.Value) bool {
	for key := range object.Members() {
		if key != "packet" && key != "id" && key != "fields" && slices.Contains(traceKeys, key) {
			return true
		}
	}
	return false
}

// placeWords is what a line says of its place. Each is empty if it does not.
type placeWords struct{ version, state, to string }

// linePlacer finds the places that lines name.
type linePlacer struct {
	flags        wireFlags
	versionGiven bool
	asked        []connection.Place
	// protocol is the one whose versions the lines name. It is resolved on first use.
	protocol func() (*model.Protocol, error)
	found    map[placeWords][]connection.Place
}

func newLinePlacer(cmd *cobra.Command, flags wireFlags, places placeSets) linePlacer {
	protocol := func() (*model.Protocol, error) {
		if flags.protocol == "" {
			return protocolToFollow(cmd, flags.home)
		}
		if named := places.anyVersion(); len(named) > 0 {
			return named[0], nil
		}
		return nil, errors.New("other versions of " + flags.protocol + " have mistakes, which mcpdoc check lists")
	}
	return linePlacer{flags: flags, versionGiven: cmd.Flags().Changed("version"), asked: places.asked, protocol: sync.OnceValues(protocol)}
}

// fork returns a placer for a worker. It leaves alone what the stream's own may be changing.
func (l *linePlacer) fork() linePlacer {
	return linePlacer{flags: l.flags, versionGiven: l.versionGiven, asked: l.asked, protocol: l.protocol}
}

func (l *linePlacer) placesOf(object jsontree.Value) ([]connection.Place, error) {
	words, err := readPlaceWords(object)
	if err != nil {
		return nil, err
	}
	if known := l.found[words]; known != nil {
		return known, nil
	}
	places, key, err := l.find(words)
	if err != nil {
		return nil, &codec.Error{InJSON: true, Offset: object.Get(key).Offset(), Reason: err.Error()}
	}
	const mostRemembered = 4096 // a status query may give any version
	if l.found == nil || len(l.found) == mostRemembered {
		l.found = map[placeWords][]connection.Place{}
	}
	l.found[placeWords{strings.Clone(words.version), strings.Clone(words.state), strings.Clone(words.to)}] = places
	return places, nil
}

// readPlaceWords takes null, which jq gives for a key that is not there, for no value.
func readPlaceWords(object jsontree.Value) (words placeWords, err error) {
	for key, value := range object.Members() {
		var word *string
		switch key {
		case "version":
			word = &words.version
		case "state":
			word = &words.state
		case "to":
			word = &words.to
		}
		if word == nil || value.Kind() == jsontree.Null {
			continue
		}
		isWord := value.Kind() == jsontree.String && value.Text() != "" || value.Kind() == jsontree.Number && key == "version"
		switch {
		case *word != "":
			return words, &codec.Error{InJSON: true, Offset: value.Offset(), Reason: fmt.Sprintf("the key %q is given twice", key)}
		case !isWord:
			return words, &codec.Error{InJSON: true, Offset: value.Offset(), Reason: fmt.Sprintf("expected what --%s takes as %q", key, key)}
		}
		*word = value.Text()
	}
	return words, nil
}

// find returns the places that both a line and the flags allow, or else the key at fault.
func (l *linePlacer) find(words placeWords) (places []connection.Place, key string, err error) {
	line := l.flags
	if words.to != "" {
		line.to = receiverOf(words.to)
	}
	if words.state != "" {
		line.state = words.state
	}
	switch {
	case words.to != "" && !slices.Contains(receivers, line.to):
		return nil, "to", errors.New(`"to" must be client or server`)
	case l.flags.to != "" && line.to != l.flags.to:
		return nil, "to", contradiction("goes to the "+line.to, "--to "+l.flags.to)
	}

	if words.version == "" {
		places = slices.DeleteFunc(slices.Clone(l.asked), line.rulesOut)
	} else {
		p, err := l.protocol()
		if err != nil {
			return nil, "version", err
		}
		line.version, err = l.versionIn(p, words.version, line.state)
		if err != nil {
			return nil, "version", err
		}
		places, err = line.placesOf(p)
		if err != nil {
			return nil, "state", err
		}
		places = slices.DeleteFunc(places, l.flags.rulesOut)
	}
	switch {
	case len(places) > 0:
		return places, "", nil
	case l.flags.state != "" && !strings.EqualFold(line.state, l.flags.state):
		return nil, "state", contradiction(fmt.Sprintf("is in the state %.200q", line.state), "--state "+l.flags.state)
	}
	return nil, "state", errors.New("this version has no packets in that state and direction")
}

// versionIn returns the key of the version that a line names, if the flags allow it.
func (l *linePlacer) versionIn(p *model.Protocol, text, state string) (string, error) {
	v, err := p.FindVersion(text)
	if number, notNumber := strconv.Atoi(text); err != nil && notNumber == nil {
		v = follow.StandIn(p, number, state)
	}
	switch {
	case v == nil && l.flags.protocol == "":
		return "", fmt.Errorf("%w; for another protocol, give --protocol", err)
	case v == nil:
		return "", err
	}
	if !l.versionGiven {
		return v.Key(), nil
	}
	given, err := p.FindVersion(l.flags.version)
	if err != nil || given != v && strconv.Itoa(given.Number) != text { // a number leaves its revisions open
		return "", contradiction("is of version "+text, "--version "+l.flags.version)
	}
	return given.Key(), nil
}

func contradiction(line, flag string) error {
	return fmt.Errorf("the packet %s, but %s was given; leave out the flag, or change the line", line, flag)
}
