package main

import (
	"io"
	"slices"
	"strconv"
	"testing"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
)

func TestOneVersionLoadsAsItDoesAmongAll(t *testing.T) {
	cmd := new(cobra.Command)
	cmd.SetErr(io.Discard)
	java := resolvetest.Bundled(t, "java")
	for i := len(java.Versions) - 1; i >= 0; i -= 5 {
		want := java.Versions[i]
		w := wireFlags{selection: selection{protocol: "java", version: strconv.Itoa(want.Number)}}
		c, err := w.candidatesInVersion(cmd)
		if err != nil {
			t.Fatal(err)
		}
		protocols, err := c.load(c.ranks[0])
		if err != nil {
			t.Fatal(err)
		}
		if !slices.EqualFunc(protocols[0].Versions[i].Packets, want.Packets, func(a, b *model.Packet) bool {
			return a.Name == b.Name && a.ID == b.ID && a.Fingerprint == b.Fingerprint
		}) {
			t.Errorf("the packets of %d differ", want.Number)
		}
	}
}
