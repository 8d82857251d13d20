package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// projectSize describes a made-up protocol that ages as Java Edition does. A
// packet changes its layout every 13 versions and its ID every 4, and one in
// five holds an item, whose registry changes every 3.
type projectSize struct{ packets, versions int }

func (s projectSize) String() string {
	return fmt.Sprintf("%d packets, %d versions", s.packets, s.versions)
}

const layoutLife, idLife, registryLife = 13, 4, 3

func (s projectSize) id(packet, version int) int { return (packet + version/idLife) % s.packets }

// write makes a project, and in its folder data/ the like of it as minecraft-data.
func (s projectSize) write(dir string) (err error) {
	add := func(name string, parts ...string) {
		name = filepath.Join(dir, name)
		err = cmp.Or(err, os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(strings.Join(parts, "")), 0o644))
	}
	add("definitions/made/protocol.toml", "versions = [", each(1, s.versions, 1, ", ", "{ number = %d }"), "]\n")
	add("definitions/made/types/item.nmp", s.item())
	for packet := range s.packets {
		add(fmt.Sprintf("definitions/made/play/packet%d.nmp", packet), s.packet(packet))
	}
	add("data/dataPaths.json", `{"pc":{`, each(1, s.versions, 1, ",", `"1.%[1]d":{"protocol":"pc/1.%[1]d","version":"pc/1.%[1]d"}`), "}}")
	add("data/pc/common/protocolVersions.json", "[", each(s.versions, 1, -1, ",", `{"minecraftVersion":"1.%[1]d","version":%[1]d,"usesNetty":true}`), "]")
	for version := 1; version <= s.versions; version++ {
		add(fmt.Sprintf("data/pc/1.%d/version.json", version), fmt.Sprintf(`{"version":%d}`, version))
		add(fmt.Sprintf("data/pc/1.%d/protocol.json", version), s.protoDef(version))
	}
	return err
}

// each formats the numbers from first to last, and joins the results.
func each(first, last, step int, separator, format string) string {
	var parts []string
	for n := first; (last-n)*step >= 0; n += step {
		parts = append(parts, fmt.Sprintf(format, n))
	}
	return strings.Join(parts, separator)
}

// lasting marks a line to hold for a number of versions.
func (s projectSize) lasting(from, versions int) string {
	if from+versions > s.versions {
		return fmt.Sprintf("(%d)", from)
	}
	return fmt.Sprintf("(%d..<%d)", from, from+versions)
}

func (s projectSize) item() string {
	var text strings.Builder
	text.WriteString("Item -> Struct:\n  id: VInt\n  parts: Array[VInt, Part]\n\nPart -> Enum[VInt]:\n")
	for version := 1; version <= s.versions; version += registryLife {
		fmt.Fprintf(&text, "  %s Passing%d: VInt\n", s.lasting(version, 10*registryLife), version)
	}
	return text.String() + each(1, 30, 1, "", "  Lasting%d: String\n")
}

func (s projectSize) packet(packet int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "## One of many packets.\nPacket%d(1, %d", packet, s.id(packet, 1))
	for version := idLife; version <= s.versions; version += idLife {
		fmt.Fprintf(&text, " -> %d, %d", version, s.id(packet, version))
	}
	text.WriteString(") -> Client:\n  entityId: VInt  ## Whom it is about.\n  position: Vec3[Float64]\n  name: Optional[String]\n")
	for version := 1 + packet%layoutLife; version <= s.versions; version += layoutLife {
		fmt.Fprintf(&text, "  %s field%d: SInt32\n", s.lasting(version, 3*layoutLife), version)
	}
	if packet%5 == 0 {
		text.WriteString("  item: Item\n")
	}
	return text.String()
}

func (s projectSize) protoDef(version int) string {
	var types, ids, names []string
	for packet := range s.packets {
		var fields strings.Builder
		fields.WriteString(`{"name":"entityId","type":"varint"},{"name":"name","type":["option","f64"]}`)
		for since := 1 + packet%layoutLife; since <= version; since += layoutLife {
			if version < since+3*layoutLife {
				fmt.Fprintf(&fields, `,{"name":"field%d","type":"i32"}`, since)
			}
		}
		types = append(types, fmt.Sprintf(`"packet_p%d":["container",[%s]]`, packet, &fields))
		ids = append(ids, fmt.Sprintf(`"0x%02x":"p%d"`, s.id(packet, version), packet))
		names = append(names, fmt.Sprintf(`"p%[1]d":"packet_p%[1]d"`, packet))
	}
	return fmt.Sprintf(`{"play":{"toClient":{"types":{%s,"packet":["container",[`+
		`{"name":"name","type":["mapper",{"type":"varint","mappings":{%s}}]},`+
		`{"name":"params","type":["switch",{"compareTo":"name","fields":{%s}}]}]]}}}}`,
		strings.Join(types, ","), strings.Join(ids, ","), strings.Join(names, ","))
}
