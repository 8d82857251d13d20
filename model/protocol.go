// Package model is the version-resolved form of a protocol. It is immutable
// once built, and knows nothing of files, HTML or URLs.
//
// Versions in which a declaration is unchanged, with all that it uses, share
// one [Def], so a *Def is a sound cache key for anything derived from it.
package model

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
)

// Protocol is one family of packets through all its versions.
type Protocol struct {
	Name        string // lower case and safe in a URL
	Title       string
	Description string
	Versions    []*Version       // oldest first, never empty
	States      []*State         // never empty; a protocol without states has one with no name
	Packets     []*PacketHistory // by state, direction and name
	Types       []*TypeHistory   // by slug
	Registries  Registries
	Legends     Legends
	Corrections []Correction
	// Listed is set when the versions come from a list. Otherwise they are the
	// numbers that the definitions mention, and those in between count too.
	Listed bool
	// Secondary is set for a protocol that is meant only where it is named, or where
	// no other of its project fits, as they share numbers and names.
	Secondary bool

	// Uses is the protocol whose types and registries this one borrows, or nil. Variants
	// are this one on older versions of that, and each is a VariantOf it. See [Game].
	Uses      *Protocol
	Variants  []*Protocol
	VariantOf *Protocol
}

// Correction says that a released version was described wrongly, so that an
// edit may change its bytes.
type Correction struct {
	Of     string // the name of what was wrong, or the number of a version
	Reason string
}

// Latest returns the newest version.
func (p *Protocol) Latest() *Version { return p.Versions[len(p.Versions)-1] }

// State is a phase of a connection, or a plugin channel. Each has its own IDs.
type State struct {
	Index       int // in Protocol.States
	Name        string
	Description string
	Channel     string // the newest name of the plugin channel, if it is one; see Packet.Channel
	IDType      *Type  // an integer; nil when packets carry no ID, and so all have ID 0
	// FormerChannels are the channel's older names, oldest first.
	FormerChannels []string
	// Single is set for the channel of one message, which its header names. The Name
	// is then that of the message's folder, and other states have it too.
	Single bool

	Header     []HeaderField // what else the integer of an ID holds
	Framing    Framing
	MarkedFrom int // for Batches, the Index of the first version in which they name their compression
}

// Direction says who receives a packet.
type Direction uint8

// The two directions.
const (
	Clientbound Direction = iota
	Serverbound
)

func (d Direction) String() string {
	if d == Serverbound {
		return "serverbound"
	}
	return "clientbound"
}

// Milestone is a version without its contents: its place and its names. Layouts and
// notes refer to versions by this, so that one which outlives an edit does not
// lead back to the packets from before it.
type Milestone struct {
	Index  int // in Protocol.Versions; versions are ordered by this, not by Number
	Number int
	// Revision is empty, except where a release changed a layout and kept the Number
	// of the version before it. Then it is the name of that release.
	Revision string
	Names    []string // release names, oldest first
}

// Version is a protocol with one set of layouts, which nearly always means at one
// protocol number.
type Version struct {
	Milestone
	Note    string    // plain text
	Packets []*Packet // by state, direction and ID
	Types   []*Def    // by slug

	Registries Registries // the protocol's, of which some may not exist in this version
	Legends    Legends    // likewise

	// Games is all that a mod's version runs on, oldest first. Game is the one of
	// them whose bytes Packets has. Both are nil if the version does not say.
	Games []*Game
	Game  *Game
}

// Key tells the version from all others of its protocol, wherever one is named: in
// URLs, markers, flags and messages. It is the number, unless this is a revision.
func (v *Milestone) Key() string { return cmp.Or(v.Revision, strconv.Itoa(v.Number)) }

// Label names the version's releases ("1.20.3–1.20.4"), or else its number.
func (v *Milestone) Label() string {
	switch len(v.Names) {
	case 0:
		return strconv.Itoa(v.Number)
	case 1:
		return v.Names[0]
	}
	return v.Names[0] + "–" + v.Names[len(v.Names)-1]
}

