// Package follow reads a whole connection: it turns the bytes of both
// directions into packets, each with the version and the state that it is in.
//
// A frame says nothing of how it is to be read. That depends on all that came
// before it, in both directions: the handshake gave the version, one packet
// turned compression on, another changed the state. The definitions say which
// packets do so, as their [model.Effect]s, and a [Connection] applies them.
//
// Only packets with effects are decoded here. The others are handed on as bytes
// with all that is needed to decode them, so a [Listener] can do that later, on
// other cores, or not at all.
//
//	connection  bytes to frames to packets, and the effects on later ones
//	opening     whether some bytes are a connection of the protocol at all
//	cipher      encryption, and which secret fits
//	gaps        finding the frames again after bytes were lost
//	knowledge   what a server teaches its client: registries, and the types of entities
//	dimension   what chunks do not say: the height of the world, and whether it has a sky
//	merge       two directions whose order is not known
//	backlog     keeping packets for later
package follow

import (
	"slices"
	"time"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// Options say how connections are followed.
type Options struct {
	Compressor codec.Compressor
	// Secrets are keys of [SecretSize] bytes. Each encrypted connection takes the one that fits it.
	Secrets [][]byte
	// Meaning is set to learn what the numbers in packets stand for.
	Meaning bool
	// Prepare, if set, is called before a connection takes a version. It is for a
	// protocol that at first has only the packets of its latest.
	Prepare func(*model.Version)
}

// Listener hears what a [Follower] finds, in order.
type Listener interface {
	// Packet must copy what it keeps, as a [Backlog] does.
	Packet(*Packet)
	Notice(Notice)
}

// Follower follows the connections of one protocol. It is not safe for concurrent use.
type Follower struct {
	protocol *model.Protocol
	options  Options
	listener Listener
	message  *codec.Message
	current  Packet // the one that was read last
	found    int
}

// CanFollow reports whether a protocol says how its connections begin.
func CanFollow(p *model.Protocol) bool {
	return slices.ContainsFunc(p.Latest().PacketsOf(p.States[0], model.Serverbound), func(packet *model.Packet) bool {
		return packet.HasEffect(model.EffectEnter) || packet.HasEffect(model.EffectVersion)
	})
}

// New returns a follower of a protocol that passes [CanFollow].
func New(p *model.Protocol, c *codec.Codec, options Options, listener Listener) *Follower {
	message := c.NewMessage()
	message.AllowLongTexts() // a proxy adds to the host in a handshake, and its server goes on
	return &Follower{protocol: p, options: options, listener: listener, message: message}
}

// Found counts the connections that have turned out to be of the protocol.
func (f *Follower) Found() int { return f.found }

// Packet is the content of one frame.
type Packet struct {
	Circumstances
	Def    *model.Packet // nil if its ID is unknown
	Offset int64         // of its frame, among the bytes of its direction
	Data   []byte        // its ID and body, as far as the frame gives them
	// FrameErr says what is wrong with the frame, at an offset from the start of that.
	FrameErr error
}

// Circumstances is where and when a packet was sent.
type Circumstances struct {
	Connection int       // counted from 1
	Time       time.Time // when its last byte was seen; zero if that is not known
	// Number is the protocol number that the connection began with. It is not
	// that of the Scope if the definitions lack it.
	Number int
	codec.Scope
	Bundled bool   // it stands between the delimiters of a bundle
	Subject string // as for [codec.Message.About]

	knowledge *knowledge // nil unless meanings are learnt
}

// Decode reads the packet into a message, with the meanings that its connection
// had learnt by then. It is safe for concurrent use.
func (p *Packet) Decode(m *codec.Message) error {
	if p.knowledge != nil {
		m.UseTables(p.knowledge.table)
		m.Give(p.knowledge.given)
		m.About(p.Subject)
	}
	err := m.Decode(p.Scope, p.Data)
	if p.FrameErr != nil {
		return p.FrameErr
	}
	return err
}

// Given returns what the connection says and the packet does not, as for [codec.Message.Give].
func (p *Packet) Given() map[string]string {
	if p.knowledge == nil {
		return nil
	}
	return p.knowledge.given
}

// Tables returns the registries that the server had sent by then, by name.
func (p *Packet) Tables() map[string]*model.Table {
	if p.knowledge == nil {
		return nil
	}
	return p.knowledge.tables
}

// Notice is something about a connection that is no packet.
type Notice struct {
	Connection int
	Time       time.Time
	Kind       NoticeKind
	Text       string
}

// NoticeKind says how much a [Notice] matters.
type NoticeKind uint8

// The kinds of notice.
const (
	Progress    NoticeKind = iota // all is well
	NeedsSecret                   // the rest is encrypted, and no secret was given
	Fault                         // some bytes cannot be read
)

// receivers name the directions in notices.
var receivers = [...]string{model.Clientbound: "client", model.Serverbound: "server"}

// Receiver names who gets the packets of a direction: "client" or "server".
func Receiver(to model.Direction) string { return receivers[to] }

// Opposite returns the other direction.
func Opposite(to model.Direction) model.Direction { return model.Serverbound - to }
