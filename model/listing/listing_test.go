package listing_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/connection/capture/capturetest"
	"mcpdoc/model/listing"
	"mcpdoc/site"
)

func listed(t *testing.T) *listing.Listing {
	t.Helper()
	protocols, _ := site.Bundled().Protocols("java")
	talk := capturetest.NewTalk(protocols[0], "1.21.4").Greet().Join(`RegistryData {"registry":"damage_type","entries":[{"name":"mod:frost","data":null}]}`)
	talk.Say("DamageEvent", `play/clientbound/PluginMessage {"channel":"openboatutils:settings","data":"00013fa00000"}`, "DamageEvent")
	talk.Frame(capturetest.Write{To: model.Clientbound, Data: []byte{0xff, 0x01}})
	l, err := listing.Read(protocols[0], site.Bundled().Channels(), "", bytes.NewReader(talk.Pcap()))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func only(l *listing.Listing, path string) []listing.Row {
	l.Filter(map[int]bool{slices.IndexFunc(l.Kinds(), func(k listing.Kind) bool { return k.Path == path }): true}, false)
	return l.View(0, 100).Rows
}

func TestFilters(t *testing.T) {
	l := listed(t)
	wantUnknown := func(rows []listing.Row) {
		t.Helper()
		if len(rows) != 1 || rows[0].Title != "Unknown packet" || l.Pick(rows[0].Entry).Hex != "ff01" {
			t.Errorf("got %+v, want the last packet, which fails", rows)
		}
	}
	wantUnknown(l.View(1000, 1).Rows)
	l.Filter(nil, true)
	wantUnknown(l.View(-5, 100).Rows)
	wantUnknown(only(l, "play/clientbound//"))
	if rows := only(l, "play/clientbound/damage-event/"); len(rows) != 2 {
		t.Errorf("got %+v, want two packets", rows)
	}
	if rows := only(l, "no such path"); len(rows) != 0 {
		t.Errorf("got %+v, want nothing", rows)
	}
}

func TestARowOpensItsPluginMessage(t *testing.T) {
	if text := only(listed(t), "play/clientbound/plugin-message/")[0].Text; !strings.Contains(text, "height=1.25") {
		t.Errorf("got %q, want the packet of the channel", text)
	}
}

func TestAPickHasTheServersRegistries(t *testing.T) {
	l := listed(t)
	picked := l.Pick(only(l, "play/clientbound/damage-event/")[0].Entry)
	if picked.Link != "as=packet&state=play&to=client&version=769" || len(picked.Tables) != 1 || !strings.Contains(picked.Tables[0], "mod:frost") {
		t.Errorf("got %+v", picked)
	}
}
