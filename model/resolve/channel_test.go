package resolve_test

import (
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
)

func TestChannelsThroughHistory(t *testing.T) {
	p := resolvetest.Files(t, map[string]string{
		"protocol.toml": `versions = [{ number = 1 }, { number = 2 }, { number = 3 }]
states = [
  { name = "main", channel = "m:c", former_channels = [{ name = "A", before = 2 }, { name = "m:b", before = 3 }] },
  { name = "login" },
]`,
		"main/a.nmp":  "Shared(1, 0) -> Client: None",
		"login/b.nmp": `Filed(1, "m:filed") -> Client: None`,
		"c.nmp":       "Loose(1, \"m:x\" -> 2, None -> 3, \"m:y\") -> Server:\n  (3) !during configuration, play\n  None",
	})
	for _, want := range []struct {
		version       int
		path, channel string
		during        []string
	}{
		{0, "main/clientbound/shared", "A", []string{"play"}},
		{1, "main/clientbound/shared", "m:b", []string{"play"}},
		{2, "main/clientbound/shared", "m:c", []string{"play"}},
		{0, "login/clientbound/filed", "m:filed", []string{"login"}},
		{0, "serverbound/loose", "m:x", []string{"play"}},
		{2, "serverbound/loose", "m:y", []string{"configuration", "play"}},
	} {
		got := p.FindPackets(want.path, nil)[0].In[want.version]
		if got.Channel != want.channel || !slices.Equal(got.During, want.during) || !slices.Equal(got.Version.StatesOn(want.channel, got.To), []*model.State{got.State}) {
			t.Errorf("got %s during %v, want %v", got.Channel, got.During, want)
		}
	}
	if p.Versions[1].StatesOn("m:x", model.Serverbound) != nil {
		t.Error("a channel outlives its packet")
	}
}
