package browsertest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"mcpdoc/model"
	"mcpdoc/site"
)

func waitForShown(tab *Tab, selector string, texts ...string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.textContent.trim()).join("|") === %q`,
		selector, strings.Join(texts, "|")))
}

// insert replaces the text of a box at once, as a paste does.
func insert(tab *Tab, selector, text string) {
	tab.t.Helper()
	tab.Do(chromedp.Focus(selector))
	Eval[bool](tab, fmt.Sprintf(`document.activeElement.select(), document.execCommand("insertText", false, %q)`, text))
}

// answer is what the search puts first.
type answer struct{ Href, Place, Remark string }

// answersTo runs the search's own modules on many queries, as a reader of a protocol would type them.
func answersTo(tab *Tab, home string, queries []string) []answer {
	tab.t.Helper()
	list, _ := json.Marshal(queries)
	return Eval[[]answer](tab, fmt.Sprintf(`(async () => {
		const script = (name) => import(new URL(name, document.querySelector('script[src*="site.js"]').src));
		const [{ find, loadIndex, resultLink }, { findEntries }] = await Promise.all([script("search-index.js"), script("registry-search.js")]);
		const index = await loadIndex();
		await findEntries(index, "any name").later;
		return %s.map((query, i) => {
			// The names of registries' entries are most of the work, so only the first queries meet them.
			const { hits: [first], remark } = find(index, query, %q, i < 50 ? findEntries(index, query).hits : []);
			const link = first && resultLink(first);
			return { Href: link?.getAttribute("href") ?? "", Place: link?.lastChild.textContent ?? "", Remark: remark };
		});
	})()`, list, home))
}

func TestSearchTakesWhatPeopleType(t *testing.T) {
	tab := Open(t, Serve(t, site.Bundled())+"/java/776/")
	const (
		failed = "Failed to decode packet 0x24 state=PLAY direction=CLIENTBOUND "
		chunk  = "/java/763/play/clientbound/chunk-data/"
		orb    = "/java/763/play/clientbound/spawn-experience-orb/"
		played = "/java/776/play/clientbound/"
	)
	cases := []struct{ query, href, says string }{
		{failed + "protocol=763", chunk, ""},
		{failed + "v1.20.1", chunk, ""},
		{failed + "mc1.20.1", chunk, ""},
		{failed + "1.20.1-R0.1-SNAPSHOT", chunk, ""},
		{"[12:00:01] [Netty Server IO #5/WARN]: /10.0.0.1:47 git-Paper-196 (MC: 1.20.1) " + failed + "[netty-codec-4.1.82.jar]", chunk, ""},
		{failed + "protocol=9999", "", "Java Edition has no version 9999"},
		{failed + "v1.99", "", "has no version v1.99"},
		{"0x24 24w14a", "", "has no version 24w14a"},
		{"0x24 1.21-pre1", "", "has no version 1.21-pre1"},
		{"0x24 9999", "", "has no version 9999"},
		{"boss bar 1.99", played + "boss-bar/", "has no version 1.99"},
		{"0x02, play, to the client, 1.20.1", orb, ""},
		{"0x02 1.20.1 (763) s2c", orb, ""},
		{"0x02 play received by the client 1.20.1", orb, ""},
		{"0x02 play, the client sends it, 1.20.1", "/java/763/play/serverbound/change-difficulty/", ""},
		{"0x00 handshaking", "/java/776/handshake/serverbound/handshake/", ""},
		{"Error decoding packet 0x02 Direction TO_CLIENT Protocol GAME version 763", orb, ""},
		{"Error decoding class proxy.packet.JoinGamePacket Direction CLIENTBOUND Protocol 1.20 State PLAY ID 28", "/java/763/play/clientbound/join-game/", ""},
		{"WrapperPlayClientKeepAlive", "/java/776/play/serverbound/keep-alive/", ""},
		{"WrapperConfigServerKeepAlive", "/java/776/configuration/clientbound/keep-alive/", ""},
		{"Items.DIAMOND_SWORD", "/java/776/registries/item/?entry=diamond_sword", ""},
		{"Packet 2/1 (abc) was larger than I expected, from the client", "/java/776/login/serverbound/encryption-response/", ""},
		{"ClientboundMoveEntityPacket$Pos", played + "entity-relative-move/", ""},
		{"at net.minecraft.network.protocol.game.ClientboundMoveEntityPacket$PosRot.read(SourceFile:47)", played + "entity-move-and-look/", ""},
		{"PacketPlayOutEntity$PacketPlayOutEntityLook", played + "entity-look/", ""},
		{"ClientboundLevelChunkPacket", played + "chunk-data/", ""},
		{"'clientbound/minecraft:login'", played + "join-game/", ""},
		{"DecoderException: Failed to decode packet 'clientbound/minecraft:login'", played + "join-game/", ""},
		{"EntitySpawnS2CPacket", played + "spawn-entity/", ""},
		{"PacketPlayOutSpawnEntity", played + "spawn-entity/", ""},
		{"PacketPlayInBlockPlace", "/java/776/play/serverbound/use-item/", ""},
		{"PacketPlayInBlockPlace 1.8", "/java/47/play/serverbound/use-item-on/", ""},
		{"PacketStatusOutPong", "/java/776/status/clientbound/pong-response/", ""},
		{"set-blocks-slipperiness settings 22", "/openboatutils/22/settings/clientbound/set-blocks-slipperiness/", ""},
		{"PacketType.Play.Server.KEEP_ALIVE", played + "keep-alive/", ""},
		{"Parse error for play.toClient.packet_map_chunk (12 bytes)", played + "chunk-data/", ""},
		{"openboatutils:settings", "/openboatutils/", ""},
		{"block_change clientbound 1.20.1", "/java/763/play/clientbound/block-change/", ""},
		{"boss bar 1.8", "/java/107/play/clientbound/boss-bar/", "since 1.9"},
		{"spawn mob 1.20.1", "/java/758/play/clientbound/spawn-mob/", "last in 1.18.2"},
		{"bedrock set score 1.26.44", "/bedrock/1.26.44/game/clientbound/set-score/", ""},
		{"bedrock StartGamePacket v1.21.50", "/bedrock/766/game/clientbound/start-game/", ""},
		{"v1.20.1", "/java/763/", ""},
	}
	var queries []string
	for _, c := range cases {
		queries = append(queries, c.query)
	}
	for i, got := range answersTo(tab, "java", queries) {
		c := cases[i]
		if got.Href != c.href || !strings.Contains(got.Place+got.Remark, c.says) || c.says == "" && got.Remark != "" {
			t.Errorf("%q gives %+v, want %q and %q", c.query, got, c.href, c.says)
		}
	}

	tab.Do(chromedp.KeyEvent("/"))
	searchFor(tab, "0x24 1.99")
	waitForPart(tab, ".search [role=alert]", "has no version 1.99")
}

// directionWordings are for a packet to the client.
var directionWordings = []string{
	"clientbound", "CLIENTBOUND", "client-bound", "to the client", "to client", "toClient", "TO_CLIENT", "from the server",
	"sent by the server", "Server → client", "server -> client", "server to client", "from server to client", "S2C", "S->C", "client ← server",
}

var otherWay = strings.NewReplacer("client", "server", "server", "client", "Client", "Server", "Server", "Client",
	"CLIENT", "SERVER", "S2C", "C2S", "S->C", "C->S")

func wordingsOfDirection(to model.Direction) []string {
	wordings := slices.Clone(directionWordings)
	if to == model.Serverbound {
		for i := range wordings {
			wordings[i] = otherWay.Replace(wordings[i])
		}
	}
	return wordings
}

// wordingsOfVersion leaves out a release that is the name of a later version too.
func wordingsOfVersion(p *model.Protocol, v *model.Version) []string {
	wordings := []string{v.Key()}
	for _, name := range v.Names {
		if slices.ContainsFunc(p.Versions[v.Index+1:], func(later *model.Version) bool { return slices.Contains(later.Names, name) }) {
			continue
		}
		wordings = append(wordings, name)
		if !strings.Contains(name, " ") {
			wordings = append(wordings, "v"+name, "mc"+name, name+"-R0.1-SNAPSHOT")
		}
	}
	return wordings
}

// wordingsOfPacket asks for a packet by its ID and by each of its names.
func wordingsOfPacket(random *rand.Rand, p *model.Protocol, packet *model.Packet) (queries []string) {
	pick := func(list ...string) string { return list[random.IntN(len(list))] }
	v, state := packet.Version, packet.State.Name
	versions := wordingsOfVersion(p, v)
	// A bare number that is also this packet's ID in some version could rightly be read as that.
	if slices.ContainsFunc(packet.History.In, func(other *model.Packet) bool { return other != nil && other.ID == v.Number }) {
		versions[0] = "protocol=" + v.Key()
	}
	place := func(subject string) string {
		parts := []string{state, pick(wordingsOfDirection(packet.To)...), pick(versions...)}
		random.Shuffle(2, func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		return strings.Join(append([]string{subject}, parts...), pick(" ", ", "))
	}
	if packet.State.IDType != nil {
		hex, decimal := model.Hex(int64(packet.ID)), strconv.Itoa(packet.ID)
		version := pick(append(wordingsOfVersion(p, v)[1:], "protocol="+v.Key())...)
		queries = append(queries, place(pick(hex, strings.ToLower(hex), "packet "+hex+" ("+decimal+")")), place(pick(decimal, "id "+decimal)),
			fmt.Sprintf("Failed to decode packet %s state=%s direction=%s %s", pick(hex, decimal), strings.ToUpper(state), pick(wordingsOfDirection(packet.To)...), version))
	}
	queries = append(queries, place(pick(packet.Title, packet.Name, packet.History.Slug, strings.ToUpper(strings.ReplaceAll(packet.History.Slug, "-", "_")))))
	for _, name := range packet.Aliases {
		shared := slices.ContainsFunc(v.Packets, func(other *model.Packet) bool {
			names := append([]string{other.Name, other.Title}, other.Aliases...)
			return other != packet && other.To == packet.To && other.State.Name == state &&
				slices.ContainsFunc(names, func(s string) bool { return model.Fold(s) == model.Fold(name) })
		})
		if !shared {
			queries = append(queries, place(name))
		}
	}
	if packet.State.Single {
		queries = append(queries, place(packet.Channel))
	}
	return queries
}

// packetsToAskFor lists all packets of some versions, and then enough of the other
// versions' for each packet to be met under each of its names.
func packetsToAskFor(t *testing.T, p *model.Protocol, versions []string) (packets []*model.Packet) {
	t.Helper()
	met := map[string]bool{}
	meet := func(packet *model.Packet) (news bool) {
		for _, name := range append([]string{packet.Name}, packet.Aliases...) {
			key := packet.History.Path() + " " + name
			news = news || !met[key]
			met[key] = true
		}
		return news
	}
	for _, name := range versions {
		v, err := p.FindVersion(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, packet := range v.Packets {
			meet(packet)
			packets = append(packets, packet)
		}
	}
	for _, v := range p.Versions {
		for _, packet := range v.Packets {
			if meet(packet) {
				packets = append(packets, packet)
			}
		}
	}
	return packets
}

func TestEveryUsualWordingPutsItsPacketFirst(t *testing.T) {
	tab := Open(t, Serve(t, site.Bundled())+"/")
	random := rand.New(rand.NewPCG(1, 2))
	older := map[string][]string{"java": {"1.7.10", "1.12.2", "1.20.1"}, "bedrock": {"1.26.44"}}
	for _, p := range bundledProtocols(t) {
		var queries, want []string
		for _, packet := range packetsToAskFor(t, p, append(older[p.Name], "latest")) {
			for _, query := range wordingsOfPacket(random, p, packet) {
				queries, want = append(queries, query), append(want, "/"+p.Name+"/"+packet.Version.Key()+"/"+packet.History.Path()+"/")
			}
		}
		var answers []answer
		for batch := range slices.Chunk(queries, 1000) {
			answers = append(answers, answersTo(tab, p.Name, batch)...)
		}
		wrong := 0
		for i, got := range answers {
			if got.Href == want[i] {
				continue
			}
			wrong++
			if wrong <= 10 {
				t.Errorf("%q finds %q, want %q", queries[i], got.Href, want[i])
			}
		}
		t.Logf("%s: %d of %d wordings are wrong", p.Name, wrong, len(queries))
	}
}

// The search is in JavaScript and the workbench in Go, and the test above gives these wordings to the first.
func TestTheModelTakesTheWordingsOfTheSearch(t *testing.T) {
	for _, to := range []model.Direction{model.Clientbound, model.Serverbound} {
		for _, wording := range wordingsOfDirection(to) {
			if got, found := model.FindDirection(wording); !found || got != to {
				t.Errorf("%q is not read as %v", wording, to)
			}
		}
	}
	for _, p := range bundledProtocols(t) {
		for _, v := range p.Versions {
			for _, wording := range wordingsOfVersion(p, v) {
				if got, err := p.FindVersion(wording); got != v {
					t.Errorf("%q is not read as %s %s: %v", wording, p.Name, v.Key(), err)
				}
			}
		}
	}
}

func TestEveryFilterTakesTheSameWords(t *testing.T) {
	java := Serve(t, site.Bundled()) + "/java"
	tab := Open(t, java+"/763/")
	for _, filter := range []struct{ page, input, titles string }{
		{"/763/", ".packet-list input", ".packet-list a"},
		{"/763/", ".list-filter input", ".listing a"},
		{"/ids/?version=763", `.id-filter [name="q"]`, `.id-table [scope="row"]`},
		{"/compare/?from=47&to=763", "#filter", ".entries > details > summary > b"},
	} {
		tab.Go(java + filter.page)
		tab.Wait(fmt.Sprintf(`document.querySelector(%q) && document.querySelector(%q)`, filter.input, filter.titles))
		for _, c := range [][2]string{
			{"level_chunk_with_light", "Chunk Data"}, {"minecraft:boss_event", "Boss Bar"}, {"0x68 clientbound", "Entity Teleport"}, {"0x68 S→C", "Entity Teleport"},
			{"PacketPlayOutBoss", "Boss Bar"}, {"Failed to decode packet 0x24 state=PLAY direction=CLIENTBOUND v1.20.1", "Chunk Data"},
		} {
			insert(tab, filter.input, c[0])
			tab.Wait(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.lastChild.textContent).join() === %q`, filter.titles, c[1]))
		}
		insert(tab, filter.input, "0x24 1.99")
		tab.Wait(`document.body.innerText.includes("Java Edition has no version 1.99")`)
	}
}

func bundledProtocols(t *testing.T) []*model.Protocol {
	t.Helper()
	project := site.Bundled()
	protocols, problems := project.Protocols(project.ProtocolNames()...)
	if len(problems) > 0 || len(protocols) == 0 {
		t.Fatalf("%d protocols: %v", len(protocols), problems)
	}
	return protocols
}
