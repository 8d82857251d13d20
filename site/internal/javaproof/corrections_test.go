package javaproof

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/resolve/resolvetest"
)

// The second reader is no witness where minecraft-data is wrong, or in the
// versions that it lacks. The bytes and sizes here follow the implementations
// that content/java/differences/types.md and the manual cite.

func TestCorrectedComponents(t *testing.T) {
	t.Parallel()
	const effect = `{"effect":"Slowness","details":{"amplifier":2,"duration":3,"ambient":false,"showParticles":true,"showIcon":true}}`
	const food = `"nutrition":4,"saturation":1,"canAlwaysEat":true,"eatSeconds":2`
	tests := []struct {
		version          int
		component, bytes string
	}{
		{766, `"Food":{` + food + `,"effects":[{"effect":` + effect + `,"probability":0.5}]}`, "14 04 3f800000 01 40000000 01 01 020300010100 3f000000"},
		{767, `"Food":{` + food + `,"usingConvertsTo":{"count":1,"itemId":9,"added":[],"removed":[]},"effects":[]}`, "14 04 3f800000 01 40000000 01 01090000 00"},
		{767, `"PotionContents":{"potion":5,"customEffects":[]}`, "1f 0105 00 00"},
		{767, `"Instrument":{"value":{"idPlusOne":0,"value":{"sound":{"idPlusOne":7},"useDuration":140,"range":2}}}`, "28 00 07 8c01 40000000"},
		{
			766, `"Trim":{"material":{"idPlusOne":0,"value":{"assetName":"x","ingredient":9,"itemModelIndex":0.5,
				"overrides":[{"armor":3,"assetName":"y"}],"description":"\"x\""}},"pattern":{"idPlusOne":2},"showInTooltip":true}`,
			"23 00 0178 09 3f000000 01 03 0179 08000178 02 01",
		},
		{
			766, `"WrittenBookContent":{"title":{"raw":"x"},"author":"y","generation":"Copy","pages":[{"raw":"\"x\"","filtered":"\"y\""}],"resolved":true}`,
			"22 0178 00 0179 01 01 08000178 01 08000179 01",
		},
		{
			766, `"CanBreak":{"predicates":[{"properties":[{"name":"x","exact":false,"max":"y"}],"nbt":"{}"}],"showInTooltip":true}`,
			"0b 01 00 01 01 0178 00 00 010179 010a00 01",
		},
		{770, `"CanBreak":{"predicates":[{"exactComponents":[],"partialComponents":[{"predicateType":2,"predicate":"{}"}]}]}`, "0c 01 000000 00 01 02 0a00"},
		{
			774, `"CanBreak":{"predicates":[{"exactComponents":[],"partialComponents":[{"hasPredicateType":false,"component":"Damage","predicate":"{}"}]}]}`,
			"0f 01 000000 00 01 00 03 0a00",
		},
		{768, `"CustomModelData":{"value":300}`, "0e ac02"},
		{768, `"BannerPatterns":{"value":[{"pattern":{"idPlusOne":0,"value":{"asset":"a:b","translationKey":"x"}},"color":"Red"}]}`, "3b 01 00 03613a62 0178 0e"},
		{768, `"Equippable":{"slot":"Head","equipSound":{"idPlusOne":7},"dispensable":true,"swappable":false,"damageOnHurt":true}`, "1c 04 07 000000 010001"},
		{773, `"Bees":{"value":[{"entityType":11,"entityData":"{}","ticksInHive":1,"minTicksInHive":2}]}`, "44 01 0b 0a00 01 02"},
		{775, `"DamageType":{"value":0}`, "08 00"},
		{775, `"Instrument":{"value":{"idPlusOne":3}}`, "3d 03"},
		{775, `"DamageResistant":{"types":{"countPlusOne":2,"ids":[5]}}`, "1b 02 05"},
		{775, `"ChickenVariant":{"value":0}`, "61 00"},
		{776, `"SulfurCubeContent":{"value":{"itemId":9,"count":1,"added":[],"removed":[]}}`, "4e 09 01 0000"},
		{777, `"Consumable":{"consumeSeconds":2,"animation":"Eat","sound":{"idPlusOne":7},"hasParticles":false,
			"effects":[{"TeleportRandomly":{"diameter":2,"directionalParticles":true}}]}`, "18 40000000 01 07 00 01 03 40000000 01"},
		{777, `"InteractAnimation":{"type":"Stab","duration":6}`, "29 02 06"},
		{777, `"MapId":{"value":3}`, "30 03"},
		{777, `"Instrument":{"value":{"idPlusOne":0,"value":{"sound":{"idPlusOne":7},"useDuration":1,"range":2,"durabilityDamage":3,
			"description":"\"x\""}}}`, "3f 00 07 3f800000 40000000 03 08000178"},
		{777, `"ProvidesTrimMaterial":{"value":{"idPlusOne":0,"value":{"palette":"a:b","description":"\"x\""}}}`, "40 00 03613a62 08000178"},
		{777, `"PotDecorations":{"left":{"itemId":9,"count":1,"added":[],"removed":[]}}`, "4c 00 0109010000 00 00"},
		{777, `"CookingFuel":{"burnTime":{"constant":true,"value":300},"speedMultiplier":{"constant":false,"provider":"a:b"}}`, "55 010000012c 0003613a62"},
		{777, `"MobVisibility":{"entityTypes":{"countPlusOne":2,"ids":[5]},"visibility":0.5}`, "57 0205 3f000000"},
		{777, `"SignTextBack":{"value":{"lines":["\"x\"","\"x\"","\"x\"","\"x\""],"color":"Red","glowing":true}}`, "77" + strings.Repeat("08000178", 4) + "00 0e 01"},
		{777, `"Waxed":{}`, "78"},
	}
	java := resolvetest.Bundled(t, "java")
	for _, tt := range tests {
		// A count of 128 tells a VInt from a byte.
		fields := `{"windowId":0,"stateId":0,"slot":0,"item":{"count":128,"itemId":1,"added":[{` + tt.component + `}],"removed":[]}}`
		wantBody(t, java, tt.version, "SetSlot", fields, "00 00 0000 8001 01 01 00"+tt.bytes)
	}
}

