package protocoljson

import (
	"strings"

	"mcpdoc/model"
)

// effect is what a packet does to its connection. A tool that ignores it still reads the packet.
type effect struct {
	Kind      string            `json:"kind"`
	State     string            `json:"state,omitempty"`
	Both      bool              `json:"both,omitempty"`
	Thing     string            `json:"thing,omitempty"`
	Field     string            `json:"field,omitempty"`
	Member    string            `json:"member,omitempty"`
	Entries   string            `json:"entries,omitempty"`
	TypeField string            `json:"typeField,omitempty"`
	TypeName  string            `json:"typeName,omitempty"`
	GivenAs   string            `json:"givenAs,omitempty"`
	Gives     map[string]string `json:"gives,omitempty"`
}

// effectKinds has the verb of each kind in the language.
var effectKinds = map[model.EffectKind]string{
	model.EffectEnter:      "enter",
	model.EffectVersion:    "version",
	model.EffectCompress:   "compress",
	model.EffectEncrypt:    "encrypt",
	model.EffectBundle:     "bundle",
	model.EffectWait:       "wait",
	model.EffectUnframed:   "unframed",
	model.EffectRegistries: "registries",
	model.EffectRegistry:   "registry",
	model.EffectPacks:      "packs",
	model.EffectAssume:     "assume",
	model.EffectDimension:  "dimension",
	model.EffectAdd:        "add",
	model.EffectRemove:     "remove",
	model.EffectAbout:      "about",
}

func effectOf(e model.Effect) effect {
	out := effect{
		Kind: effectKinds[e.Kind], State: e.State, Both: e.Both, Thing: e.Thing, Field: e.Field,
		Member: e.Member, Entries: e.Entries, TypeField: e.TypeField, TypeName: e.TypeName,
	}
	if e.Kind != model.EffectAssume {
		out.GivenAs = e.Given
		return out
	}
	out.Gives = map[string]string{}
	for pair := range strings.SplitSeq(e.Given, ",") {
		name, value, _ := strings.Cut(pair, "=")
		out.Gives[name] = value
	}
	return out
}
