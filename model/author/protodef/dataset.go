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
	"path"
	"regexp"
	"strconv"
)

// release is one protocol version of an edition.
type release struct {
	number   int
	names    []string
	revision bool   // it has the number of the one before
	file     string // its protocol.json
	// receivers has Client or Server for each packet that goes one way, where
	// protocol.json does not tell.
	receivers map[string]string
}

// key spells the release as a marker does.
func (r release) key() string {
	if r.revision {
		return r.names[0]
	}
	return strconv.Itoa(r.number)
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
	} else if len(pair) == 1 {
		return text(pair[0]), nil
	}
	return text(t), nil
}