func TestCorrectedMetadata(t *testing.T) {
	t.Parallel()
	const red, blue = `{"red":1,"green":0,"blue":0}`, `{"red":0,"green":0,"blue":1}`
	const fade = `"DustColorTransition":{"fromColor":` + red + `,"toColor":` + blue + `,"scale":2}`
	const vibration = `"Vibration":{"destination":{"Entity":{"entityId":9,"yOffset":0.5}},"ticks":20}`
	particle := func(member string) string { return `"Particle":{"value":{` + member + `}}` }
	tests := []struct {
		version      int
		value, bytes string
	}{
		{759, `"OptionalGlobalPosition":{"value":{"dimension":"a:b","position":{"x":1,"z":3,"y":-2}}}`, "15 01 03613a62 0000004000003ffe"},
		{766, `"WolfVariant":{"value":0}`, "17 00"},
		{766, `"PaintingVariant":{"value":0}`, "1a 00"},
		{767, `"PaintingVariant":{"value":{"idPlusOne":0,"value":{"width":2,"height":1,"asset":"a:b"}}}`, "1a 00 02 01 03613a62"},
		{768, `"PaintingVariant":{"value":{"idPlusOne":0,"value":{"width":2,"height":1,"asset":"a:b","author":"\"x\""}}}`, "1a 00 02 01 03613a62 00 0108000178"},
		{759, particle(vibration), "0f 28 10" + hex.EncodeToString([]byte("minecraft:entity")) + "09 3f000000 14"},
		{765, particle(vibration), "11 2b 01 09 3f000000 14"},
		{765, particle(fade), "11 0f 3f8000000000000000000000 40000000 00000000000000003f800000"},
		{766, particle(fade), "11 0e 3f8000000000000000000000 00000000000000003f800000 40000000"},
		{776, particle(`"GeyserBase":{"waterBlocks":3,"burstImpulseBase":2}`), "10 08 00000003 40000000"},
		{777, particle(`"TintedLeaves":{"color":1}`), "10 2e 00000001"},
		{777, `"DyeColor":{"value":"Red"}`, "2b 0e"},
	}
	java := resolvetest.Bundled(t, "java")
	for _, tt := range tests {
		fields := `{"entityId":7,"metadata":[{"index":8,"value":{` + tt.value + `}}]}`
		wantBody(t, java, tt.version, "EntityMetadata", fields, "07 08"+tt.bytes+"ff")
	}
}

