package proxies

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/resolve/resolvetest"
)

// dataOutput writes as Java's does: a string with writeUTF, and a number by its width.
func dataOutput(t *testing.T, values ...any) (out []byte) {
	for _, value := range values {
		if text, is := value.(string); is {
			value = append(binary.BigEndian.AppendUint16(nil, uint16(len(text))), text...)
		}
		var err error
		out, err = binary.Append(out, binary.BigEndian, value)
		if err != nil {
			t.Fatal(err)
		}
	}
	return out
}

// agree wants bytes and JSON to give each other.
func agree(t *testing.T, packet *model.Packet, data []byte, fields string) {
	t.Helper()
	m := codec.New(nil).NewMessage()
	if err := m.Decode(codec.ScopeOf(packet), data); err != nil || string(m.AppendFields(nil)) != fields {
		t.Errorf("%x reads as %s (%v), want %s", data, m.AppendFields(nil), err, fields)
	}
	if err := m.SetFields(packet, fields); err != nil || !bytes.Equal(m.Bytes(), data) {
		t.Errorf("%s is written as %x (%v), want %x", fields, m.Bytes(), err, data)
	}
}

type message struct {
	written []any
	json    string
}

// The calls are those of DownstreamBridge.handle(PluginMessage).
func TestBungeeCord(t *testing.T) {
	const id = "00112233445566778899aabbccddeeff"
	parcel := []byte{1, 2}
	messages := map[string][]message{
		"Request": {
			{[]any{"Connect", "hub"}, `{"Connect":{"server":"hub"}}`},
			{[]any{"ConnectOther", "Al", "hub"}, `{"ConnectOther":{"player":"Al","server":"hub"}}`},
			{[]any{"IP"}, `"IP"`},
			{[]any{"IPOther", "Al"}, `{"IPOther":{"player":"Al"}}`},
			{[]any{"PlayerCount", "ALL"}, `{"PlayerCount":{"server":"ALL"}}`},
			{[]any{"PlayerList", "hub"}, `{"PlayerList":{"server":"hub"}}`},
			{[]any{"GetServers"}, `"GetServers"`},
			{[]any{"GetServer"}, `"GetServer"`},
			{[]any{"GetPlayerServer", "Al"}, `{"GetPlayerServer":{"player":"Al"}}`},
			{[]any{"UUID"}, `"UUID"`},
			{[]any{"UUIDOther", "Al"}, `{"UUIDOther":{"player":"Al"}}`},
			{[]any{"ServerIP", "hub"}, `{"ServerIP":{"server":"hub"}}`},
			{[]any{"Message", "Al", "§aHi"}, `{"Message":{"player":"Al","message":"§aHi"}}`},
			{[]any{"MessageRaw", "Al", "{}"}, `{"MessageRaw":{"player":"Al","message":"{}"}}`},
			{[]any{"KickPlayer", "Al", "Bye"}, `{"KickPlayer":{"player":"Al","reason":"Bye"}}`},
			{[]any{"KickPlayerRaw", "Al", "{}"}, `{"KickPlayerRaw":{"player":"Al","reason":"{}"}}`},
			{[]any{"Forward", "ONLINE", "Shop", int16(2), parcel}, `{"Forward":{"server":"ONLINE","name":"Shop","data":"0102"}}`},
			{[]any{"ForwardToPlayer", "Al", "Shop", int16(2), parcel}, `{"ForwardToPlayer":{"player":"Al","name":"Shop","data":"0102"}}`},
		},
		"Response": {
			{[]any{"IP", "::1", int32(50000)}, `{"IP":{"address":"::1","port":50000}}`},
			{[]any{"IPOther", "Al", "::1", int32(50000)}, `{"IPOther":{"player":"Al","address":"::1","port":50000}}`},
			{[]any{"PlayerCount", "hub", int32(12)}, `{"PlayerCount":{"value":{"server":"hub","count":12}}}`},
			{[]any{"PlayerCount"}, `{"PlayerCount":{"value":null}}`},
			{[]any{"PlayerList", "hub", "Al, Bo"}, `{"PlayerList":{"value":{"server":"hub","players":["Al","Bo"]}}}`},
			{[]any{"PlayerList", "hub", ""}, `{"PlayerList":{"value":{"server":"hub","players":[]}}}`},
			{[]any{"PlayerList"}, `{"PlayerList":{"value":null}}`},
			{[]any{"GetServers", "hub, pvp"}, `{"GetServers":{"servers":["hub","pvp"]}}`},
			{[]any{"GetServer", "hub"}, `{"GetServer":{"server":"hub"}}`},
			{[]any{"GetPlayerServer", "Al", ""}, `{"GetPlayerServer":{"player":"Al","server":""}}`},
			{[]any{"UUID", id}, `{"UUID":{"uuid":"` + id + `"}}`},
			{[]any{"UUIDOther", "Al", id}, `{"UUIDOther":{"player":"Al","uuid":"` + id + `"}}`},
			{[]any{"ServerIP", "hub", "::1", uint16(50000)}, `{"ServerIP":{"server":"hub","address":"::1","port":50000}}`},
			{[]any{"Shop", int16(2), parcel}, `{"Forwarded":{"$tag":"Shop","data":"0102"}}`},
		},
	}
	p := resolvetest.Bundled(t, "bungeecord")
	for i, channel := range []string{"BungeeCord", "bungeecord:main"} {
		for _, packet := range p.Versions[i].Packets {
			if packet.Channel != channel {
				t.Errorf("the channel is %s, want %s", packet.Channel, channel)
			}
			for _, m := range messages[packet.Name] {
				agree(t, packet, dataOutput(t, m.written...), `{"subchannel":`+m.json+"}")
			}
			for _, member := range packet.Items[0].Field.Type.Def.Members {
				if !slices.ContainsFunc(messages[packet.Name], func(m message) bool { return strings.Contains(m.json, `"`+member.Name+`"`) }) {
					t.Errorf("no bytes for %s of %s", member.Name, packet.Name)
				}
			}
		}
	}
}

