package addversion

import (
	"fmt"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/syntax"
)

// gameNamespace marks the registries that a new version of the game can change.
const gameNamespace = "minecraft"

// RegistryChange is what a new version does to one registry.
type RegistryChange struct {
	Registry   string
	Unreported bool // no report has it, so it is marked as unknown
	New, Moved int
	Gone       []string
}

type registryEditor struct {
	*editor
	changes []RegistryChange
}

// updateRegistries brings the game's registries up to date in the latest
// version. Left alone they would carry over, and give wrong names.
func updateRegistries(in resolve.Input, request Request) (resolve.Input, []RegistryChange, error) {
	e := &registryEditor{editor: newEditor(in, request)}
	// The states follow from the blocks, so each step sees what the last one made.
	for _, step := range []func(*model.Protocol) error{e.updateLists, e.updateStates, e.verify} {
		protocol, mistakes := resolve.Protocol(e.edited())
		if err := firstObstacle(mistakes); err != nil {
			return in, nil, fmt.Errorf("the new version would bring a mistake, so nothing is changed:\n%w", err)
		}
		if err := step(protocol); err != nil {
			return in, nil, err
		}
	}
	return e.edited(), e.changes, nil
}

// declaration finds the line of a registry that holds in the latest version,
// unless the server sends the registry there.
func (e *registryEditor) declaration(p *model.Protocol, registry *model.Registry) *syntax.Node {
	listing := registry.In[p.Latest().Index]
	if listing == nil || listing.SentBy != nil {
		return nil
	}
	var latest *syntax.Node
	for _, n := range e.treeOf(registry.Declared.File).Decls {
		if n.Kind == syntax.Registry && n.Name.Text == registry.Name {
			latest = n
		}
	}
	return latest
}

func (e *registryEditor) updateLists(p *model.Protocol) error {
	for _, registry := range p.Registries.All() {
		decl := e.declaration(p, registry)
		if decl == nil || decl.Expr.String() != "Registry["+gameNamespace+"]" {
			continue
		}
		entries := e.request.Registries.entriesOf(registry)
		if i := slices.IndexFunc(entries, func(entry model.Entry) bool { return !syntax.IsEntryName(entry.Name) }); i >= 0 {
			return fmt.Errorf("%q cannot be the name of an entry of %s", entries[i].Name, registry.Name)
		}
		e.setKnown(decl, entries != nil)
		if entries != nil {
			e.note(e.mergeEntries(decl, entries))
		}
	}
	for _, registry := range p.Registries.All() {
		if decl := e.gameStates(p, registry); decl != nil {
			e.setKnown(decl, e.request.Blocks != nil)
		}
	}
	return nil
}

// gameStates returns the declaration of a registry if it lists the states of the game's blocks.
func (e *registryEditor) gameStates(p *model.Protocol, registry *model.Registry) *syntax.Node {
	decl := e.declaration(p, registry)
	if decl == nil || decl.Expr.String() != "States[block]" {
		return nil
	}
	return decl
}

func (e *registryEditor) note(change RegistryChange) {
	if change.Unreported || change.New+change.Moved+len(change.Gone) > 0 {
		e.changes = append(e.changes, change)
	}
}

// setKnown ends a registry's open !unknown line, or gives it one.
func (e *registryEditor) setKnown(decl *syntax.Node, known bool) {
	open := slices.IndexFunc(decl.Body, func(n *syntax.Node) bool {
		return n.Kind == syntax.Directive && n.Name.Text == "unknown" && isOpen(n)
	})
	switch {
	case known && open >= 0:
		e.end(decl.Body[open])
	case !known && open < 0:
		line := e.newNode(syntax.Directive, "unknown")
		line.Text.Text = "No report of this version has been read."
		decl.Body = slices.Insert(decl.Body, 0, line)
	}
	e.note(RegistryChange{Registry: decl.Name.Text, Unreported: !known})
}

// verify holds the edited definitions against the reports.
func (e *registryEditor) verify(p *model.Protocol) error {
	for _, registry := range p.Registries.All() {
		table, err := registry.Table(p.Latest())
		if err != nil || table.Namespace != gameNamespace {
			continue
		}
		reported := e.request.Registries.entriesOf(registry)
		if e.gameStates(p, registry) != nil {
			reported = e.request.Blocks.inOrder()
		}
		sameID := func(ours, theirs model.Entry) bool { return ours.Name == theirs.Name && ours.ID == theirs.ID }
		if reported != nil && !slices.EqualFunc(table.Entries, reported, sameID) {
			return fmt.Errorf("%s would not match the reports, so nothing is changed; are they all of one version?", registry.Name)
		}
	}
	return nil
}