func TestCorrectedPackets(t *testing.T) {
	t.Parallel()
	const zero = `{"x":0,"y":0,"z":0}`
	zeros := func(n int) string { return strings.Repeat("00", n) }
	tests := []struct {
		version               int
		packet, fields, bytes string
	}{
		{
			4, "SpawnPlayer", `{"entityId":7,"uuid":"x","name":"y","position":` + zero + `,"yaw":0,"pitch":0,"heldItem":1,"metadata":[]}`,
			"07 0178 0179" + zeros(14) + "0001 7f",
		},
		{
			210, "SpawnParticles", `{"particle":"FallingDust","longDistance":false,"position":` + zero + `,"spread":` + zero + `,"speed":0,"count":1,"data":{"block":12}}`,
			"0000002e" + zeros(29) + "00000001 0c",
		},
		{
			765, "Explosion", `{"center":` + zero + `,"radius":0,"blocks":[],"knockback":` + zero + `,"blockInteraction":"Destroy",
				"smallParticle":"Explosion","largeParticle":"ExplosionEmitter","sound":{"name":"a:b"}}`,
			zeros(41) + "01 17 16 03613a62 00",
		},
		{
			768, "Explosion", `{"center":` + zero + `,"knockback":{"x":0,"y":0,"z":2},"particle":"Bubble","sound":{"idPlusOne":7}}`,
			zeros(24) + "01" + zeros(16) + "4000000000000000 03 07",
		},
		{766, "DeclareRecipes", `{"recipes":[{"id":"a:b","type":"DecoratedPot","data":{"category":"Misc"}}]}`, "01 03613a62 16 03"},
		{766, "TradeList", `{"windowId":128,"trades":[],"level":1,"experience":0,"showProgress":true,"canRestock":true}`, "8001 00 01 00 01 01"},
	}
	java := resolvetest.Bundled(t, "java")
	for _, tt := range tests {
		wantBody(t, java, tt.version, tt.packet, tt.fields, tt.bytes)
	}
}

func TestLayoutsOf777(t *testing.T) {
	t.Parallel()
	const vec, doubles = `{"x":1,"y":2,"z":0}`, "3ff0000000000000 4000000000000000 0000000000000000"
	const floats, block = "3f800000 40000000 00000000", `{"x":0,"z":0,"y":5}`
	const lines = `["a","","c",""]`
	tests := []struct{ packet, fields, bytes string }{
		{"EntityRelativeMove", `{"entityId":7,"properties":{"stepCount":0,"onGround":true},"delta":` + vec + `}`, "07 01 000100020000"},
		{
			"EntityMoveAndLook", `{"entityId":7,"properties":{"stepCount":1,"onGround":false},"steps":[{"ticks":3,"delta":` + vec + `}],"yaw":0,"pitch":0}`,
			"07 02 03 000100020000 0000",
		},
		{"EntityLook", `{"entityId":7,"onGround":true,"yaw":0,"pitch":0}`, "07 01 0000"},
		{
			"EntityPositionSync", `{"entityId":7,"position":{"Stepped":{"steps":[{"position":` + vec + `,"ticks":3}]}},"yaw":1,"pitch":2,"onGround":true}`,
			"07 01 01" + doubles + "03 3f800000 40000000 01",
		},
		{"EntityAnimation", `{"entityId":7,"animation":"CriticalHit"}`, "07 01"},
		{"SwingAnimation", `{"entityId":7,"hand":"OffHand","type":"Stab","duration":6}`, "07 01 02 06"},
		{"AddTransientBlock", `{"position":` + block + `,"state":300}`, "0000000000000005 ac02"},
		{
			"SpawnParticles", `{"particle":"Bubble","longDistance":true,"alwaysShow":false,"position":` + vec + `,"spread":` + vec + `,"speed":` + vec +
				`,"count":300,"randomization":"Alternative"}`,
			"03 01 00" + doubles + floats + floats + "ac02 01",
		},
		{
			"UpdateLight", `{"chunkX":0,"chunkZ":0,"light":{"skyLightMask":"","blockLightMask":"","emptySkyLightMask":"0001","emptyBlockLightMask":"",
				"skyLight":[],"blockLight":[]}}`,
			"0000 00 00 020001 00 0000",
		},
		{
			"Respawn", `{"dimensionType":0,"dimension":"a:b","hashedSeed":"1","gameMode":"Creative","previousGameMode":"Adventure",
				"debugWorld":false,"flatWorld":false,"portalCooldown":0,"seaLevel":63,"keep":[]}`,
			"00 03613a62 0000000000000001 01 03 0000 00 00 3f 00",
		},
		{
			"Advancements", `{"reset":false,"added":[{"id":"a:b","requirements":[],"sendsTelemetry":false,"x":1,"y":2}],"removed":[],"progress":[],"showToasts":true}`,
			"00 01 03613a62 0000 00 00 3f800000 40000000 0000 01",
		},
		{
			"DeclareRecipes", `{"inputSets":[],"stonecutterRecipes":[{"ingredient":{"countPlusOne":1,"ids":[]},"result":{"Tag":{"items":{"countPlusOne":2,"ids":[5]}}}}]}`,
			"00 01 01 06 0205",
		},
		{"serverbound/ConfirmTeleport", `{"teleportId":7,"position":` + vec + `,"yaw":1,"pitch":2}`, "07" + doubles + "3f800000 40000000"},
		{"serverbound/UpdateSign", `{"position":` + block + `,"lines":` + lines + `,"side":"Front"}`, "0000000000000005 0161 00 0163 00 01"},
		{"serverbound/PlayerAction", `{"action":"FinishDigging","position":` + block + `,"face":"West","sequence":7}`, "03 0000000000000005 04 07"},
	}
	java := resolvetest.Bundled(t, "java")
	for _, tt := range tests {
		wantBody(t, java, 777, tt.packet, tt.fields, tt.bytes)
	}
}

