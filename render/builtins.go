package render

import (
	"mcpdoc/model"
	"mcpdoc/model/builtin"
)

func (s *Site) builtinDoc(b *builtin.Entry) *doc {
	return s.docs.get(docKey{text: model.Text{Value: b.Description}}, func() *doc { return setting{scope: s.scope(nil, nil)}.parse(b.Description) })
}

func builtinLinks() []Link {
	links := []Link{{"Built-in types", builtinsPath}}
	for _, b := range builtin.All() {
		links = append(links, Link{b.Name, builtinPath(b.Name)})
	}
	return links
}
