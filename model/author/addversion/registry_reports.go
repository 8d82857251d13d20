package addversion

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// RegistryReport is the game's registries, each with its entries by ID.
type RegistryReport map[string][]model.Entry

// BlockReport is the game's blocks by name, each with its properties and the ID
// of its first state.
type BlockReport map[string]model.Entry

// ParseRegistries reads the registries.json that the game's data generator writes.
func ParseRegistries(data []byte) (RegistryReport, error) {
	var registries map[string]struct {
		Entries map[string]struct {
			ID *int64 `json:"protocol_id"`
		} `json:"entries"`
	}
	if err := decodeReport(data, &registries); err != nil {
		return nil, fmt.Errorf("not a registries.json report: %w", err)
	}
	report := RegistryReport{}
	for registry, content := range registries {
		if content.Entries == nil {
			return nil, fmt.Errorf("not a registries.json report: %s has no entries", registry)
		}
		for name, entry := range content.Entries {
			if entry.ID == nil {
				return nil, fmt.Errorf("not a registries.json report: %s of %s needs a protocol_id", name, registry)
			}
			report[registry] = append(report[registry], model.Entry{Naming: model.Naming{Key: name, Name: name}, ID: *entry.ID})
		}
		slices.SortFunc(report[registry], func(a, b model.Entry) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Name, b.Name)) })
	}
	return report, nil
}

// entriesOf returns the entries that the report has for a registry, or nil.
func (r RegistryReport) entriesOf(registry *model.Registry) []model.Entry {
	for _, name := range append([]string{registry.Name}, registry.Aliases...) {
		if entries := r[model.Qualify(gameNamespace, name)]; entries != nil {
			return entries
		}
	}
	return nil
}

type reportedState struct {
	ID         int64             `json:"id"`
	Default    bool              `json:"default"`
	Properties map[string]string `json:"properties"`
}

// ParseBlocks reads the blocks.json that the game's data generator writes.
func ParseBlocks(data []byte) (BlockReport, error) {
	var blocks map[string]struct {
		Properties map[string][]string `json:"properties"`
		States     []reportedState     `json:"states"`
	}
	if err := decodeReport(data, &blocks); err != nil {
		return nil, fmt.Errorf("not a blocks.json report: %w", err)
	}
	report := BlockReport{}
	for _, name := range slices.Sorted(maps.Keys(blocks)) {
		block := blocks[name]
		if len(block.States) == 0 {
			return nil, fmt.Errorf("not a blocks.json report: %s has no states", name)
		}
		entry := model.Entry{Naming: model.Naming{Key: name, Name: name}, ID: block.States[0].ID}
		for _, property := range slices.Sorted(maps.Keys(block.Properties)) {
			p := &model.Property{Name: property, Values: block.Properties[property]}
			if i := slices.IndexFunc(block.States, func(s reportedState) bool { return s.Default }); i >= 0 {
				p.Default = block.States[i].Properties[property]
			}
			entry.Properties = append(entry.Properties, p)
		}
		if err := checkProduct(&entry, block.States); err != nil {
			return nil, err
		}
		report[name] = entry
	}
	return report, nil
}

// checkProduct makes sure that a block's states are numbered as the language
// would number them.
func checkProduct(block *model.Entry, states []reportedState) error {
	unnumbered := fmt.Errorf("the states of %s are not the product of its properties, sorted by name", block.Name)
	if block.States() != int64(len(states)) {
		return unnumbered
	}
	for _, state := range states {
		var index int64
		for _, p := range block.Properties {
			if !syntax.IsEntryName(p.Name) || !syntax.IsEntryName(state.Properties[p.Name]) {
				return fmt.Errorf("the property %q of %s has a name or a value that definitions cannot spell", p.Name, block.Name)
			}
			index = index*int64(len(p.Values)) + int64(slices.Index(p.Values, state.Properties[p.Name]))
		}
		if state.ID != block.ID+index {
			return unnumbered
		}
	}
	return nil
}
