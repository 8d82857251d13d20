// Package builtin is the table of the types that come with the language.
//
// A type such as VInt is a primitive of the model with some parameters, a name
// and a page of documentation. All three stand in one entry of builtins.toml,
// so a new number or text type needs no Go. Types that take arguments, such as
// Array, have only their documentation here; the resolver builds those.
package builtin

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"mcpdoc/model"
)

// Source is the text of the table. It is read on first use.
//
//go:embed builtins.toml
var Source string

// Entry is one built-in type.
type Entry struct {
	Name        string
	Spellings   []string // other names that a definition may use
	Aliases     []string // what other references call it
	Reserved    bool     // a project cannot declare a type of this name
	Unit        string   // what a number counts, for a comment in code
	Description string   // Markdown
	Examples    []Example

	// Type is the type on the wire, or nil if it takes arguments to say that.
	Type *model.Type `toml:"-"`
}

// Example is a value of a type, and its bytes.
type Example struct {
	Declare string     // the declarations that Type needs
	Type    string     // as the language spells it
	Value   string     // for people
	JSON    string     // the value, where Value is not JSON
	Bytes   [][]string // each part's hex, and what it means if that needs saying
}

// All lists the entries in the order of the table.
func All() []*Entry { return table().entries }

// Named returns the entry with a name or another spelling, or nil.
func Named(name string) *Entry { return table().byName[name] }

// KnownAs returns the entry that other references call by a name, or nil.
func KnownAs(name string) *Entry { return table().byAlias[model.Fold(name)] }

type index struct {
	entries []*Entry
	byName  map[string]*Entry
	byAlias map[string]*Entry // folded; of two entries with one alias, the first
}

var table = sync.OnceValue(func() index {
	var file struct{ Type []*declaration }
	if err := toml.NewDecoder(strings.NewReader(Source)).DisallowUnknownFields().Decode(&file); err != nil {
		panic(fmt.Errorf("builtins.toml: %w", err))
	}
	all := index{byName: map[string]*Entry{}, byAlias: map[string]*Entry{}}
	for _, d := range file.Type {
		d.Type = d.wireType(all.byName)
		if d.Type != nil {
			d.Type.Builtin = d.Name
		}
		all.entries = append(all.entries, &d.Entry)
		all.byName[d.Name] = &d.Entry
		for _, spelling := range d.Spellings {
			all.byName[spelling] = &d.Entry
		}
		for _, alias := range d.Aliases {
			folded := model.Fold(alias)
			all.byAlias[folded] = cmp.Or(all.byAlias[folded], &d.Entry)
		}
	}
	return all
})

// declaration is an entry as it is written, with at most one primitive.
type declaration struct {
	Entry
	Integer, Float, Bool, UUID *model.Number
	Text                       *text
	NBT                        *model.NBTFormat
	Vector, BitSet             bool
}

// text ends at its terminator, or as its prefix says.
type text struct {
	Encoding   string
	Prefix     string // an earlier entry
	Terminator byte
	Max        int64
}

func (d *declaration) wireType(earlier map[string]*Entry) *model.Type {
	switch {
	case d.Integer != nil:
		return &model.Type{Kind: model.KindInteger, Number: *d.Integer}
	case d.Float != nil:
		return &model.Type{Kind: model.KindFloat, Number: *d.Float}
	case d.Bool != nil:
		return &model.Type{Kind: model.KindBool, Number: *d.Bool}
	case d.UUID != nil:
		return &model.Type{Kind: model.KindUUID, Number: *d.UUID}
	case d.Text != nil:
		return d.Text.wireType(earlier)
	case d.NBT != nil:
		return &model.Type{Kind: model.KindNBT, NBT: *d.NBT}
	case d.BitSet:
		return &model.Type{Kind: model.KindBitSet}
	case d.Vector:
		return &model.Type{Kind: model.KindVector}
	}
	return nil
}

func (t *text) wireType(earlier map[string]*Entry) *model.Type {
	encoding := slices.Index(model.Encodings, t.Encoding)
	if encoding < 0 || t.Prefix != "" && earlier[t.Prefix] == nil {
		panic(fmt.Sprintf("builtins.toml: unknown encoding or prefix in %+v", *t))
	}
	count := &model.Count{Ending: model.Terminated, End: t.Terminator}
	if t.Prefix != "" {
		count = &model.Count{Ending: model.Prefixed, Prefix: earlier[t.Prefix].Type}
	}
	return &model.Type{Kind: model.KindText, Encoding: model.Encoding(encoding), Count: count, Max: cmp.Or(t.Max, model.AnyLength)}
}
