package bedrockproof

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/resolve/resolvetest"
)

// bedrock-protocol is no witness where minecraft-data is wrong, and would not
// object to a change toward gophertunnel's mistakes where its own reading is
// listed too. The bytes here follow the sources that content/bedrock/differences
// cites for each place.

// A pin is the body of a packet in a run of versions.
type pin struct {
	first, last  int
	packet       string
	fields, body string
}

// Values that many pins need, and their bytes.
const (
	origin, originBytes = `{"x":0,"y":0,"z":0}`, "000000000000000000000000"
	one, two            = "0000803f", "00000040" // as floats
)

func TestSettledNumbers(t *testing.T) {
	t.Parallel()
	checkPins(t, []pin{
		{589, 2225, "RequestChunkRadius", `{"radius":12,"maxRadius":96}`, "18 60"},
		{589, 2225, "HurtArmor", `{"cause":2,"damage":3,"slots":15}`, "04 06 0f"},
		{589, 2225, "SetLastHurtBy", `{"actorType":32}`, "40"},
		{589, 2225, "LessonProgress", `{"action":"Restart","score":1,"activityId":"a"}`, "04 02 0161"},
		{589, 2225, "AgentActionEvent", `{"requestId":"a","action":"Collect","response":"b"}`, "0161 02000000 0162"},
		{589, 2225, "RequestPermissions", `{"player":1,"permission":"Operator","custom":["Mine"]}`, "0100000000000000 04 0200"},
		{589, 2225, "RemoveVolumeEntity", `{"id":300,"dimension":"Nether"}`, "ac02 02"},
		{589, 2225, "MapCreateLockedCopy", `{"original":1,"copy":2}`, "02 04"},
		{589, 2225, "OnScreenTextureAnimation", `{"effect":29}`, "1d000000"},
		{589, 2225, "LevelEventGeneric", `{"event":"SculkCharge","data":"{a:1}"}`, "ea1f 03 0161 02 00"},
		{
			589, 2225, "ChangeMobProperty", `{"actor":1,"property":"a","boolValue":true,"stringValue":"","intValue":1,"floatValue":1}`,
			"02 0161 01 00 02" + one,
		},
		{
			589, 2225, "UpdateTrade", `{"container":2,"type":"Trade","size":1,"tier":2,"trader":3,"player":-1,"title":"a",
				"newScreen":true,"economyTrade":false,"offers":"{}"}`,
			"02 0f 02 04 06 01 0161 01 00 0a0000",
		},
		{
			589, 2225, "UpdateBlockSynced", `{"position":` + origin + `,"block":1,"flags":["Network"],"layer":0,"actor":5,"message":"Destroy"}`,
			"000000 01 02 00 05 02",
		},
		{
			589, 2225, "MoveActorAbsolute", `{"actor":1,"flags":[],"position":` + origin + `,"pitch":1,"yaw":2,"headYaw":3}`,
			"01 00" + originBytes + "01 02 03",
		},
		{589, 2225, "NetworkChunkPublisherUpdate", `{"center":{"x":0,"y":-1,"z":0},"radius":16,"serverBuiltChunks":[]}`, "00 01 00 10 00000000"},
		{589, 924, "UpdateSubChunkBlocks", `{"origin":{"x":0,"y":-1,"z":0},"blocks":[],"extras":[]}`, "00 ffffffff0f 00 00 00"},
		{944, 2225, "UpdateSubChunkBlocks", `{"origin":{"x":0,"y":-1,"z":0},"blocks":[],"extras":[]}`, "00 01 00 00 00"},
		{589, 924, "PlaySound", `{"name":"a","position":{"x":8,"y":8,"z":8},"volume":1,"pitch":1}`, "0161 10 08 10" + one + one},
		{
			2168, 2169, "PlaySound", `{"name":"a","position":{"x":8,"y":8,"z":8},"volume":1,"pitch":1,"loopCount":-1}`,
			"0161 10 10 10" + one + one + "01 00",
		},
		{589, 827, "GameRulesChanged", `{"rules":[{"name":"a","editable":true,"value":{"Int":{"value":65535}}}]}`, "01 0161 01 02 feff07"},
		{844, 2225, "GameRulesChanged", `{"rules":[{"name":"a","editable":true,"value":{"Int":{"value":65535}}}]}`, "01 0161 01 02 ffff0000"},
		{748, 2225, "MovementEffect", `{"actor":1,"effect":"GlideBoost","duration":20,"tick":3}`, "01 00 28 03"},
		{649, 776, "SetHud", `{"elements":["Crosshair"],"visibility":"Reset"}`, "01 04 01"},
		{786, 2225, "SetHud", `{"elements":["Crosshair"],"visibility":"Reset"}`, "01 08 02"},
		{
			630, 2225, "SetPlayerInventoryOptions",
			`{"leftTab":"Items","rightTab":"Armor","filtering":true,"inventoryLayout":"Default","craftingLayout":"InventoryOnly"}`, "06 06 01 04 02",
		},
		{712, 827, "PlayerArmorDamage", `{"slots":["Head","Body"],"head":1,"body":2}`, "11 02 04"},
		{844, 2225, "PlayerArmorDamage", `{"pieces":[{"slot":"Legs","damage":3}]}`, "01 04 0300"},
		{729, 2225, "ContainerRegistryCleanup", `{"containers":[{"name":"Dynamic","dynamicId":1}]}`, "01 3f 01 01000000"},
		{2225, 2225, "ServerboundStonecutterSetRecipe", `{"container":2,"recipeIndex":3}`, "02 06"},
	})
}

