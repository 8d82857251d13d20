package sample

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// SetDeclared fills a message with a packet's own example. It returns the registries
// whose entries that names, for which it may fail in one version of a layout
// though it holds in another.
//
// Where a registry is not known yet, as just after a version is added, a name
// takes its last known ID, as if the example had given that number. The message
// itself names no such ID.
func SetDeclared(m *codec.Message, p *model.Packet) (registries []string, err error) {
	m.UseTables(func(registry string, v *model.Version) *model.Table {
		if !slices.Contains(registries, registry) {
			registries = append(registries, registry)
		}
		return lastKnown(v.Registries.Find(registry), v)
	})
	defer m.UseTables(nil)
	err = m.SetFields(p, p.Example.Value)
	return registries, err
}

// lastKnown returns the table of a version or, past those in which the entries
// are unknown, of an earlier one. It is nil if there is none.
func lastKnown(registry *model.Registry, v *model.Version) *model.Table {
	for i := v.Index; registry != nil && i >= 0; i-- {
		switch listing := registry.In[i]; {
		case listing == nil || listing.SentBy != nil:
			return nil
		case listing.Table != nil:
			return listing.Table()
		}
	}
	return nil
}
