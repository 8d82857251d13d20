package model

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Registry says what the numbers of one kind stand for, through all versions:
// that item 812 is a diamond sword. It is no part of any layout, so a change to
// it changes no packet.
type Registry struct {
	Name     string // the game's, such as "entity_type"
	Aliases  []string
	Doc      Text // Markdown
	Declared Origin
	Original *Registry // that of Protocol.Uses, if this one is borrowed
	Notes    []Note    // oldest first
	// EntryDocs has the descriptions of its entries, to be had without laying out any table.
	EntryDocs map[string]Text
	// In is indexed by Version.Index, and nil where the registry does not
	// exist. Versions between which nothing changes share one Listing.
	In []*Listing
}

// Listing is what is known of a registry in a run of versions. Exactly one of
// Table, SentBy and Unknown is set.
type Listing struct {
	// Table lays the entries out when it is first called. In the browser it
	// downloads them, and gives nil if that fails.
	Table func() *Table
	// SentBy is the packet in which each server sends entries of its own.
	SentBy *PacketHistory
	// Unknown says, in Markdown, why the entries cannot be listed.
	Unknown Text

	// StatesOf is the registry whose entries' states these are, or nil.
	StatesOf *Registry
}

// Table returns the entries of a version, or an error that says why there are none.
func (r *Registry) Table(v *Version) (*Table, error) {
	listing, inVersion := r.In[v.Index], " in version "+v.Key()
	switch {
	case listing == nil:
		return nil, LookupError("there is no registry " + r.Name + inVersion)
	case listing.SentBy != nil:
		return nil, LookupError("each server sends its own " + r.Name + " registry" + inVersion + ", with " + listing.SentBy.Path())
	case listing.Table == nil:
		return nil, LookupError("the entries of " + r.Name + inVersion + " are not known: " + listing.Unknown.Value)
	case listing.Table() == nil:
		return nil, fmt.Errorf("the entries of %s %w", r.Name, ErrNotLoaded)
	}
	return listing.Table(), nil
}

// ErrNotLoaded is the one reason to have no table that may pass.
var ErrNotLoaded = errors.New("did not load")

// LookupError says why a name or a number is not found in a registry.
type LookupError string

func (e LookupError) Error() string { return string(e) }

// Registries lists a protocol's registries by name. It is a function so that a
// command which names no ID need not read them, and is nil if there are none.
type Registries func() []*Registry

// All returns the registries, by name.
func (list Registries) All() []*Registry {
	if list == nil {
		return nil
	}
	return list()
}

// Find returns the registry with a name or else an alias, or nil. It also takes
// the name as packets spell it, with a namespace in front.
func (list Registries) Find(name string) *Registry {
	all := list.All()
	name = withoutNamespace(name)
	i := slices.IndexFunc(all, func(r *Registry) bool { return r.Name == name })
	if i < 0 {
		i = slices.IndexFunc(all, func(r *Registry) bool { return slices.Contains(r.Aliases, name) })
	}
	if i < 0 {
		return nil
	}
	return all[i]
}

// Table returns the entries of the registry with a name, as [Registry.Table] does.
func (list Registries) Table(name string, v *Version) (*Table, error) {
	r := list.Find(name)
	if r == nil {
		return nil, LookupError("the entries of " + name + " are not known")
	}
	return r.Table(v)
}

// OuterRegistry stands, inside a struct, for the registry that each use of the
// struct names: the IDs in "IdSet of block" are those of blocks.
const OuterRegistry = "_"

// IDRef says that an integer, or the tag of an enum, is the ID of an entry of a
// registry. On a struct it says what [OuterRegistry] stands for. The zero IDRef
// says nothing.
type IDRef struct {
	Registry string
	Offset   int64 // the value on the wire is the ID plus this
}

// String spells the reference as it stands after "of".
func (ref IDRef) String() string {
	if ref.Offset == 0 {
		return ref.Registry
	}
	return ref.Registry + " + " + strconv.FormatInt(ref.Offset, 10)
}

// IDs returns the registry whose IDs a value holds. Unlike the field Of, it
// looks through aliases, and at the tag of an enum.
func (t *Type) IDs() IDRef {
	switch {
	case t.Of.Registry != "":
		return t.Of
	case t.Kind == KindTag || t.Kind == KindNamed && (t.Def.Form == Alias || t.Def.Form == Enum):
		return t.Def.Base.IDs()
	}
	return IDRef{}
}
