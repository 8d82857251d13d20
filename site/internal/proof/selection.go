package proof

import (
	"flag"
	"regexp"
	"slices"
	"testing"

	"mcpdoc/model"
)

var (
	packetsFlag  = flag.String("packets", "", "test only the packets whose path or alias matches this `regexp`")
	versionsFlag = flag.String("versions", "", "test only these `versions`, such as \"47, 759 to 765\"")
)

// A Selection is a part of a protocol.
type Selection struct {
	packets  *regexp.Regexp
	versions []*model.Version
}

// Selected returns the part of a protocol that the test's flags ask for.
func Selected(t *testing.T, protocol *model.Protocol) Selection {
	t.Helper()
	packets, err := regexp.Compile(*packetsFlag)
	versions := slices.Clone(protocol.Versions)
	if err == nil && *versionsFlag != "" {
		versions, err = parseVersions(protocol, *versionsFlag)
	}
	if err != nil {
		t.Fatal(err)
	}
	slices.SortFunc(versions, func(a, b *model.Version) int { return a.Index - b.Index })
	return Selection{packets, slices.Compact(versions)}
}

// Has reports whether a packet's path or one of its aliases is selected.
func (s Selection) Has(p *model.Packet) bool {
	return s.HasName(p.History.Path()) || slices.ContainsFunc(p.Aliases, s.HasName)
}

// HasName reports whether packets of a name are selected.
func (s Selection) HasName(name string) bool { return s.packets.MatchString(name) }

// HasVersion reports whether a version is selected.
func (s Selection) HasVersion(v *model.Version) bool { return slices.Contains(s.versions, v) }

func (s Selection) hasAllPackets() bool { return s.packets.String() == "" }
