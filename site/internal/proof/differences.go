package proof

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mcpdoc/model"
)

const differenceHead = "| Where | Versions | Difference | Evidence |"

// A difference is a row of the published list: places at which, in some
// versions, the definitions knowingly disagree with the peer.
type difference struct {
	origin   string // file:line
	places   []string
	versions []*model.Version
}

var codeSpan = regexp.MustCompile("`([^`]+)`")

func listedDifferences(t *testing.T, protocol *model.Protocol, pattern string) []difference {
	t.Helper()
	pages, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatal(err)
	}
	var all []difference
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		rows, err := parseDifferences(protocol, filepath.Base(page), string(text))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, rows...)
	}
	return all
}

func parseDifferences(protocol *model.Protocol, file, text string) ([]difference, error) {
	var rows []difference
	inTable := false
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		switch {
		case line == differenceHead:
			inTable = true
		case !strings.HasPrefix(line, "|"):
			inTable = false
		case inTable && strings.Trim(line, "|-: ") != "":
			row, err := parseRow(protocol, line)
			row.origin = fmt.Sprintf("%s:%d", file, i+1)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", row.origin, err)
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func parseRow(protocol *model.Protocol, line string) (row difference, err error) {
	cells := strings.Split(strings.Trim(line, "|"), "|")
	if len(cells) != 4 || strings.TrimSpace(cells[2]) == "" || strings.TrimSpace(cells[3]) == "" {
		return row, fmt.Errorf("a row needs all four cells of %s", differenceHead)
	}
	for _, span := range codeSpan.FindAllStringSubmatch(cells[0], -1) {
		row.places = append(row.places, span[1])
	}
	if len(row.places) == 0 {
		return row, fmt.Errorf("%q names no place between backticks", cells[0])
	}
	row.versions, err = parseVersions(protocol, cells[1])
	return row, err
}

// parseVersions reads a list such as "47, 759 to 765".
func parseVersions(protocol *model.Protocol, text string) ([]*model.Version, error) {
	var versions []*model.Version
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(strings.TrimSpace(part), " to ")
		if !isRange {
			to = from
		}
		first, err := protocol.FindVersion(from)
		if err != nil {
			return nil, err
		}
		last, err := protocol.FindVersion(to)
		if err != nil {
			return nil, err
		}
		if last.Index < first.Index {
			return nil, fmt.Errorf("%s comes before %s", to, from)
		}
		versions = append(versions, protocol.Versions[first.Index:last.Index+1]...)
	}
	return versions, nil
}
