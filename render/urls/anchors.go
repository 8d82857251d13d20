package urls

import (
	"strings"

	"mcpdoc/model"
)

// The ids that pages use, named so that a heading is unlikely to want them.
const (
	MainID     = "site-main"
	MenuID     = "site-menu"
	VersionsID = "all-versions"
)

// StepAnchor is where a history page shows what a version changed.
func StepAnchor(v *model.Version) string { return "v" + v.Key() }

// FieldAnchor names a row of a field table by its dotted path.
func FieldAnchor(path string) string { return "field-" + path }

// PacketsAnchor names the packets of one state and direction on a version's page.
func PacketsAnchor(state *model.State, to model.Direction) string {
	return strings.TrimPrefix(state.Name+"-"+to.String(), "-")
}

// RangeQuery selects two versions on a history page or the compare page.
func RangeQuery(from, to *model.Version) string {
	return "?from=" + from.Key() + "&to=" + to.Key()
}