// One wrong marker renumbers the rest of a registry. Each size is ViaVersion's,
// and holds until the next.
func TestRegistrySizes(t *testing.T) {
	t.Parallel()
	registries := map[string]map[int]int{
		"Particle": {
			393: 50, 477: 58, 573: 62, 735: 72, 755: 89, 757: 88, 759: 93, 762: 96, 763: 95,
			765: 101, 766: 109, 768: 111, 769: 112, 770: 114, 773: 115, 775: 117, 776: 125, 777: 128,
		},
		"MetadataValue": {
			47: 8, 107: 13, 335: 14, 393: 16, 477: 19, 759: 23, 761: 24, 762: 28, 766: 31, 770: 35, 773: 37, 774: 39, 775: 43, 777: 44,
		},
		"ItemComponent": {766: 56, 767: 57, 768: 67, 770: 96, 774: 104, 775: 110, 776: 111, 777: 122},
		"CommandParser": {759: 48, 762: 49, 765: 50, 766: 54, 770: 55, 771: 57, 777: 62},
		"SlotDisplay":   {768: 8, 775: 11},
	}
	java := resolvetest.Bundled(t, "java")
	for name, sizes := range registries {
		want := 0
		for _, v := range java.Versions {
			if size, changes := sizes[v.Number]; changes {
				want = size
			}
			got := 0
			if i := slices.IndexFunc(v.Types, func(d *model.Def) bool { return d.Name == name }); i >= 0 {
				got = len(v.Types[i].Members)
			}
			if want > 0 && got != want {
				t.Errorf("%s has %d members in %d, want %d", name, got, v.Number, want)
			}
		}
	}
}

// wantBody checks the bytes of a play packet, which is clientbound unless its
// name says otherwise. Spaces in the bytes are ignored.
func wantBody(t *testing.T, java *model.Protocol, number int, packet, fields, want string) {
	t.Helper()
	version, err := java.FindVersion(strconv.Itoa(number))
	if err != nil {
		t.Fatal(err)
	}
	scope := codec.Scope{Version: version, State: java.FindState("play"), To: model.Clientbound}
	if strings.HasPrefix(packet, "serverbound/") {
		scope.To = model.Serverbound
	}
	m := codec.New(deflate.Standard{}).NewMessage()
	if err := m.SetJSON(scope, fmt.Sprintf(`{"packet":%q,"fields":%s}`, packet, fields)); err != nil {
		t.Errorf("%s in %d: %v\n%s", packet, number, err, fields)
		return
	}
	if got, want := hex.EncodeToString(m.Body()), strings.ReplaceAll(want, " ", ""); got != want {
		t.Errorf("%s in %d: %s\n got %s\nwant %s", packet, number, fields, got, want)
	}
}
