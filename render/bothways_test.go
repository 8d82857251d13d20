package render

import "testing"

func TestPacketThatGoesBothWaysLinksToItsOtherDirection(t *testing.T) {
	s := testSite(t, map[string]string{"a.nmp": "Ping(1, 0) -> Both: None\n"})
	const link = `.facts a[href$="/demo/1/serverbound/ping/"]`
	if got := oneLine(visit(t, s, "/demo/1/clientbound/ping/").Find(link).Parent()); got != "Goes both ways: also serverbound" {
		t.Errorf("the page says %q", got)
	}
}
