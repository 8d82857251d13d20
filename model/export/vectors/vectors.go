// Package vectors makes test vectors: packets, each as its bytes and its values,
// to which any implementation of a protocol can be held.
//
// The values are invented, from a fixed seed, and steered until every field,
// member and branch of a packet has appeared. Each packet starts afresh, so it
// is covered by its own vectors, and those change only when its layout does.
package vectors

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
)

// vector is one line of the output.
type vector struct {
	Protocol string          `json:"protocol"`
	Version  int             `json:"version"`
	Revision string          `json:"revision,omitempty"`
	State    string          `json:"state"`
	To       string          `json:"to"`
	Channel  string          `json:"channel,omitempty"`
	Packet   string          `json:"packet"`
	ID       int             `json:"id"`
	Hex      string          `json:"hex"`
	Fields   json.RawMessage `json:"fields"`
}

var receivers = [...]string{model.Clientbound: "client", model.Serverbound: "server"}

// Write writes a version's vectors as JSON Lines. Each gap says what no vector
// of a packet has, because no value was found that does.
func Write(out *bytes.Buffer, p *model.Protocol, v *model.Version) (gaps []string, err error) {
	c, encoder := codec.New(deflate.Standard{}), json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	decoded := c.NewMessage()
	for _, packet := range v.Packets {
		all, gap := choose(c, packet)
		if gap != "" {
			gaps = append(gaps, packet.History.Path()+": "+gap)
		}
		for _, data := range all {
			// The values are those that a reader of the bytes gets.
			if err := decoded.Decode(codec.ScopeOf(packet), data); err != nil {
				return nil, fmt.Errorf("%s: %w", packet.History.Path(), err)
			}
			err := encoder.Encode(vector{
				Protocol: p.Main().Name, Version: v.Number, Revision: v.Revision,
				State: packet.StateKey(), To: receivers[packet.To], Channel: packet.Channel,
				Packet: packet.Name, ID: packet.ID, Hex: hex.EncodeToString(data), Fields: decoded.AppendFields(nil),
			})
			if err != nil {
				return nil, err
			}
		}
	}
	return gaps, nil
}

// extras is how many packets are made after all is reached, as one value of a
// number cannot show its sign, its width and its byte order.
const extras = 8

// choose returns the bytes of a packet's vectors, no two alike.
func choose(c *codec.Codec, packet *model.Packet) (all [][]byte, gap string) {
	seen := map[string]bool{}
	keep := func(m *codec.Message) {
		if !seen[string(m.Bytes())] {
			seen[string(m.Bytes())], all = true, append(all, m.Bytes())
		}
	}
	random := sample.NewRandom(c, 1)
	missing := random.Missing(packet)
	for m, err := range random.Cover(packet) {
		if err != nil {
			return all, "cannot invent its values: " + err.Error()
		}
		before := len(missing)
		missing = random.Missing(packet)
		if len(missing) < before || len(all) == 0 {
			keep(m)
		}
	}
	for range extras {
		if m, err := random.Next(packet); err == nil {
			keep(m)
		}
	}
	missing = random.Missing(packet)
	if len(missing) > 0 {
		gap = "no vector has " + strings.Join(missing, ", or ")
	}
	return all, gap
}
