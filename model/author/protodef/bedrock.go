package protodef

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// wideVarint has too many bits for an integer, and so is its groups of seven.
const wideVarint = "Chained[UInt8]"

var bedrock = &Edition{
	title: "Bedrock Edition",
	natives: withSharedNatives(map[string]string{
		"varint": "UVInt", "varint64": "UVLong", "varint128": wideVarint, "zigzag32": "ZigZag32", "zigzag64": "ZigZag64",
		"li16": "SInt16LE", "li32": "SInt32LE", "li64": "SInt64LE", "lu16": "UInt16LE", "lu32": "UInt32LE", "lu64": "UInt64LE",
		"lf32": "Float32LE", "lf64": "Float64LE", "uuid": "UUIDLE", "byterot": "Angle",
		"nbt": "VarNBT", "lnbt": "LittleNBT", "nbtLoop": "VarNBTBody",
		"MapInfo": "Bytes", // the rest of its packet, for which the data has no layout
	}),
	misspelt: map[string]string{"types.feet": "type.feet"},
	releases: bedrockReleases, packets: bedrockPackets, settings: bedrockSettings,
}

// bedrockReleases lists the releases whose ProtoDef file has its source beside it.
// That leaves out those of Pocket Edition, which had another framing.
func bedrockReleases(data fs.FS) ([]release, error) {
	var paths struct {
		Bedrock map[string]struct{ Protocol, Proto, Version string }
	}
	var known []struct {
		MinecraftVersion string
		Version          int
	}
	if err := errors.Join(readJSON(data, pathsFile, &paths), readJSON(data, "bedrock/common/protocolVersions.json", &known)); err != nil {
		return nil, err
	}
	var releases []release
	for _, name := range slices.SortedFunc(maps.Keys(paths.Bedrock), compareNames) {
		entry := paths.Bedrock[name]
		if !releaseName.MatchString(name) || entry.Protocol == "" || entry.Proto == "" {
			continue
		}
		var version struct{ Version int }
		unread := readJSON(data, entry.Version+"/version.json", &version)
		source, err := fs.ReadFile(data, entry.Proto+"/proto.yml")
		if err := cmp.Or(unread, err); err != nil {
			return nil, err
		}
		r := release{number: version.Version, names: []string{name}, file: entry.Protocol + "/protocol.json", receivers: receiversIn(string(source))}
		if last := len(releases) - 1; last >= 0 && releases[last].number == r.number {
			if releases[last].file == r.file {
				continue
			}
			r.revision = true
		}
		releases = append(releases, r)
	}
	if len(releases) == 0 {
		return nil, errors.New(pathsFile + " names no release of Bedrock Edition with a protocol")
	}
	for _, v := range known {
		addName(releases, v.MinecraftVersion, v.Version)
	}
	return releases, nil
}

// addName gives a name to the release with its number, or to the last revision
// of that which is no newer than the name.
func addName(releases []release, name string, number int) {
	for i := len(releases) - 1; i >= 0 && releaseName.MatchString(name); i-- {
		if r := &releases[i]; r.number == number && (!r.revision || compareNames(r.names[0], name) <= 0) {
			r.names = slices.Compact(slices.SortedFunc(slices.Values(append(r.names, name)), compareNames))
			return
		}
	}
}

// compareNames orders names such as 1.21.2 and 1.21.100 by their numbers.
func compareNames(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "."), strings.Split(b, "."), func(x, y string) int {
		return cmp.Or(len(x)-len(y), strings.Compare(x, y))
	})
}

// Only proto.yml, the source of protocol.json, says which way a packet goes. It is
// no valid YAML, as it repeats keys.
var packetOrBound = regexp.MustCompile(`(?m)^packet_(\w+):|^[ \t]+!bound:[ \t]*(client|server)\b`)

func receiversIn(source string) map[string]string {
	receivers, packet := map[string]string{}, ""
	for _, match := range packetOrBound.FindAllStringSubmatch(source, -1) {
		if match[1] != "" {
			packet = match[1]
		} else {
			receivers[packet] = upperCamel(match[2])
		}
	}
	return receivers
}

func bedrockPackets(c *converter, r release, _ map[string]any) {
	c.where = "game"
	c.packets(c.shared["mcpe_packet"], func(packet string) string { return cmp.Or(r.receivers[packet], "Both") })
}

func bedrockSettings(releases []release, _ map[string]string) string {
	const firstMarked = 649
	framing := `"none"` // as no marked_from can say that batches are never marked
	if i := slices.IndexFunc(releases, func(r release) bool { return r.number >= firstMarked }); i >= 0 {
		framing = `"batches"` + "\nmarked_from = " + strconv.Itoa(releases[i].number)
	}
	return fmt.Sprintf(`id_type = "UVInt"
framing = %s
header = [
  { field = "senderSubClient", shift = 10, bits = 2 },
  { field = "targetSubClient", shift = 12, bits = 2 },
]

states = [{ name = "game" }]
`, framing)
}

// shieldCase is the case of a switch for an item's ID that only the server knows.
const shieldCase = "/ShieldItemID"

// withoutShieldID rewrites a switch on whether an item is a shield. A shield's sized
// data has more fields at its end, and "if bytes remain" says that without the ID.
func (s *container) withoutShieldID(options map[string]any) any {
	fieldsOf := func(t any) (length any, fields []any) {
		_, sized := construct(t)
		definition, _ := s.lookUp(text(object(sized)["type"]))
		_, entries := construct(definition)
		return object(sized)["lengthType"], list(entries)
	}
	length, all := fieldsOf(object(options["fields"])[shieldCase])
	_, usual := fieldsOf(options["default"])
	if len(usual) == 0 || len(all) < len(usual) || !reflect.DeepEqual(all[:len(usual)], usual) {
		refuse("cannot tell a shield without the ID that the server gives it")
	}
	fields := slices.Clone(usual)
	for _, extra := range all[len(usual):] {
		trailing := []any{"optionalOnRemaining", map[string]any{"type": object(extra)["type"]}}
		fields = append(fields, map[string]any{"name": object(extra)["name"], "type": trailing})
	}
	const name = "ItemExtraData"
	s.shared[name] = []any{"container", fields}
	return []any{"encapsulated", map[string]any{"lengthType": length, "type": name}}
}

// indexWidths stands for a field that has no bytes: the width of an index into the
// values of Available Commands, which follows from their number.
func (s *container) indexWidths() *field {
	count := s.find("values_len")
	return &field{&named{spelling: count.spelling, picksWidth: true}, count.expr}
}
