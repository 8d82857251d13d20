package addversion_test

import (
	"testing"

	"mcpdoc/model/author/addversion"
	"mcpdoc/model/resolve/resolvetest"
)

func TestJavaEditionTakesAReportOfItsOwnPackets(t *testing.T) {
	in := resolvetest.Input(t, "java", resolvetest.BundledFiles(t, "java"))
	latest := resolvetest.Must(t, in).Latest()
	request := addversion.Request{Number: latest.Number + 1}
	for _, packet := range latest.Packets {
		// The game's report has no such state. A packet's first alias is its resource name.
		if packet.State.Name != "legacy" {
			request.Report = append(request.Report, addversion.Entry{State: packet.State.Name, Direction: packet.To.String(), Name: packet.Aliases[0], ID: packet.ID})
		}
	}
	result, err := addversion.Plan(in, request)
	if err != nil {
		t.Fatal(err)
	}
	if result.Renumbered != 0 || len(result.Gone) != 0 || len(result.New) != 0 {
		t.Errorf("%d renumbered, %d gone and %v new, want none", result.Renumbered, len(result.Gone), result.New)
	}
}
