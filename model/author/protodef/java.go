package protodef

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"mcpdoc/model"
)

var java = &Edition{
	title: "Java Edition",
	natives: withSharedNatives(map[string]string{
		"varint": "VInt", "varlong": "VLong", "UUID": "UUID", "lpVec3": "LpVec3",
		"nbt": "NamedNBT", "optionalNbt": "NamedNBT", "anonymousNbt": "NBT", "anonOptionalNbt": "NBT", "compressedNbt": "GzipNBT",
	}),
	releases: javaReleases, packets: javaPackets, settings: javaSettings,
}

// javaStates pairs minecraft-data's names with ours, in the order of a connection.
var javaStates = []struct{ theirs, ours string }{
	{"handshaking", "handshake"}, {"status", "status"}, {"login", "login"}, {"configuration", "configuration"}, {"play", "play"},
}

// javaReleases lists the releases that have a ProtoDef file, oldest first.
func javaReleases(data fs.FS) ([]release, error) {
	var paths struct {
		PC map[string]struct{ Protocol, Version string }
	}
	var known []struct {
		MinecraftVersion string
		Version          int
		UsesNetty        bool
	}
	if err := errors.Join(readJSON(data, pathsFile, &paths), readJSON(data, "pc/common/protocolVersions.json", &known)); err != nil {
		return nil, err
	}
	files := map[int]string{}
	for _, name := range slices.Sorted(maps.Keys(paths.PC)) {
		entry := paths.PC[name]
		if !releaseName.MatchString(name) || entry.Protocol == "" {
			continue
		}
		var version struct{ Version int }
		if err := readJSON(data, entry.Version+"/version.json", &version); err != nil {
			return nil, err
		}
		files[version.Version] = entry.Protocol + "/protocol.json"
	}
	var releases []release
	for _, number := range slices.Sorted(maps.Keys(files)) {
		r := release{number: number, file: files[number]}
		for _, v := range slices.Backward(known) {
			if v.Version == number && v.UsesNetty && releaseName.MatchString(v.MinecraftVersion) {
				r.names = append(r.names, v.MinecraftVersion)
			}
		}
		releases = append(releases, r)
	}
	if len(releases) == 0 {
		return nil, errors.New(pathsFile + " names no release of Java Edition with a protocol")
	}
	return releases, nil
}

func javaPackets(c *converter, _ release, protocol map[string]any) {
	for _, state := range javaStates {
		for to, direction := range []string{"Client", "Server"} {
			c.local = object(object(object(protocol[state.theirs])["to"+direction])["types"])
			c.where = state.ours + "/" + model.Direction(to).String()
			if c.local != nil {
				c.packets(c.local["packet"], func(string) string { return direction })
			}
		}
	}
}

func javaSettings(_ []release, files map[string]string) string {
	var out strings.Builder
	out.WriteString("states = [\n")
	paths := slices.Collect(maps.Keys(files))
	for _, state := range javaStates {
		if slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(path, state.ours+"/") }) {
			fmt.Fprintf(&out, "  { name = %q },\n", state.ours)
		}
	}
	return out.String() + "]\n"
}
