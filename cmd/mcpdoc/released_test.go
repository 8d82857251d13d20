package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// keeps is the script command "keeps GOT RECORDED". It requires a JSON file to
// have every value of a recorded one. Objects may have gained keys.
func keeps(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: keeps GOT RECORDED")
	}
	var got, recorded any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &got))
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[1])), &recorded))
	if lost := lostValues("", got, recorded); len(lost) > 0 {
		ts.Fatalf("%s", strings.Join(lost, "\n"))
	}
}

func lostValues(path string, got, recorded any) (lost []string) {
	switch recorded := recorded.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range recorded {
			lost = append(lost, lostValues(path+"."+key, object[key], value)...)
		}
	case []any:
		list, _ := got.([]any)
		if len(list) != len(recorded) {
			return []string{fmt.Sprintf("%s has %d elements, and had %d", path, len(list), len(recorded))}
		}
		for i, value := range recorded {
			lost = append(lost, lostValues(fmt.Sprintf("%s[%d]", path, i), list[i], value)...)
		}
	default:
		if got != recorded {
			return []string{fmt.Sprintf("%s is %v, and was %v", path, got, recorded)}
		}
	}
	return lost
}
