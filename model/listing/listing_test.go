package listing_test

import (
	"bytes"
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/connection/capture/capturetest"
	"mcpdoc/model/listing"
	"mcpdoc/site"
)

func TestFilters(t *testing.T) {
	protocols, _ := site.Bundled().Protocols("java")
	talk := capturetest.NewTalk(protocols[0], "1.8").Greet().Join().Say("SpawnEntity", "EntityMetadata", "serverbound/KeepAlive")
	talk.Frame(capturetest.Write{To: model.Clientbound, Data: []byte{0x7f}})
	l, err := listing.Read(protocols[0], "", bytes.NewReader(talk.Pcap()))
	if err != nil {
		t.Fatal(err)
	}
	titles := func(v *listing.View) (titles []string) {
		for _, row := range v.Rows {
			titles = append(titles, row.Title)
		}
		return titles
	}
	for filter, want := range map[string][]string{
		"ENTITY":                     {"Spawn Entity", "Entity Metadata"},
		"entity -meta, keep_alive, ": {"Spawn Entity", "Keep Alive"},
		"login clientbound":          {"Login Success"},
		"0x1c #1":                    {"Entity Metadata"},
		"#2":                         nil,
	} {
		if got := titles(l.View(filter, false, 0, 100)); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", filter, got, want)
		}
	}
	for _, v := range []*listing.View{l.View("", true, -5, 100), l.View("", false, 1000, 1)} {
		if got := titles(v); !slices.Equal(got, []string{"Unknown packet"}) || l.Pick(v.Rows[0].Entry)["hex"] != "7f" {
			t.Errorf("got %q, want the last packet, which fails", got)
		}
	}
}
