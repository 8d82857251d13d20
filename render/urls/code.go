package urls

import "mcpdoc/model"

// SharedCode is a source file that a version's samples for one API share.
func SharedCode(p *model.Protocol, v *model.Version, api, file string) string {
	return Types(p, v) + api + "/" + file
}

// NettySamples is a packet's samples for Netty, in all its versions.
func NettySamples(p *model.Protocol, packet *model.PacketHistory) string {
	return Protocol(p) + packet.Path() + "/netty.json"
}