func TestSettledLayouts(t *testing.T) {
	t.Parallel()
	const (
		request     = `{"requests":[{"id":-1,"actions":[%s],"texts":[],"textOrigin":"Unknown"}]}`
		category    = `{"name":"c","actors":[],"blocks":[]}`
		preset      = `"excludedBlocks":[],"liquidTargetingItems":[],"items":[]`
		keyframe    = `{"value":1,"seconds":2,"easing":"Linear"}`
		linear      = "06 6c696e656172"
		education   = `"codeBuilderUri":"","codeBuilderTitle":"","canResizeCodeBuilder":false,"disableLegacyTitleBar":false,"postProcessFilter":"","screenshotBorder":""`
		correction  = `"position":` + origin + `,"delta":` + origin + `,"onGround":true,"tick":5`
		text        = `{"Text":{"text":"a"}}`
		volume      = `{"SetVolume":{"volume":1}}`
		volumeBytes = "01" + one
		truth       = `{"Bool":{"value":true,"operation":"or"}}`
	)
	checkPins(t, []pin{
		{589, 618, "Disconnect", `{"skipMessage":true}`, "01"},
		{
			589, 2225, "EducationSettings", `{` + education + `,"agent":{"canModifyBlocks":true},"hasQuiz":false,"externalLink":{"url":"a","displayName":"b"}}`,
			"000000000000 01 01 01 00 00 01 0161 0162",
		},
		{
			589, 1001, "CraftingData",
			`{"recipes":[],"potionMixes":[],"containerMixes":[],"materialReducers":[{"input":1,"outputs":[{"item":2,"count":3}]}],"clear":true}`,
			"00 00 00 01 02 01 04 06 01",
		},
		{
			712, 1001, "ItemStackRequest", fmt.Sprintf(request, `{"CraftGrindstone":{"recipe":1,"crafts":2,"repairCost":3}},
				{"CraftLoom":{"pattern":"a","crafts":4}},{"CraftRecipeOptional":{"recipe":5,"textIndex":6}}`),
			"01 01 03 10 01 02 06 11 0161 04 0f 05 06000000 00 ffffffff",
		},
		{
			2193, 2225, "ItemStackResponse", `{"responses":[{"result":"Success","requestId":-1,"containers":[{"container":{"name":"Cursor"},"slots":[
				{"requestedSlot":0,"slot":0,"count":1,"stackId":2,"customName":"a","filteredCustomName":"b","durabilityCorrection":0}]}]}]}`,
			"01 00 01 01 01 3b00 01 00 00 01 0104 0161 010162 00",
		},
		{649, 662, "CorrectPlayerMovePrediction", `{` + correction + `,"type":"Vehicle"}`, originBytes + originBytes + "01 05 01"},
		{589, 662, "ClientboundDebugRenderer", `{"type":"Clear"}`, "01"},
		{671, 860, "ClientboundDebugRenderer", `{"type":"Clear"}`, "01000000"},
		{
			898, 2225, "ClientboundDebugRenderer", `{"type":"AddCube","marker":{"text":"a","position":` + origin + `,"color":4278190335,"milliseconds":1}}`,
			"12" + hex.EncodeToString([]byte("adddebugmarkercube")) + "01 0161" + originBytes + "ff0000ff 0100000000000000",
		},
		{618, 686, "CameraInstruction", `{"fade":{"color":{"red":1,"green":1,"blue":2}}}`, "00 00 01 00 01" + one + one + two},
		{
			944, 2225, "CameraInstruction", `{"fieldOfView":{"degrees":1,"seconds":2,"easing":"Linear","clear":false},
				"spline":{"seconds":1,"type":"Linear","points":[],"progress":[` + keyframe + `],"rotations":[],"name":"a","loadFromJson":true}}`,
			"0000000000 01" + one + two + linear + "00 01" + one + "01 00 01" + one + two + linear + "00 0161 01 00 00",
		},
		{
			924, 2225, "CameraSpline", `{"splines":[{"name":"a","seconds":1,"type":"linear","points":[],"progress":[` + keyframe + `],"rotations":[]}]}`,
			"01 0161" + one + linear + "00 01" + one + two + "01" + linear + "00",
		},
		{
			766, 766, "CameraAimAssistPresets", `{"groups":[{"name":"g","categories":[` + category + `]}],"presets":[{"name":"p","group":"g",` + preset + `}]}`,
			"01 0167 01 0163 00000000 01 0170 0167 0000000000",
		},
		{
			776, 860, "CameraAimAssistPresets", `{"categories":[` + category + `],"presets":[{"name":"p",` + preset + `}],"operation":"AddToExisting"}`,
			"01 0163 00000000 01 0170 0000000000 01",
		},
		{859, 860, "PrimitiveShapes", `{"shapes":[{"id":1,"type":"Text","dimension":"Nether","details":` + text + `}]}`, "01 01 0104 0000000000 02 02 0161"},
		{898, 898, "PrimitiveShapes", `{"shapes":[{"id":1,"type":"Text","dimension":"Nether","details":` + text + `}]}`, "01 01 0104 0000000000 0102 02 0161"},
		{975, 2225, "PrimitiveShapes", `{"shapes":[{"id":1,"attachedTo":3,"details":{"Sphere":{"segments":9}}}]}`, "01 01 00000000000000 00 0106 05 09"},
		{
			898, 2225, "ClientboundDataStore",
			`{"changes":[{"Replace":{"store":"a","property":"b","updateCount":1,"value":{"List":{"value":[{"Bool":{"value":true}}]}}}}]}`,
			"01 01 0161 0162 01000000 05000000 01 01000000 01",
		},
		{
			924, 2225, "ServerboundDataStore", `{"store":"a","property":"b","path":"","value":{"Bool":{"value":true}},"propertyUpdateCount":1,"pathUpdateCount":2}`,
			"0161 0162 00 01 01 01000000 02000000",
		},
		{944, 2225, "ServerboundDataDrivenScreenClosed", `{"formId":1,"reason":"UserBusy"}`, "01000000 08 7573657262757379"},
		{
			944, 975, "ClientboundAttributeLayerSync", `{"update":{"UpdateAttributes":{"layer":"a","dimension":"End","attributes":[{"name":"b",
				"value":{"Color":{"value":[1,2,3,4],"operation":"add"}},"elapsedTicks":5,"totalTicks":6,"easing":"Linear"}]}}}`,
			"02 0161 04 01 0162 00 02 01000000 02000000 03000000 04000000 03616464 00 05000000 06000000" + linear,
		},
		{
			975, 2225, "ClientboundAttributeLayerSync",
			`{"update":{"UpdateSettings":{"layer":"a","dimension":"End","settings":{"priority":1,"weight":2,"enabled":true,"transitionsPaused":false}}}}`,
			"01 0161 04 01000000" + two + "01 00",
		},
		{
			2225, 2225, "ClientboundAttributeLayerSync", `{"update":{"UpdateAttributes":{"layer":"a","dimension":"End","attributes":[{"name":"b",
				"state":{"Transition":{"from":` + truth + `,"to":` + truth + `,"totalTicks":6,"elapsedTicks":5,"easing":"Spring","clock":"c"}}}]}}}`,
			"02 0161 04 01 0162 01 0001026f72 0001026f72 06 05 01 0163",
		},
		{2168, 2225, "ServerPresenceInfo", `{"presence":{"richPresenceId":"a"}}`, "01 01 0161"},
		{
			2168, 2225, "PlayerUpdateEntityOverrides", `{"actor":1,"property":2,"update":{"SetInt":{"value":3}}}`,
			"02 02 02 0e" + hex.EncodeToString([]byte("setintoverride")) + "03000000",
		},
		{
			2168, 2193, "ClientboundUpdateSoundData", `{"handle":1,"changes":[` + strings.Repeat(volume+",", 6) + volume + `]}`,
			"0100000000000000" + strings.Repeat(volumeBytes, 7),
		},
		{2225, 2225, "ClientboundUpdateSoundData", `{"handle":1,"change":{"SetPitch":{"pitch":1}}}`, "0100000000000000 02 02" + one},
		{589, 860, "LegacyTelemetryEvent", `{"player":1,"type":"BellUsed","usePlayerId":true,"details":{"item":3}}`, "02 22 01 06"},
		{898, 2225, "LegacyTelemetryEvent", `{"player":1,"type":"BellUsed","usePlayerId":true,"details":{"BellUsed":{"item":3}}}`, "02 22 01 0c 0300"},
	})
}