// Packet returns the packet with an ID, or nil.
func (v *Version) Packet(state *State, to Direction, id int) *Packet {
	i, found := sort.Find(len(v.Packets), func(i int) int {
		switch p := v.Packets[i]; {
		case p.State.Index != state.Index:
			return state.Index - p.State.Index
		case p.To != to:
			return int(to) - int(p.To)
		default:
			return cmp.Compare(id, p.ID)
		}
	})
	if !found {
		return nil
	}
	return v.Packets[i]
}

// PacketsOf returns the packets of one state and direction, by ID.
func (v *Version) PacketsOf(state *State, to Direction) []*Packet {
	start := func(to int) int {
		i, _ := slices.BinarySearchFunc(v.Packets, to, func(p *Packet, to int) int { return cmp.Or(p.State.Index-state.Index, int(p.To)-to) })
		return i
	}
	return v.Packets[start(int(to)):start(int(to)+1)]
}

// Packet is a packet in one version.
type Packet struct {
	*Def    // a Struct
	History *PacketHistory
	Version *Version
	State   *State
	To      Direction
	ID      int
	// Channel is the plugin channel, by its name in this version, or empty. During is then
	// the states of the game in which the packet travels, the usual one first.
	Channel string
	During  []string
}

// ByID is the order of a version's packets: by state, direction and ID.
func ByID(a, b *Packet) int {
	switch {
	case a.State.Index != b.State.Index:
		return a.State.Index - b.State.Index
	case a.To != b.To:
		return int(a.To) - int(b.To)
	}
	return cmp.Compare(a.ID, b.ID)
}

// PacketHistory is a packet through all versions.
type PacketHistory struct {
	Name  string // as declared, which is its newest name
	Slug  string
	State *State
	To    Direction
	Notes []Note    // oldest first
	In    []*Packet // by Version.Index; nil where the packet does not exist
}

// Path is the packet's full name: "play/clientbound/keep-alive".
func (h *PacketHistory) Path() string {
	if h.State.Name == "" {
		return h.To.String() + "/" + h.Slug
	}
	return h.State.Name + "/" + h.To.String() + "/" + h.Slug
}

// Latest returns the packet in the newest version that has it.
func (h *PacketHistory) Latest() *Packet { return lastOf(h.In) }

// TypeHistory is a declared type through all versions. A type exists in the
// versions in which a packet uses it; one that nothing ever uses exists
// wherever it is declared.
type TypeHistory struct {
	Name     string // as declared, which is its newest name
	Slug     string
	Prelude  bool   // it comes with the language, not from the project
	Borrowed bool   // it comes from Protocol.Uses
	Notes    []Note // oldest first
	// In is indexed by Version.Index, and nil where the type does not exist.
	// For a generic struct it holds the template, not an instance.
	In []*Def
}

// Latest returns the type in the newest version that has it.
func (h *TypeHistory) Latest() *Def { return lastOf(h.In) }

func lastOf[T any](in []*T) *T {
	for _, item := range slices.Backward(in) {
		if item != nil {
			return item
		}
	}
	return nil
}

// Note is a remark on what changed in a version.
type Note struct {
	Version *Milestone
	Text    Text // Markdown
}

// Text is something that an author wrote, and where, so that later phases can
// point at it.
type Text struct {
	Value string // what may be published: it has none of the author's comments
	At    Origin
	// Written is the text with its comments, or empty if it had none. It is only
	// for finding places in the file.
	Written string
}

// AsWritten returns the text with its comments.
func (t Text) AsWritten() string { return cmp.Or(t.Written, t.Value) }

// Origin is a place in a project. Lines and columns count from 1, columns in
// characters.
type Origin struct {
	File         string // slash-separated, from the project's root
	Line, Column int
}
