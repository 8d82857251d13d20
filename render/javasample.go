package render

import (
	"mcpdoc/model"
	"mcpdoc/render/javasample"
)

// javaSampleAssets are the theme's files that a packet page loads for its sample.
var javaSampleAssets = []string{"javasample.css"}

// sampleKey is all that a sample depends on, but for the ID.
type sampleKey struct {
	history     *model.PacketHistory
	name        string
	fingerprint uint64
	version     *model.Version // only for a packet that holds packets
}

type generatedSample struct {
	sample *javasample.Sample
	nested bool
}

// sampleFor returns nil for a packet that has no sample.
func (s *Site) sampleFor(packet *model.Packet) *javasample.Sample {
	generate := func() (made generatedSample) {
		made.sample, made.nested = javasample.New(packet)
		return made
	}
	key := sampleKey{packet.History, packet.Name, packet.Fingerprint, nil}
	made := s.history.samples.get(key, generate)
	if made.nested {
		key.version = packet.Version
		made = s.history.samples.get(key, generate)
	}
	return made.sample
}
