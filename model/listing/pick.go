package listing

import (
	"encoding/hex"
	"maps"
	"slices"
	"strings"

	"mcpdoc/model/connection/follow"
	"mcpdoc/model/export/tables"
)

// Picked is a packet with all that its connection says about it, as the encoder takes it.
type Picked struct {
	Link   string   `json:"link"` // the keys of a link, apart from the bytes
	Hex    string   `json:"hex"`
	Tables []string `json:"tables"` // the registries that the server had sent
}

// Pick returns the packet of an entry, or nil if it has no bytes.
func (l *Listing) Pick(entry int) *Picked {
	if entry < 0 || entry >= len(l.entries) {
		return nil
	}
	p := l.entries[entry].packet
	if p == nil || len(p.Data) == 0 {
		return nil
	}
	picked := &Picked{Link: linkTo(p), Hex: hex.EncodeToString(p.Data)}
	for _, table := range p.Tables() {
		picked.Tables = append(picked.Tables, string(tables.Append(nil, table)))
	}
	return picked
}

func linkTo(p *follow.Packet) string {
	keys := map[string]string{"version": p.Version.Key(), "state": p.State.Name, "to": follow.Receiver(p.To), "as": "packet", "about": p.Subject}
	for name, value := range p.Given() {
		keys["given."+name] = value
	}
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if value := keys[key]; value != "" && !strings.ContainsAny(value, "&# ") {
			pairs = append(pairs, key+"="+value)
		}
	}
	return strings.Join(pairs, "&")
}
