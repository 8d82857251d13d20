package javasample_test

import (
	"fmt"
	"slices"
	"testing"

	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/render/samples/javasample"
	"mcpdoc/site/testenv"
)

func TestPluginLines(t *testing.T) {
	const packets = "Say(1, 3) -> Client:\n  class: String\n  player: Float32\nHello(1, 7) -> Server:\n  version: VInt\n"
	p := resolvetest.Files(t, map[string]string{
		"protocol.toml": `id_type = "SInt16"
			states = [{name = "main", channel = "mod:a"}, {name = "configuration", channel = "mod:b"}, {name = "login", channel = "mod:c"}]`,
		"main/p.nmp": packets, "configuration/p.nmp": packets, "login/p.nmp": packets,
	})
	for _, api := range javasample.APIs {
		sources := map[string]string{
			"Servers.java": read(t, "Servers.java"),
			"Player.java":  `package org.bukkit.entity; public class Player { public String getName() { return "Alex"; } }`,
		}
		var steps string
		for _, packet := range p.Latest().Packets {
			s, _ := javasample.New(packet)
			sources[s.Class+".java"] = s.Code(api, packet)
			around := map[string]string{
				"main/clientbound/say":          "var player = new Recipient();",
				"configuration/clientbound/say": "var event = new Event<>(new PlayerConfigurationConnection());",
				"login/clientbound/say":         "var event = new Event<Object>(new LoginPhaseConnection());",
				"login/serverbound/hello":       "var event = new Event<Object>(new LoginPhaseConnection()); byte[] request = {1};",
			}
			steps += fmt.Sprintf("{ %s\n%s}\n", around[packet.History.Path()], s.Plugin(packet).Code)
		}
		sources["Demo.java"] = `public class Demo {
			static byte[][] messages = {{0, 7, -128, 1}, {0, 8}, {0, 7}};
			public static void main(String[] args) {
				var plugin = new Plugin(); var logger = new Logger(); String class_ = "é😀"; float playerField = 1.25f;` + steps + "} }"
		const said = " 000306c3a9f09f98803fa00000"
		want := []string{
			"mod:a" + said, "Alex sent Hello[version=128]", "Alex sent a malformed message",
			"mod:b" + said, "A client sent Hello[version=128]", "A client sent a malformed message",
			"mod:c" + said, "The client has answered", "mod:c 01", "The client sent Hello[version=128]",
		}
		if got := testenv.CompileJava(t, sources, testenv.Netty(t)...)("Demo", ""); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", api.Name, got, want)
		}
	}
}
