package editor

import (
	"encoding/hex"
	"fmt"

	"mcpdoc/model"
	"mcpdoc/model/export/tables"
)

// Captured is a packet of a connection, as the workbench's list hands it over.
type Captured struct {
	// Link has all keys of a link to the packet but its bytes, which may be too many for one.
	Link string
	Hex  string
	// Tables are the registries that its server had sent, each as [tables.Append] writes it.
	Tables []string
}

// serverTables name the IDs of a captured packet. No link holds them, and a paste drops
// them, as other bytes may be from another server.
type serverTables struct {
	version    *model.Version
	byRegistry map[string]*model.Table
}

func (s serverTables) find(registry string, v *model.Version) *model.Table {
	if v != s.version {
		return nil
	}
	return s.byRegistry[registry]
}

// OpenCaptured shows a packet of a connection on the workbench.
func (e *Editor) OpenCaptured(c Captured) error {
	wire, err := hex.DecodeString(c.Hex)
	if err != nil {
		return fmt.Errorf("cannot open the packet: %w", err)
	}
	sent := map[string]*model.Table{}
	for _, text := range c.Tables {
		table, err := tables.Read([]byte(text))
		if err != nil {
			return err
		}
		sent[table.Registry] = table
	}
	e.startAfresh()
	err = e.takeSettings(keysOf(c.Link))
	e.server = serverTables{e.search.filter.version, sent}
	e.show(wire)
	return err
}
