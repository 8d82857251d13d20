package proof

import (
	"testing"

	"mcpdoc/model"
)

// Described fails the test for each packet and type that has no description in some version.
func Described(t *testing.T, protocol *model.Protocol) {
	t.Helper()
	for _, h := range protocol.Packets {
		for _, p := range h.In {
			if p != nil && p.Doc.Value == "" {
				t.Errorf("%s has no description in %s", h.Path(), p.Version.Key())
				break
			}
		}
	}
	for _, h := range protocol.Types {
		for i, def := range h.In {
			if def != nil && def.Doc.Value == "" {
				t.Errorf("%s has no description in %s", h.Name, protocol.Versions[i].Key())
				break
			}
		}
	}
}
