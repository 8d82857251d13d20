package jsontree_test

import (
	"encoding/json"
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"

	"mcpdoc/model/codec/jsontree"
)

func TestAppendAgreesWithTheStandardLibrary(t *testing.T) {
	type inner struct {
		On    bool   `json:"on,omitempty"`
		Value uint32 `json:"value"`
	}
	type outer struct {
		Text  string  `json:"text"`
		Count int     `json:"count"`
		Maybe *inner  `json:"maybe,omitempty"`
		Null  *inner  `json:"null"`
		List  []inner `json:"list,omitempty"`
	}
	agrees := func(data outer) bool {
		var ours, theirs any
		standard, _ := json.Marshal(data)
		return json.Unmarshal(jsontree.Append(nil, data), &ours) == nil && json.Unmarshal(standard, &theirs) == nil && reflect.DeepEqual(ours, theirs)
	}
	if err := quick.Check(agrees, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}
