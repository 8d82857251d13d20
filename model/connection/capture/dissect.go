package capture

import (
	"fmt"
	"net"
	"net/netip"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
)

// segment is what matters of a TCP segment.
type segment struct {
	from, to netip.AddrPort
	time     time.Time
	*layers.TCP
	cut int // bytes at the end of its payload that were not captured
}

// dissector takes the headers off records. It reuses its layers, so it allocates nothing.
type dissector struct {
	ethernet layers.Ethernet
	vlan     layers.Dot1Q
	loopback layers.Loopback
	cooked   layers.LinuxSLL
	cooked2  layers.LinuxSLL2
	ip4      layers.IPv4
	ip6      layers.IPv6
	options  layers.IPv6ExtensionSkipper
	tcp      layers.TCP

	unknownLink error // about the first kind of record that cannot be read
}

// dissect returns the segment in a record, which is valid until the next call.
func (d *dissector) dissect(r record) (s segment, isTCP bool) {
	var from, to net.IP
	data, claimed := r.data, 0
	for kind := d.firstLayer(r); ; {
		layer := d.layer(kind)
		if layer == nil || layer.DecodeFromBytes(data, gopacket.NilDecodeFeedback) != nil {
			return segment{}, false
		}
		switch kind {
		case layers.LayerTypeIPv4:
			from, to, claimed = d.ip4.SrcIP, d.ip4.DstIP, int(d.ip4.Length)-len(d.ip4.Contents)-len(d.ip4.Payload)
		case layers.LayerTypeIPv6:
			from, to, claimed = d.ip6.SrcIP, d.ip6.DstIP, int(d.ip6.Length)-len(d.ip6.Payload)
		case layers.LayerTypeTCP:
			cut := max(0, min(claimed, r.Length-r.CaptureLength))
			return segment{endpoint(from, d.tcp.SrcPort), endpoint(to, d.tcp.DstPort), r.Timestamp, &d.tcp, cut}, from != nil
		}
		if len(layer.LayerPayload()) >= len(data) {
			return segment{}, false
		}
		kind, data = layer.NextLayerType(), layer.LayerPayload()
	}
}

func endpoint(ip net.IP, port layers.TCPPort) netip.AddrPort {
	address, _ := netip.AddrFromSlice(ip)
	return netip.AddrPortFrom(address, uint16(port))
}

func (d *dissector) firstLayer(r record) gopacket.LayerType {
	const rawOnBSD, rawOnOpenBSD = 12, 14
	switch int(r.link) {
	case int(layers.LinkTypeEthernet):
		return layers.LayerTypeEthernet
	case int(layers.LinkTypeNull), int(layers.LinkTypeLoop):
		return layers.LayerTypeLoopback
	case int(layers.LinkTypeLinuxSLL):
		return layers.LayerTypeLinuxSLL
	case int(layers.LinkTypeLinuxSLL2):
		return layers.LayerTypeLinuxSLL2
	case int(layers.LinkTypeRaw), int(layers.LinkTypeIPv4), int(layers.LinkTypeIPv6), rawOnBSD, rawOnOpenBSD:
		if len(r.data) > 0 && r.data[0]>>4 == 6 {
			return layers.LayerTypeIPv6
		}
		return layers.LayerTypeIPv4
	}
	if d.unknownLink == nil {
		d.unknownLink = fmt.Errorf("cannot read the link type %d; capture on Ethernet, loopback, raw IP or Linux's \"any\"", int(r.link))
	}
	return gopacket.LayerTypeZero
}

// layer returns nil for a kind that cannot lead to TCP.
func (d *dissector) layer(kind gopacket.LayerType) gopacket.DecodingLayer {
	switch kind {
	case layers.LayerTypeEthernet:
		return &d.ethernet
	case layers.LayerTypeDot1Q:
		return &d.vlan
	case layers.LayerTypeLoopback:
		return &d.loopback
	case layers.LayerTypeLinuxSLL:
		return &d.cooked
	case layers.LayerTypeLinuxSLL2:
		return &d.cooked2
	case layers.LayerTypeIPv4:
		return &d.ip4
	case layers.LayerTypeIPv6:
		return &d.ip6
	case layers.LayerTypeIPv6Destination, layers.LayerTypeIPv6Routing:
		return &d.options
	case layers.LayerTypeTCP:
		return &d.tcp
	}
	return nil
}
