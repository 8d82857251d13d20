package render

import (
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/prose"
	"mcpdoc/render/subject"
)

// description is Markdown in a protocol's definitions.
type description struct {
	text        model.Text
	declaration model.Text           // of the packet or the type that it stands in, if any
	packet      *model.PacketHistory // nil unless that is a packet
}

// descriptionsOf lists the descriptions and notes of packets and types that could have a mistake, once each.
func descriptionsOf(p *model.Protocol) (all []description) {
	for _, ref := range subject.All(p) {
		var declaration model.Text // the same in every layout
		seen := map[model.Text]bool{}
		add := func(text model.Text) {
			if text.Value == "" || seen[text] {
				return
			}
			seen[text] = true
			// Every link and embed needs one of these, and most texts have none.
			if strings.ContainsAny(text.Value, "[`~") || prose.Check(text.Value) != nil {
				all = append(all, description{text, declaration, ref.Packet})
			}
		}
		for def := range ref.Layouts(p) {
			declaration = def.Source
			eachDescription(def, add)
		}
		for _, note := range ref.Notes() {
			add(note.Text)
		}
	}
	return all
}

func eachDescription(def *model.Def, visit func(model.Text)) {
	var visitItems func([]model.Item)
	visitItems = func(items []model.Item) {
		for _, item := range items {
			if item.Field != nil {
				visit(item.Field.Doc)
				continue
			}
			visit(item.Branch.Doc)
			visitItems(item.Branch.Then)
			visitItems(item.Branch.Else)
		}
	}
	visit(def.Doc)
	visitItems(def.Items)
	for _, param := range def.Params {
		visit(param.Doc)
	}
	for _, m := range def.Members {
		visit(m.Doc)
		visitItems(m.Body)
	}
}

// descriptionSet gathers texts, each once.
type descriptionSet struct {
	all  []description
	seen map[model.Text]bool
}

func newDescriptionSet() *descriptionSet { return &descriptionSet{seen: map[model.Text]bool{}} }

func (s *descriptionSet) add(text model.Text) {
	if text.Value != "" && !s.seen[text] {
		s.seen[text], s.all = true, append(s.all, description{text: text})
	}
}

// registryDescriptions lists the Markdown of a protocol's registries and their entries.
func registryDescriptions(p *model.Protocol) []description {
	found := newDescriptionSet()
	for _, r := range p.Registries.All() {
		found.add(r.Doc)
		for _, note := range r.Notes {
			found.add(note.Text)
		}
		for _, listing := range r.In {
			if listing != nil {
				found.add(listing.Unknown)
			}
		}
		for _, text := range r.EntryDocs {
			found.add(text)
		}
	}
	return found.all
}

// legendDescriptions lists the descriptions and notes of a protocol's legends.
func legendDescriptions(p *model.Protocol) []description {
	found, visited := newDescriptionSet(), map[*model.Class]bool{}
	for _, legend := range p.Legends.All() {
		found.add(legend.Doc)
		for _, subject := range legend.Subjects {
			for _, note := range subject.Notes() {
				found.add(note.Text)
			}
			for _, class := range subject.In {
				if class != nil && !visited[class] {
					visited[class] = true
					found.addClass(class)
				}
			}
		}
	}
	return found.all
}

func (s *descriptionSet) addClass(class *model.Class) {
	s.add(class.Doc)
	for _, row := range class.Rows {
		s.add(row.Doc)
		for _, value := range row.Values {
			s.add(value.Doc)
		}
	}
}
