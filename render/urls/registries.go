package urls

import (
	"mcpdoc/model"
	"mcpdoc/model/export/schema"
	"mcpdoc/model/export/tables"
)

// A state may be called "registries". Its packets are then a folder deeper than
// these pages, so the two cannot clash.

// RegistryTable is the entries of a registry that hold in a version, for tools and the encoder.
func RegistryTable(p *model.Protocol, r *model.Registry, v *model.Version) string {
	return Protocol(p) + tables.Path(p, r, v)
}

// LegendData is the legends that the encoder loads.
func LegendData(p *model.Protocol) string { return Protocol(p) + schema.LegendsFile }
