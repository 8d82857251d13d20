package model

// Effect is something that a packet does to its connection, or tells whoever
// follows that. Fields and members have the names of the packet's version.
type Effect struct {
	Kind EffectKind
	// Field is the packet's field that the effect reads, if it reads one.
	Field string

	State  string // the state that is entered
	Both   bool   // the other direction enters it too
	Member string // if set, it is entered only when Field holds this member

	Entries string // the field with the entries of the registry that Field names

	Thing     string // what Field is the ID of, such as "entity"
	TypeField string // the field with the thing's type, as a string or the ID of an entry of a registry
	TypeName  string // the type, where no field gives it

	// Given is for readings: the name under which they get the type of a Thing, or
	// what a type of dimension gives them, as "minY=0,skyLight=true".
	Given string
}

// EffectKind says what an [Effect] does.
type EffectKind uint8

// The kinds of effect. The first change how later bytes are read, and the rest
// only what their values mean.
const (
	EffectEnter    EffectKind = iota // later packets are in State
	EffectVersion                    // Field is the connection's protocol number
	EffectCompress                   // Field is the threshold of later frames
	EffectEncrypt                    // later bytes are encrypted
	EffectBundle                     // the packet opens a bundle, or closes the open one
	EffectWait                       // the other side sends the next packet
	EffectUnframed                   // the packet is all that its sender says, and has no frame

	EffectRegistries // Field is NBT with all registries that the server defines
	EffectRegistry   // Field names one of them
	EffectPacks      // Field lists the packs whose entries the server need not send
	EffectAssume     // the game's own type of dimension TypeName gives Given
	EffectDimension  // Field is the type of the dimension that the player enters
	EffectAdd        // a Thing appears
	EffectRemove     // one Thing goes, or a list of them
	EffectAbout      // the packet's subject, or else Given, is the type of a Thing
)

// IsMeaning reports whether the packets after such an effect can be read without it.
func (k EffectKind) IsMeaning() bool { return k >= EffectRegistries }

// HasEffect reports whether a packet has an effect of a kind.
func (d *Def) HasEffect(kind EffectKind) bool {
	for i := range d.Effects {
		if d.Effects[i].Kind == kind {
			return true
		}
	}
	return false
}
