package editor

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"mcpdoc/model/connection"
	"mcpdoc/model/connection/paste"
)

// A link's fragment is a stored format, described in the manual: every later
// release must open it. Keys may be added, but none may change its meaning.

// maxLinked keeps an address well below the length that browsers accept.
const maxLinked = 256 << 10

var errLongLink = errors.New("a link holds at most 256 KiB")

// link returns the fragment that reopens the current bytes, without its "#".
func (e *Editor) link() (string, error) {
	if len(e.wire) > maxLinked {
		return "", errLongLink
	}
	var settings string
	add := func(key, value string) {
		if value != "" {
			settings += "&" + key + "=" + value
		}
	}
	if e.home == nil {
		version, state, to := e.linkedFilter().spell()
		add("version", version)
		add("state", state)
		add("to", to)
	}
	if layer := e.wrapping.Layer(); layer != connection.LayerPacket {
		add("as", string(layer))
	}
	threshold, java := settingsOf(e.wrapping)
	add("threshold", threshold)
	add("java", java)
	compression, transport, packet := batchSettingsOf(e.wrapping)
	add("compression", compression)
	add("transport", transport)
	add("packet", packet)
	add("about", e.subject)
	return "hex=" + hex.EncodeToString(e.wire) + settings + linkedGiven(e.given), nil
}

// follow shows the bytes of a fragment, and reports whether it has.
func (e *Editor) follow(fragment string) (bool, error) {
	keys := keysOf(fragment)
	digits, found := keys["hex"]
	if !found {
		return false, nil
	}
	wire, err := linkedBytes(digits)
	if err == nil {
		err = e.takeSettings(keys)
	}
	if err != nil {
		return false, fmt.Errorf("cannot open the link: %w", err)
	}
	e.show(wire)
	return true, nil
}

func keysOf(fragment string) map[string]string {
	keys := map[string]string{}
	for pair := range strings.SplitSeq(strings.TrimPrefix(fragment, "#"), "&") {
		key, value, _ := strings.Cut(pair, "=")
		keys[key] = value
	}
	return keys
}

// takeSettings takes all that a link says about its bytes or, if any of it is wrong, nothing.
func (e *Editor) takeSettings(keys map[string]string) error {
	w, badWrapping := e.wrappingOf(cmp.Or(connection.Layer(keys["as"]), connection.LayerPacket), keys["threshold"], keys["java"])
	if w.IsBatch() {
		w, badWrapping = batchOf(keys["compression"], keys["transport"], keys["packet"])
	}
	var f filter
	var badFilter error
	if e.home == nil {
		f, badFilter = e.filterOf(keys["version"], keys["state"], keys["to"])
	}
	if err := cmp.Or(badWrapping, badFilter); err != nil {
		return err
	}
	e.wrapping, e.subject, e.given = w, keys["about"], givenInLink(keys)
	e.search = search{filter: f, preferred: w, layerChosen: keys["as"] != "", linkedLayer: true, linkedPlace: f.version != nil && f.to != ""}
	return nil
}

func linkedBytes(digits string) ([]byte, error) {
	if len(digits) > maxLinked*len("0x00,%20") {
		return nil, errLongLink
	}
	wire, err := paste.Parse(strings.ReplaceAll(digits, "%20", " "))
	if len(wire) > maxLinked {
		return nil, errLongLink
	}
	return wire, err
}
