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

// Libraries holds, for each version, the long samples that share their types. Its
// zero value is ready, and it is safe for concurrent use.
type Libraries struct {
	long    memo.Map[layoutKey, bool]
	samples memo.Map[*model.Version, javasample.Samples]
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

// Make returns the library of a version that needs one. It is large, so only its samples are kept here.
func (l *Libraries) Make(v *model.Version) *javasample.Library {
	library := l.newLibrary(v)
	l.samples.Get(v, func() javasample.Samples { return library.Samples })
	return library
}

func (l *Libraries) samplesOf(v *model.Version) javasample.Samples {
	return l.samples.Get(v, func() javasample.Samples { return l.newLibrary(v).Samples })
}

func (l *Libraries) newLibrary(v *model.Version) *javasample.Library {
	return javasample.NewLibrary(slices.DeleteFunc(slices.Clone(v.Packets), func(p *model.Packet) bool { return !l.isLong(p) }))
}

// LibraryPath is where a version's library is published.
func LibraryPath(p *model.Protocol, v *model.Version, api *javasample.API) string {
	return urls.SharedCode(p, v, api.Name, javasample.LibraryClass+".java")
}
