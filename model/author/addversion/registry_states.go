package addversion

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

func (r BlockReport) inOrder() []model.Entry {
	return slices.SortedFunc(maps.Values(r), func(a, b model.Entry) int { return cmp.Compare(a.ID, b.ID) })
}

func (e *registryEditor) updateStates(p *model.Protocol) error {
	for _, registry := range p.Registries.All() {
		decl := e.gameStates(p, registry)
		carried, err := registry.Table(p.Latest())
		if decl != nil && err == nil {
			e.note(e.mergeStates(decl, carried))
		}
	}
	return nil
}

// mergeStates moves each block whose properties are not those carried over into
// a group that has the reported ones: one that is there, or else a new one.
func (e *registryEditor) mergeStates(decl *syntax.Node, carried *model.Table) RegistryChange {
	change := RegistryChange{Registry: decl.Name.Text}
	settled := map[string]*syntax.Node{} // a member of a group, by the group's properties
	for _, n := range openEntries(decl.Body) {
		block := carried.Named(n.Name.Text)
		switch {
		case block == nil:
		case spell(block.Properties) == spell(e.request.Blocks[block.Name].Properties):
			settled[spell(block.Properties)] = n
		default:
			e.end(n)
			change.Moved++
		}
	}

	joining, founding := map[*syntax.Node][]*syntax.Node{}, map[string][]model.Entry{}
	var newGroups []string
	for _, block := range e.request.Blocks.inOrder() {
		properties, had := spell(block.Properties), carried.Named(block.Name)
		if had == nil || properties == "" || properties == spell(had.Properties) {
			continue
		}
		if len(had.Properties) == 0 {
			change.New++
		}
		if member := settled[properties]; member != nil {
			joining[member] = joined(append(joining[member], e.newEntry(block.Name)))
			continue
		}
		if founding[properties] == nil {
			newGroups = append(newGroups, properties)
		}
		founding[properties] = append(founding[properties], block)
	}
	decl.Body = insertBefore(decl.Body, joining)
	for _, properties := range newGroups {
		decl.Body = append(decl.Body, e.newGroup(founding[properties])...)
	}
	return change
}

// spell is equal for two lists of properties that give the same states.
func spell(properties []*model.Property) string {
	var text strings.Builder
	for _, p := range properties {
		fmt.Fprintln(&text, *p)
	}
	return text.String()
}

// newGroup lists blocks that have the same properties, and then those.
func (e *registryEditor) newGroup(blocks []model.Entry) (nodes []*syntax.Node) {
	for _, block := range blocks {
		nodes = append(nodes, e.newEntry(block.Name))
	}
	last := nodes[len(nodes)-1]
	for _, p := range blocks[0].Properties {
		line := &syntax.Node{Kind: syntax.Property, Name: syntax.Word{Text: p.Name}}
		for _, value := range p.Values {
			line.Values = append(line.Values, syntax.Value{Word: syntax.Word{Text: value}, Default: value == p.Default})
		}
		last.Body = append(last.Body, line)
	}
	return joined(nodes)
}