// A list of exactly 256 values still has indices of one byte, as the last is 255.
func TestWidthOfCommandIndices(t *testing.T) {
	t.Parallel()
	commands := func(count int, countBytes, indexBytes string) pin {
		values := strings.Repeat(`"a",`, count-1) + `"a"`
		fields := `{"enumValues":[` + values + `],"subcommandValues":[],"postfixes":[],"enums":[{"name":"e","values":[255]}],
			"subcommands":[],"commands":[],"softEnums":[],"constraints":[]}`
		return pin{594, 860, "AvailableCommands", fields, countBytes + strings.Repeat("0161", count) + "00 00 01 0165 01" + indexBytes + "00000000"}
	}
	checkPins(t, []pin{commands(256, "8002", "ff"), commands(257, "8102", "ff00")})
}

func TestOnlyTheBytesTellAShield(t *testing.T) {
	t.Parallel()
	held := func(extra, length, extraBytes string) pin {
		fields := `{"actor":1,"item":{"id":9,"count":1,"aux":0,"block":0,"userData":{"nbt":"None","canPlaceOn":[],"canDestroy":[]` + extra + `}},
			"slot":0,"selectedSlot":0,"container":"Offhand"}`
		return pin{589, 944, "MobEquipment", fields, "01 12 0100 00 00 00" + length + "0000 00000000 00000000" + extraBytes + "00 00 77"}
	}
	checkPins(t, []pin{held("", "0a", ""), held(`,"blockingTick":7`, "12", "0700000000000000")})
}

