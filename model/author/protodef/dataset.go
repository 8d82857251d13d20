// Package protodef turns the ProtoDef files of minecraft-data into definitions.
//
// Each release is converted on its own into lines without markers. The
// releases are then merged, which is where the markers come from.
package protodef

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
)

// release is one protocol version of Java Edition.
type release struct {
	number int
	names  []string
	file   string // its protocol.json
}

var releaseName = regexp.MustCompile(`^\d+\.\d+(\.\d+)?$`)

const pathsFile = "dataPaths.json"

// findData accepts the data folder, or the repository or npm package that holds it.
func findData(folder fs.FS) (fs.FS, error) {
	for _, dir := range []string{".", "data", "minecraft-data/data"} {
		if _, err := fs.Stat(folder, path.Join(dir, pathsFile)); err == nil {
			return fs.Sub(folder, dir)
		}
	}
	return nil, errors.New("found no " + pathsFile + " there; name minecraft-data's package, repository or data folder")
}

// readReleases lists the releases that have a ProtoDef file, oldest first.
func readReleases(data fs.FS) ([]release, error) {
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

func readJSON(data fs.FS, name string, into any) error {
	text, err := fs.ReadFile(data, name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// object and list read decoded JSON. What has another shape reads as empty,
// and so ends as a construct that cannot be expressed.
func object(value any) map[string]any {
	m, _ := value.(map[string]any)
	return m
}

func list(value any) []any {
	l, _ := value.([]any)
	return l
}

func text(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

// construct splits a ProtoDef type, "name" or ["name", options].
func construct(t any) (name string, options any) {
	if pair := list(t); len(pair) == 2 {
		return text(pair[0]), pair[1]
	}
	return text(t), nil
}
