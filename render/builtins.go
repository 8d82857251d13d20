package render

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"mcpdoc/model"
)

// builtin is the page of a type that comes with the language.
type builtin struct {
	Name     string
	Aliases  []string // what other references call it
	Text     string   // Markdown
	Examples []builtinExample
}

type builtinExample struct {
	Declare, Type, Value, JSON string
	Bytes                      [][]string // each part's hex, and what it means if that needs saying
}

//go:embed builtins.toml
var builtinsTOML []byte

var builtins = sync.OnceValue(func() []*builtin {
	var file struct{ Type []*builtin }
	if err := toml.Unmarshal(builtinsTOML, &file); err != nil {
		panic(err)
	}
	return file.Type
})

func builtinNamed(name string) *builtin {
	if scalar := model.ScalarNamed(name); scalar != nil {
		name = scalar.Name
	}
	if i := slices.IndexFunc(builtins(), func(b *builtin) bool { return b.Name == name }); i >= 0 {
		return builtins()[i]
	}
	return nil
}

func (s *Site) builtinDoc(b *builtin) *doc {
	return s.docs.get(docKey{text: model.Text{Value: b.Text}}, func() *doc { return setting{scope: s.scope(nil, nil)}.parse(b.Text) })
}

func builtinLinks() []Link {
	links := []Link{{"Built-in types", builtinsPath}}
	for _, b := range builtins() {
		links = append(links, Link{b.Name, builtinPath(b.Name)})
	}
	return links
}
