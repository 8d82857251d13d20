package capturetest

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"slices"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"mcpdoc/model"
)

// Segment is a segment of TCP.
type Segment struct {
	From, To netip.AddrPort
	Seq, Ack uint32
	SYN, FIN bool
	Data     []byte
}

// Segments cuts writes into segments of at most a size, between the opening and
// the closing of a connection. The sequence numbers wrap around early on.
func Segments(client, server string, writes []Write, size int) (segments []Segment) {
	receiver := [2]netip.AddrPort{model.Clientbound: netip.MustParseAddrPort(client), model.Serverbound: netip.MustParseAddrPort(server)}
	next := [2]uint32{model.Clientbound: 1<<32 - 40, model.Serverbound: 1<<31 - 40}
	send := func(to model.Direction, s Segment) {
		s.From, s.To, s.Seq, s.Ack = receiver[1-to], receiver[to], next[to], next[1-to]
		next[to] += uint32(len(s.Data))
		if s.SYN || s.FIN {
			next[to]++
		}
		segments = append(segments, s)
	}
	send(model.Serverbound, Segment{SYN: true})
	segments[0].Ack = 0
	send(model.Clientbound, Segment{SYN: true})
	for _, w := range writes {
		for data := range slices.Chunk(w.Data, size) {
			send(w.To, Segment{Data: data})
		}
	}
	send(model.Serverbound, Segment{FIN: true})
	send(model.Clientbound, Segment{FIN: true})
	return segments
}

// Record returns a segment with its headers, on a kind of link.
func (s Segment) Record(link layers.LinkType) []byte {
	var ip gopacket.SerializableLayer = &layers.IPv4{Version: 4, TTL: 64, Protocol: layers.IPProtocolTCP, SrcIP: s.From.Addr().AsSlice(), DstIP: s.To.Addr().AsSlice()}
	etherType, family := []byte{0x08, 0x00}, uint32(layers.ProtocolFamilyIPv4)
	if s.From.Addr().Is6() {
		ip = &layers.IPv6{Version: 6, HopLimit: 64, NextHeader: layers.IPProtocolTCP, SrcIP: s.From.Addr().AsSlice(), DstIP: s.To.Addr().AsSlice()}
		etherType, family = []byte{0x86, 0xdd}, uint32(layers.ProtocolFamilyIPv6Darwin)
	}
	tcp := &layers.TCP{SrcPort: layers.TCPPort(s.From.Port()), DstPort: layers.TCPPort(s.To.Port()), Seq: s.Seq, Ack: s.Ack, SYN: s.SYN, FIN: s.FIN, ACK: s.Ack != 0}
	packet := gopacket.NewSerializeBuffer()
	check(gopacket.SerializeLayers(packet, gopacket.SerializeOptions{FixLengths: true}, ip, tcp, gopacket.Payload(s.Data)))
	headers := map[layers.LinkType][]byte{
		layers.LinkTypeEthernet:  slices.Concat(make([]byte, 12), []byte{0x81, 0x00, 0, 1}, etherType), // in a VLAN
		layers.LinkTypeNull:      binary.LittleEndian.AppendUint32(nil, family),
		layers.LinkTypeLoop:      binary.BigEndian.AppendUint32(nil, family),
		layers.LinkTypeLinuxSLL:  slices.Concat(make([]byte, 14), etherType),
		layers.LinkTypeLinuxSLL2: slices.Concat(etherType, make([]byte, 18)),
	}
	return append(headers[link], packet.Bytes()...)
}

// Pcap returns a capture with a segment each millisecond. It keeps at most snapLength bytes of each.
func Pcap(link layers.LinkType, snapLength int, segments []Segment) []byte {
	var file bytes.Buffer
	w := pcapgo.NewWriter(&file)
	check(w.WriteFileHeader(uint32(snapLength), link))
	for i, s := range segments {
		record := s.Record(link)
		kept := record[:min(len(record), snapLength)]
		check(w.WritePacket(gopacket.CaptureInfo{Timestamp: time.UnixMilli(1_700_000_000_000 + int64(i)), CaptureLength: len(kept), Length: len(record)}, kept))
	}
	return file.Bytes()
}

// Pcap returns a plain capture of the talk.
func (t *Talk) Pcap() []byte {
	return Pcap(layers.LinkTypeEthernet, 1<<16, Segments("192.0.2.1:50000", "192.0.2.2:25565", t.Writes, 1400))
}
