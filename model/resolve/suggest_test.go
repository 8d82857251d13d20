package resolve_test

import (
	"testing"

	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

func TestNoSuggestionForATypeWithOtherBytes(t *testing.T) {
	for _, name := range []string{"Map", "UInt128", "SInt48", "SInt8LE", "StringLE", "WString", "String16", "Float16", "Vec2", "SVInt", "SNBT", "VShort"} {
		file := &source.File{Name: "a.nmp", Text: "A(1, 0) -> Client:\n  a: " + name + "\n"}
		_, mistakes := resolve.Protocol(resolve.Input{Name: "a", Files: []*source.File{file}})
		if len(mistakes) != 1 || mistakes[0].Suggestion != "" {
			t.Errorf("%s gives %v", name, mistakes)
		}
	}
}