func sign(body []byte) []byte {
	mac := hmac.New(sha256.New, []byte("secret"))
	mac.Write(body)
	return mac.Sum(nil)
}

// The calls are those of PlayerDataForwarding.createForwardingData.
func TestVelocity(t *testing.T) {
	const uuid = `"00112233-4455-6677-8899-aabbccddeeff"`
	id, _ := hex.DecodeString("00112233445566778899aabbccddeeff")
	profile := slices.Concat([]byte("\x03::1"), id, []byte("\x02Al"), []byte("\x02"+"\x08textures\x01v\x01\x01s"+"\x01n\x00\x00"))
	profileJSON := `"address":"::1","uuid":` + uuid + `,"name":"Al","properties":[{"name":"textures","value":"v","signature":"s"},{"name":"n","value":"","signature":null}]`
	key, keyJSON := dataOutput(t, int64(1000), []byte{2, 0xAA, 0xBB}, []byte{1, 0xCC}), `,"key":{"expiresAt":"1000","publicKey":"aabb","signature":"cc"}`

	p := resolvetest.Bundled(t, "velocity")
	request, info := p.FindPackets("PlayerInfoRequest", nil)[0], p.FindPackets("PlayerInfo", nil)[0]
	for _, test := range []struct {
		version  byte
		tail     []byte
		tailJSON string
	}{
		{1, nil, ""},
		{2, key, keyJSON},
		{3, slices.Concat(key, []byte{1}, id), keyJSON + `,"keyHolder":` + uuid},
		{3, slices.Concat(key, []byte{0}), keyJSON + `,"keyHolder":null`},
		{4, nil, ""},
	} {
		body := slices.Concat([]byte{test.version}, profile, test.tail)
		fields := fmt.Sprintf(`{"mac":"%x","version":%d,%s%s}`, sign(body), test.version, profileJSON, test.tailJSON)
		agree(t, info.In[test.version-1], append(sign(body), body...), fields)
		agree(t, request.In[test.version-1], []byte{test.version}, fmt.Sprintf(`{"newestVersion":%d}`, test.version))
	}
	agree(t, request.In[0], nil, `{"newestVersion":null}`)

	// A reader may test a check of the MAC with the examples.
	m := codec.New(nil).NewMessage()
	for _, packet := range info.In {
		if err := m.SetFields(packet, packet.Example.Value); err != nil || !bytes.Equal(m.Bytes()[:32], sign(m.Bytes()[32:])) {
			t.Errorf("the example of version %d is not signed (%v)", packet.Version.Number, err)
		}
	}
}