func TestRakNet(t *testing.T) {
	t.Parallel()
	const (
		magic            = "00ffff00fefefefefdfdfdfd12345678"
		guid             = "0000000000000007"
		local, localText = "04 80fffffe 4abc", `{"V4":{"address":"80fffffe","port":19132}}`
	)
	checkPins(t, []pin{
		{589, 2225, "UnconnectedPing", `{"time":1,"clientGuid":7}`, "0000000000000001" + magic + guid},
		{589, 2225, "UnconnectedPong", `{"time":1,"serverGuid":7,"status":"MCPE;"}`, "0000000000000001" + guid + magic + "0005 4d4350453b"},
		{589, 2225, "OpenConnectionRequest1", `{"protocol":11,"padding":"0000"}`, magic + "0b 0000"},
		{589, 2225, "OpenConnectionReply1", `{"serverGuid":7,"mtu":1400}`, magic + guid + "00 0578"},
		{589, 2225, "OpenConnectionReply1", `{"serverGuid":7,"cookie":168496141,"mtu":1400}`, magic + guid + "01 0a0b0c0d 0578"},
		{589, 2225, "OpenConnectionRequest2", `{"request":{"$reading":{"serverAddress":` + localText + `,"mtu":1400,"clientGuid":7}}}`, magic + local + "0578" + guid},
		{589, 2225, "OpenConnectionRequest2", `{"request":{"$reading":{"cookie":168496141,"hasChallenge":false,"serverAddress":` + localText + `,"mtu":1400,"clientGuid":7}}}`, magic + "0a0b0c0d 00" + local + "0578" + guid},
		{589, 2225, "OpenConnectionReply2", `{"serverGuid":7,"clientAddress":` + localText + `,"mtu":1400,"encryption":false}`, magic + guid + local + "0578 00"},
		{589, 2225, "IncompatibleProtocolVersion", `{"protocol":11,"serverGuid":7}`, "0b" + magic + guid},
	})
}

