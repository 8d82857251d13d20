package build

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	manifestName   = ".mcpdoc-files"
	manifestHeader = "# The files that mcpdoc build wrote here, and may replace or remove.\n"
	journalName    = ".mcpdoc-build"
)

// manifest lists the files of an output folder that builds wrote, each with its
// checksum. All other files there are the user's.
type manifest struct {
	dir  string
	text []byte            // as it is on disk
	sums map[string]string // by file name
}

func readManifest(dir string) (*manifest, error) {
	text, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	m := &manifest{dir: dir, text: text, sums: map[string]string{}}
	for line := range strings.Lines(string(text)) {
		sum, quoted, _ := strings.Cut(strings.TrimSpace(line), " ")
		// A damaged line lists nothing, which errs on the side of the user.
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

// save lists these files in one step, if the manifest would change.
func (m *manifest) save(sums iter.Seq2[string, string]) error {
	lines := bytes.NewBufferString(manifestHeader)
	for name, sum := range sums {
		lines.WriteString(sum + " ")
		lines.Write(strconv.AppendQuote(lines.AvailableBuffer(), name))
		lines.WriteByte('\n')
	}
	text := lines.Bytes()
	if bytes.Equal(text, m.text) {
		return nil
	}
	// With one name for the draft, a build clears away what a killed one left.
	path := filepath.Join(m.dir, manifestName)
	if err := replace(path+".new", text); err != nil {
		return err
	}
	m.text = text
	return os.Rename(path+".new", path)
}

// intent is the journal's entry for a file that a build is about to write. The
// build may never get to it, and the user may then put a file of their own
// there, so the entry says enough to tell the two apart.
type intent struct {
	Name     string
	Size     int
	Sum      string
	StartSum string // of the first bytes, by which a file that was cut short is known
}

// startSize is a sector: the least that a killed process leaves of a write.
const startSize = 512

func intendToWrite(name string, data []byte) intent {
	return intent{Name: name, Size: len(data), Sum: checksum(data), StartSum: checksum(data[:min(len(data), startSize)])}
}

// wrote reports whether data is the intended file, or the start of it.
func (i intent) wrote(data []byte) bool {
	found := intendToWrite(i.Name, data)
	return found == i || found.Size == 0 || found.Size < i.Size && found.StartSum == i.StartSum
}

// catchUp adds the files that a build wrote before it was stopped.
func (m *manifest) catchUp(intents []intent) error {
	if len(intents) == 0 {
		return nil
	}
	for _, intent := range intents {
		if !isOutputName(intent.Name) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(m.dir, intent.Name))
		switch {
		case err != nil:
			m.sums[intent.Name] = absent
		case intent.wrote(data):
			m.sums[intent.Name] = checksum(data)
		case m.sums[intent.Name] != checksum(data):
			delete(m.sums, intent.Name)
		}
	}
	return m.save(maps.All(m.sums))
}

// absent stands for the checksum of a file that was never written. It is listed
// so that the folder that was made for it is removed.
const absent = "absent"

func checksum(data []byte) string {
	var sum [4]byte
	binary.BigEndian.PutUint32(sum[:], crc32.ChecksumIEEE(data))
	return hex.EncodeToString(sum[:])
}
