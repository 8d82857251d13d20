package javaproof

import (
	"testing"

	"mcpdoc/model/resolve/resolvetest"
)

func TestEveryPacketAndTypeIsDescribed(t *testing.T) {
	t.Parallel()
	java := resolvetest.Bundled(t, "java")
	for _, h := range java.Packets {
		for _, p := range h.In {
			if p != nil && p.Doc.Value == "" {
				t.Errorf("%s has no description in %d", h.Path(), p.Version.Number)
				break
			}
		}
	}
	for _, h := range java.Types {
		for i, def := range h.In {
			if def != nil && def.Doc.Value == "" {
				t.Errorf("%s has no description in %d", h.Name, java.Versions[i].Number)
				break
			}
		}
	}
}
