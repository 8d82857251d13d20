package source_test

import (
	"testing"

	"mcpdoc/model/source"
)

func TestSuggestionCarriesItsFix(t *testing.T) {
	file := &source.File{Name: "a.nmp", Text: "é: Strng[4]\n"}
	span := file.Find("Strng")
	mistake := file.Errorf(span, "unknown type").SuggestNearest(span, "Strng", []string{"Bool", "String"})
	if got := mistake.Fix.Apply(file.Text); got != "é: String[4]\n" || mistake.Suggestion != "did you mean String?" {
		t.Errorf("%q gives %q", mistake.Suggestion, got)
	}
	far := file.Errorf(span, "unknown type").SuggestNearest(span, "Strng", []string{"Bool", "UUID"})
	if far.Fix != (source.Fix{}) || far.Suggestion != "" {
		t.Errorf("got %+v", far)
	}
}

func TestOnlyTolerableMistakesLeaveAProjectUsable(t *testing.T) {
	tolerable := source.Diagnostic{Tolerable: true}
	if !source.Usable(nil) || !source.Usable([]source.Diagnostic{tolerable}) || source.Usable([]source.Diagnostic{tolerable, {}}) {
		t.Error("Usable must hold exactly when every mistake is tolerable")
	}
}
