package jsontree_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"mcpdoc/model/codec/jsontree"
)

// plain builds what encoding/json would.
func plain(v jsontree.Value) any {
	switch v.Kind() {
	case jsontree.Bool:
		return v.IsTrue()
	case jsontree.Number:
		return json.Number(v.Text())
	case jsontree.String:
		return v.Text()
	case jsontree.Array:
		items := []any{}
		for item := range v.Items() {
			items = append(items, plain(item))
		}
		return items
	case jsontree.Object:
		members := map[string]any{}
		for key, member := range v.Members() {
			members[key] = plain(member)
		}
		return members
	case jsontree.Null, jsontree.Missing:
	}
	return nil
}

func FuzzAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{
		` {"a": [1, -0.5e+3, true, null, {}], "\u00e9\ud83d\ude00\n\/": "é"} `,
		`[1,]`, `{"a":1,}`, `01`, `1.`, `-`, `"\x"`, "\"\t\"", `[1 2]`, `nul`, `{} {}`, ``, `"\ud83d"`, "\"\xff\"", "\x1b\u009b",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var back string
		if err := json.Unmarshal(jsontree.AppendString(nil, text), &back); err != nil || back != string([]rune(text)) {
			t.Fatalf("%q is written as %s: %v", text, jsontree.AppendString(nil, text), err)
		}
		v, err := jsontree.Parse(text)
		// The standard library mends broken text, where this package refuses it.
		stricter := !utf8.ValidString(text) || strings.Contains(strings.ToLower(text), `\ud`) || len(text) > jsontree.MaxDepth
		if valid := json.Valid([]byte(text)); err == nil && !valid || err != nil && valid && !stricter {
			t.Fatalf("%q: %v", text, err)
		}
		var want any
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err == nil && (decoder.Decode(&want) != nil || !reflect.DeepEqual(plain(v), want)) {
			t.Fatalf("%q gives %v, want %v", text, plain(v), want)
		}
	})
}

func TestOnlyShortIntegersAreSmall(t *testing.T) {
	for text, want := range map[string]bool{
		"0": true, "-0": true, "-7": true, "999999999": true, "-999999999": true,
		"1000000000": false, "4294967297": false, "1.0": false, "1e2": false, `"1"`: false, "[1]": false,
	} {
		v, err := jsontree.Parse(text)
		wanted, _ := strconv.ParseInt(text, 10, 64)
		if n, small := v.SmallInt(); err != nil || small != want || small && n != wanted {
			t.Errorf("%s gives %d, %t, %v", text, n, small, err)
		}
	}
}

func TestErrorsHaveOffsets(t *testing.T) {
	for text, offset := range map[string]int{`{"a" 1}`: 5, `["\ud83d"]`: 2, "[\"\xff\"]": 1, `[1,2`: 4, strings.Repeat("[", 5000): jsontree.MaxDepth} {
		_, err := jsontree.Parse(text)
		if got, ok := errors.AsType[*jsontree.Error](err); !ok || got.Offset != offset {
			t.Errorf("%.20s: %v, want offset %d", text, err, offset)
		}
	}
}

func TestEqual(t *testing.T) {
	base, _ := jsontree.Parse(`{"a":[1,{"b":null}],"c":"é"}`)
	for text, want := range map[string]bool{
		`{"c":"\u00e9", "a":[1.0,{"b":null}]}`: true,
		`{"a":[{"b":null},1],"c":"é"}`:         false,
		`{"a":[1,{"x":null}],"c":"é"}`:         false,
		`{"a":[2,{"b":null}],"c":"é"}`:         false,
		`{"a":[1,{"b":null}],"c":"é","d":0}`:   false,
	} {
		if other, _ := jsontree.Parse(text); jsontree.Equal(base, other) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestCursorTakesOnlyTheNextMember(t *testing.T) {
	object, err := jsontree.Parse(`{"a":[1,{"b":0}],"b":2,"\u0063":3}`)
	if err != nil {
		t.Fatal(err)
	}
	cursor := object.Cursor()
	for _, step := range []struct{ key, want string }{{"b", ""}, {"a", `[1,{"b":0}]`}, {"a", ""}, {"b", "2"}, {"b", ""}, {`\u0063`, ""}} {
		member := cursor.Take(step.key)
		found := member.Kind() != jsontree.Missing
		if member.Text() != step.want || found != (step.want != "") {
			t.Errorf("Take(%q) = %q, %v; want %q", step.key, member.Text(), found, step.want)
		}
	}
}
