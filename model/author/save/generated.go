package save

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const listHeader = "# The files that mcpdoc wrote here, and may replace or remove while they are unchanged.\n"

// Generated brings a set of files, which a command makes, up to date in a folder
// that may also hold the user's. The file called list records what was written.
// Only a file that is still as it was written is ever replaced, or removed once it
// has left the set; any other that is in the way stops the whole change.
func Generated(ctx context.Context, dir, list string, files map[string][]byte) error {
	if err := Repair(dir); err != nil {
		return nothingChanged(err)
	}
	oldList, listExists, err := readIfThere(filepath.Join(dir, list))
	if err != nil {
		return nothingChanged(err)
	}
	if listExists && !bytes.HasPrefix(withoutCR(oldList), []byte(listHeader)) {
		return inTheWay(filepath.Join(dir, list))
	}
	written := parseList(oldList)

	var changes []Change
	newList := []byte(listHeader)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		old, exists, err := readIfThere(path)
		ours, current := written[name] == checksum(old), bytes.Equal(withoutCR(old), files[name])
		switch {
		case err != nil:
			return nothingChanged(err)
		case !exists:
			changes = append(changes, Create(name, files[name]))
		case !ours && current:
			continue // it needs no change, and stays the user's
		case !ours:
			return inTheWay(path)
		case !current:
			changes = append(changes, Change{Name: name, Before: old, After: files[name]})
		}
		newList = fmt.Appendf(newList, "%s %s\n", checksum(files[name]), name)
	}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		if _, stays := files[name]; stays {
			continue
		}
		if old, exists, err := readIfThere(filepath.Join(dir, name)); err == nil && exists && written[name] == checksum(old) {
			changes = append(changes, Change{Name: name, IsRemoval: true, Before: old})
		}
	}
	if !bytes.Equal(withoutCR(oldList), newList) {
		changes = append(changes, Change{Name: list, IsNew: !listExists, Before: oldList, After: newList})
	}
	return All(ctx, dir, changes)
}

func inTheWay(path string) error {
	return nothingChanged(fmt.Errorf("%s is not as mcpdoc wrote it; move it away, or choose another folder", path))
}

// readIfThere refuses a link or a folder, as mcpdoc writes neither.
func readIfThere(path string) (data []byte, exists bool, err error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, false, nil
	case err != nil:
		return nil, false, err
	case !info.Mode().IsRegular():
		return nil, true, fmt.Errorf("%s is in the way, and is not a plain file", path)
	}
	data, err = os.ReadFile(path)
	return data, true, err
}

// parseList returns the checksums by file name. A damaged line lists nothing.
func parseList(text []byte) map[string]string {
	sums := map[string]string{}
	for line := range strings.Lines(string(text)) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if sum != "#" && filepath.IsLocal(name) {
			sums[name] = sum
		}
	}
	return sums
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(withoutCR(data))) }

// withoutCR undoes what Git may do to a text on Windows, which is no edit.
func withoutCR(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }
