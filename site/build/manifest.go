package build

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A manifest lists the files of an output folder that builds wrote, each after
// its checksum. All other files there are the user's.
const (
	manifestName   = ".mcpdoc-files"
	manifestHeader = "# The files that mcpdoc build wrote here, and may replace or remove.\n"
	// unfinished stands for the checksum of a file while a build may be writing it.
	unfinished = "-"
)

type manifest struct {
	path string
	text []byte            // as it is on disk
	sums map[string]string // by file name, as first read
}

func readManifest(dir string) (*manifest, error) {
	m := &manifest{path: filepath.Join(dir, manifestName), sums: map[string]string{}}
	var err error
	if m.text, err = os.ReadFile(m.path); errors.Is(err, fs.ErrNotExist) {
		return m, nil
	} else if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(m.text)) {
		sum, quoted, _ := strings.Cut(strings.TrimSpace(line), " ")
		// A damaged line claims nothing, which errs on the side of the user.
		if name, err := strconv.Unquote(quoted); err == nil && isOutputName(name) {
			m.sums[name] = sum
		}
	}
	return m, nil
}

func isOutputName(name string) bool {
	_, err := filepath.Localize(name)
	return err == nil && name != "."
}

// save replaces the manifest in one step, if it would change.
func (m *manifest) save(files []outputFile, sum func(*outputFile) string) error {
	text := append(make([]byte, 0, 80*len(files)), manifestHeader...)
	for i := range files {
		text = append(append(text, sum(&files[i])...), ' ')
		text = append(append(text, files[i].quoted...), '\n')
	}
	if bytes.Equal(text, m.text) {
		return nil
	}
	// With one name for the draft, a build clears away what a killed one left.
	draft := m.path + ".new"
	if err := replace(draft, text); err != nil {
		return err
	}
	m.text = text
	return os.Rename(draft, m.path)
}

func checksum(data []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(data)) }