// A cookie is random, so it may start like the address that stands there without one.
func TestEveryCookieIsRead(t *testing.T) {
	t.Parallel()
	bedrock := resolvetest.Bundled(t, "bedrock")
	packet := bedrock.FindPackets("OpenConnectionRequest2", nil)[0].Latest()
	m := codec.New(deflate.Standard{}).NewMessage()
	for _, address := range []string{"0480fffffe4abc", "0617004abc" + strings.Repeat("00", 24)} {
		starts := map[string]string{"": `"$reading":{"serverAddress"`}
		for first := range 256 {
			starts[fmt.Sprintf("%02x17004a00", first)] = fmt.Sprintf(`"$reading":{"cookie":%d,`, uint32(first)<<24|0x17004a)
		}
		for start, want := range starts {
			data, _ := hex.DecodeString("0700ffff00fefefefefdfdfdfd12345678" + start + address + "05780000000000000007")
			if err := m.Decode(codec.ScopeOf(packet), data); err != nil {
				t.Fatalf("%x: %v", data, err)
			}
			if got := string(m.AppendExplained(nil)); !strings.Contains(got, want) {
				t.Fatalf("%x is read as %s", data, got)
			}
		}
	}
}

// checkPins wants each pin's fields to encode to its bytes in all of its versions, and those to decode.
func checkPins(t *testing.T, pins []pin) {
	t.Helper()
	bedrock := resolvetest.Bundled(t, "bedrock")
	m := codec.New(deflate.Standard{}).NewMessage()
	for _, p := range pins {
		versions := slices.DeleteFunc(slices.Clone(bedrock.Versions), func(v *model.Version) bool { return v.Number < p.first || v.Number > p.last })
		if len(versions) == 0 {
			t.Errorf("%s: there is no version from %d to %d", p.packet, p.first, p.last)
		}
		for _, v := range versions {
			if err := p.check(m, v); err != nil {
				t.Errorf("%s in %s: %v", p.packet, v.Key(), err)
				break
			}
		}
	}
}

func (p pin) check(m *codec.Message, v *model.Version) error {
	// A packet goes by its newest name in every version.
	at := slices.IndexFunc(v.Packets, func(packet *model.Packet) bool { return packet.Key == p.packet })
	if at < 0 {
		return errors.New("there is no such packet")
	}
	if err := m.SetFields(v.Packets[at], p.fields); err != nil {
		return err
	}
	if got, want := hex.EncodeToString(m.Body()), strings.ReplaceAll(p.body, " ", ""); got != want {
		return fmt.Errorf("got %s, want %s", got, want)
	}
	return m.Decode(codec.ScopeOf(v.Packets[at]), slices.Clone(m.Bytes()))
}
