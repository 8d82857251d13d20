// Package capturetest makes connections and captures of them, for tests.
package capturetest

import (
	"crypto/aes"
	"fmt"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/connection"
)

// Talk is what the two sides of a connection write. It applies no effects: a test
// says for itself when states, compression and encryption change.
type Talk struct {
	Writes    []Write
	Threshold int

	protocol *model.Protocol
	version  *model.Version
	message  *codec.Message
	secret   []byte
	sent     [2][]byte // the last block of encrypted bytes, by direction
}

// Write is some bytes that are sent at once.
type Write struct {
	To   model.Direction
	Data []byte
}

// NewTalk begins a talk. Like all of this package, it panics at a mistake in the test.
func NewTalk(p *model.Protocol, version string) *Talk {
	return &Talk{Threshold: connection.NoCompression, protocol: p, version: must(p.FindVersion(version)), message: codec.New(deflate.Standard{}).NewMessage()}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// Packet encodes a packet such as "play/clientbound/KeepAlive". It makes up the fields that are left out.
func (t *Talk) Packet(path, fields string) Write {
	found := t.protocol.FindPackets(path, func(h *model.PacketHistory) bool { return h.In[t.version.Index] != nil })
	if len(found) != 1 {
		panic(fmt.Sprintf("%s names %d packets", path, len(found)))
	}
	check(t.message.Fill(found[0].In[t.version.Index], fields, codec.Defaults{}))
	return Write{found[0].To, slices.Clone(t.message.Bytes())}
}

// Say sends packets, each written as its path and perhaps, after a space, its fields.
func (t *Talk) Say(packets ...string) *Talk {
	for _, packet := range packets {
		path, fields, given := strings.Cut(packet, " ")
		if !given {
			fields = "{}"
		}
		t.Frame(t.Packet(path, fields))
	}
	return t
}

// Frame sends any bytes as a packet.
func (t *Talk) Frame(packet Write) *Talk {
	framer := connection.Framer{Compressor: deflate.Standard{}, Threshold: t.Threshold}
	return t.Send(Write{packet.To, must(framer.Append(nil, packet.Data))})
}

// Send sends bytes without a frame.
func (t *Talk) Send(w Write) *Talk {
	if t.secret != nil {
		block, mask := must(aes.NewCipher(t.secret)), make([]byte, aes.BlockSize)
		for i := range w.Data {
			block.Encrypt(mask, t.sent[w.To])
			w.Data[i] ^= mask[0]
			t.sent[w.To] = append(t.sent[w.To][1:], w.Data[i])
		}
	}
	t.Writes = append(t.Writes, w)
	return t
}

// Encrypt encrypts all that is sent from now on.
func (t *Talk) Encrypt(secret []byte) *Talk {
	t.secret, t.sent = secret, [2][]byte{slices.Clone(secret), slices.Clone(secret)}
	return t
}

// Greet sends the handshake of a login, and the player's name.
func (t *Talk) Greet() *Talk {
	return t.Say(fmt.Sprintf(`Handshake {"protocolVersion":%d,"host":"localhost","intent":"Login"}`, t.version.Number), `LoginStart {"name":"Alex"}`)
}

// Compress has the server turn compression on.
func (t *Talk) Compress(threshold int) *Talk {
	t.Say(fmt.Sprintf(`login/SetCompression {"threshold":%d}`, threshold))
	t.Threshold = threshold
	return t
}

// Join goes from the end of a login to play, with some packets of configuration on the way.
func (t *Talk) Join(configuration ...string) *Talk {
	t.Say("LoginSuccess")
	if len(t.version.PacketsOf(t.protocol.FindState("configuration"), model.Clientbound)) == 0 {
		return t
	}
	return t.Say("LoginAcknowledged").Say(configuration...).Say("clientbound/FinishConfiguration", "AcknowledgeFinishConfiguration")
}

// Bytes returns all that was sent in a direction.
func (t *Talk) Bytes(to model.Direction) (data []byte) {
	for _, w := range t.Writes {
		if w.To == to {
			data = append(data, w.Data...)
		}
	}
	return data
}
