package site_test

import (
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/site"
	"mcpdoc/site/internal/sitetest"
)

// reload saves files, and returns the next snapshot and its protocol "mod".
func reload(t *testing.T, project *site.Project, earlier *site.Snapshot, files sitetest.Files) (*site.Snapshot, *model.Protocol) {
	t.Helper()
	sitetest.WriteFiles(t, project.Path("."), files)
	s := project.Load(site.LoadOptions{Earlier: earlier})
	if len(s.Problems) > 0 {
		t.Fatal(s.Problems)
	}
	return s, s.Input.Protocols[slices.IndexFunc(s.Input.Protocols, func(p *model.Protocol) bool { return p.Name == "mod" })]
}

func TestASaveResolvesALenderOnlyIfItChanged(t *testing.T) {
	const packets = "definitions/mod/packets.nmp"
	for _, manifest := range []string{`runs_on = "1.21.4"`, "uses = \"core\"\nruns_on = \"1\""} {
		project := sitetest.NewProject(t, sitetest.Files{
			"definitions/core/types.nmp":    "Ping(1, 0) -> Client: None\nPosition -> UInt8",
			"definitions/mod/protocol.toml": manifest,
			packets:                         "A(1, 0) -> Client:\n  at: Position",
		})
		s, first := reload(t, project, nil, nil)
		s, second := reload(t, project, s, sitetest.Files{packets: "Renamed(1, 0) -> Client:\n  at: Position"})
		if second == first || second.Uses != first.Uses {
			t.Errorf("%s was resolved again for a save of the mod", first.Uses.Name)
		}
		_, third := reload(t, project, s, sitetest.Files{"definitions/core/types.nmp": "Ping(1, 0) -> Client: None\nPosition -> UInt16"})
		size := third.Latest().Packets[0].Size.Min
		if first.Uses.Name == "core" && size != 2 || first.Uses.Name == "java" && third != second {
			t.Errorf("after a save of core, the mod on %s has %d bytes", first.Uses.Name, size)
		}
	}
}

func TestNoBorrowedDescriptionLinksIntoTheGamesSite(t *testing.T) {
	project := sitetest.NewProject(t, sitetest.Files{"definitions/mod/protocol.toml": `runs_on = "latest"`, "definitions/mod/a.nmp": "A(1, 0) -> Client: None"})
	_, mod := reload(t, project, nil, nil)
	var uses strings.Builder
	for _, def := range mod.Uses.Latest().Types {
		if len(def.TypeParams)+len(def.Params) == 0 && def.Form == model.Struct {
			uses.WriteString("Use" + def.Key + " -> " + def.Key + "\n")
		}
	}
	sitetest.WriteFiles(t, project.Path("."), sitetest.Files{"definitions/mod/uses.nmp": uses.String()})
	for _, problem := range site.Check(project) {
		t.Error(problem)
	}
}
