package samples

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/render/memo"
	"mcpdoc/render/samples/javasample"
	"mcpdoc/render/samples/plan"
	"mcpdoc/render/urls"
)

// mostLines is roughly how much code a sample's own types may take.
const mostLines = 250

// Libraries holds, for each version, the code that its long samples share. Its
// zero value is ready, and it is safe for concurrent use.
type Libraries struct {
	long      memo.Map[layoutKey, bool]
	libraries memo.Map[*model.Version, *javasample.Library]
}

// layoutKey is all that a sample which stands alone depends on, but for the ID.
type layoutKey struct {
	name        string
	fingerprint uint64
	version     *model.Version // only for a packet that holds other packets, whose layouts are that version's
}

func keyOf(packet *model.Packet) layoutKey {
	key := layoutKey{name: packet.Name, fingerprint: packet.Fingerprint}
	if packet.Size.Nests {
		key.version = packet.Version
	}
	return key
}

func (l *Libraries) isLong(packet *model.Packet) bool {
	return l.long.Get(keyOf(packet), func() bool { return plan.HasMoreLines(packet, mostLines) })
}

// Has reports whether a version needs a library.
func (l *Libraries) Has(v *model.Version) bool { return slices.ContainsFunc(v.Packets, l.isLong) }

// Of returns the library of a version that needs one.
func (l *Libraries) Of(v *model.Version) *javasample.Library {
	return l.libraries.Get(v, func() *javasample.Library {
		return javasample.NewLibrary(slices.DeleteFunc(slices.Clone(v.Packets), func(p *model.Packet) bool { return !l.isLong(p) }))
	})
}

// LibraryPath is where a version's library is published.
func LibraryPath(p *model.Protocol, v *model.Version, api *javasample.API) string {
	return urls.SharedCode(p, v, api.Name, javasample.LibraryClass+".java")
}
