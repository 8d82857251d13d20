package diff_test

import (
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/model/resolve/resolvetest"
)

func TestJavaEdition(t *testing.T) {
	p := resolvetest.Bundled(t, "java")
	version := func(text string) *model.Version {
		v, err := p.FindVersion(text)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	var differ diff.Differ
	for _, test := range []struct {
		packet, from, to string
		status           diff.Status
		fromID, toID     int
		want             []string
	}{
		{"SpawnPosition", "772", "773", diff.Changed, 0x5A, 0x5F, []string{"dimension: added (Identifier)", "pitch: added (Float32)"}},
		{"SpawnEntity", "772", "773", diff.Changed, 0x01, 0x01, []string{"velocity: moved before pitch; type changed from Vec3[SInt16] to LpVec3"}},
		{"BlockChange", "404", "477", diff.ThroughType, 0x0B, 0x0B, []string{"position: through Position"}},
		{"DestroyEntities", "754", "756", diff.Noted, 0x36, 0x3A, nil},
	} {
		e := differ.Packet(p.FindPackets(test.packet, nil)[0], version(test.from), version(test.to))
		if got := changes(e.Rows()); e.Status != test.status || e.FromID != test.fromID || e.ToID != test.toID || !slices.Equal(got, test.want) {
			t.Errorf("got %v, %#x, %#x, %q; want %+v", e.Status, e.FromID, e.ToID, got, test)
		}
	}
	if e := differ.Packet(p.FindPackets("DestroyEntities", nil)[0], version("754"), version("755")); e.Status != diff.Changed {
		t.Errorf("DestroyEntities is %v in 755", e.Status)
	}
	if version("1.20").Number != 763 || version("1.20.1").Number != 763 || version("1.10").Number != 210 {
		t.Error("a release name selects the wrong version")
	}

	for i, to := range p.Versions[1:] {
		checkVersions(t, &differ, p, p.Versions[i], to)
		checkVersions(t, &differ, p, p.Versions[i/2], to)
	}
}

// A porter must meet every note: on its own step, and in reverse.
func TestEveryBundledNoteIsFound(t *testing.T) {
	for _, name := range []string{"java", "openboatutils"} {
		p := resolvetest.Bundled(t, name)
		var differ diff.Differ
		check := func(e diff.Entry, note model.Note) {
			before, after := p.Versions[note.Version.Index-1], p.Versions[note.Version.Index]
			for _, r := range []*diff.Report{differ.Protocol(p, before, after), differ.Protocol(p, after, before)} {
				entries := slices.Concat(r.Packets, r.Types)
				if !slices.ContainsFunc(entries, func(listed diff.Entry) bool {
					return listed.Path() == e.Path() && listed.Status != diff.NewID && slices.Contains(listed.Notes, note)
				}) {
					t.Errorf("%s %d to %d lacks the note of %s", name, r.From.Number, r.To.Number, e.Path())
				}
			}
		}
		for _, h := range p.Packets {
			for _, note := range h.Notes {
				check(diff.Entry{Packet: h}, note)
			}
		}
		for _, h := range p.Types {
			for _, note := range h.Notes {
				check(diff.Entry{Type: h}, note)
			}
		}
	}
}
