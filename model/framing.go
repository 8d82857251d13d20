package model

// Framing says how the packets of a state are told apart on a connection.
type Framing uint8

// The framings.
const (
	Frames    Framing = iota // each has its length in front, as in Java Edition
	Batches                  // several are compressed together, as in Bedrock Edition
	NoFraming                // each is a datagram, or has its length as a field
)

// FramingNames spells each framing as protocol.toml does.
var FramingNames = []string{Frames: "frames", Batches: "batches", NoFraming: "none"}

// MarksBatches reports whether a batch names its compression in a version.
func (s *State) MarksBatches(v *Version) bool { return v.Index >= s.MarkedFrom }

// HeaderField is a small number that shares an integer with a packet's ID, as
// those of Bedrock Edition's split-screen players do. That integer is the header.
type HeaderField struct {
	Name        string
	Shift, Bits int
}

// Mask has the field's bits of a header.
func (f HeaderField) Mask() int64 { return (1<<f.Bits - 1) << f.Shift }

// In returns the field's value in a header.
func (f HeaderField) In(header int64) int64 { return header & f.Mask() >> f.Shift }

// HeaderMask has the bits of a header that are no part of the ID.
func (s *State) HeaderMask() (mask int64) {
	for _, f := range s.Header {
		mask |= f.Mask()
	}
	return mask
}
