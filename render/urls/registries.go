package urls

import (
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/export/schema"
	"mcpdoc/model/export/tables"
	"mcpdoc/render/subject"
)

// A state may be called "registries". Its packets are then a folder deeper than
// these pages, so the two cannot clash.

// RegistryTable is the entries of a registry that hold in a version, for tools and the encoder.
func RegistryTable(p *model.Protocol, r *model.Registry, v *model.Version) string {
	return Protocol(p) + tables.Path(p, r, v)
}

// LegendData is the legends that the encoder loads.
func LegendData(p *model.Protocol) string { return Protocol(p) + schema.LegendsFile }

// Registries is a version's list of registries.
func Registries(p *model.Protocol, v *model.Version) string { return Version(p, v) + registries }

const registries = "registries/"

// RegistryLedger is a registry in all versions, for its pages' scripts.
func RegistryLedger(p *model.Protocol, r *model.Registry) string {
	return Subject(p, nil, subject.OfRegistry(r)) + "ledger.json"
}

// RegistryRuns is the comparisons of one listing of a registry with the others.
func RegistryRuns(p *model.Protocol, r *model.Registry, listing int) string {
	return Subject(p, nil, subject.OfRegistry(r)) + "from-" + strconv.Itoa(listing) + ".json"
}

// EntryNames is the part of the search index that has the entries of registries.
func EntryNames(p *model.Protocol) string { return Protocol(p) + registries + "names.json" }
