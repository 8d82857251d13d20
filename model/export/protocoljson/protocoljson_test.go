package protocoljson_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"mcpdoc/model"
	"mcpdoc/model/export/protocoljson"
	"mcpdoc/model/resolve/resolvetest"
)

func parse(t *testing.T, text []byte) map[string]any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return value.(map[string]any)
}

func document(t *testing.T, w *protocoljson.Writer, p *model.Protocol, v *model.Version) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := w.Write(&out, p, v, "schema.json"); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func compileSchema(t *testing.T) *jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", parse(t, protocoljson.Schema)); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("schema.json")
}

func TestVersionsFitTheSchema(t *testing.T) {
	schema := compileSchema(t)
	protocols := []*model.Protocol{resolvetest.Bundled(t, "java"), resolvetest.Bundled(t, "openboatutils")}
	for seed := range uint64(10) {
		protocols = append(protocols, resolvetest.Files(t, resolvetest.RandomFiles(seed)))
	}
	for _, p := range protocols {
		var w protocoljson.Writer
		name, validated := p.Name, map[*model.Def]bool{}
		for _, v := range p.Versions {
			doc := parse(t, document(t, &w, p, v))
			declared := map[any]bool{}
			for _, typ := range doc["types"].([]any) {
				declared[typ.(map[string]any)["name"]] = true
			}
			eachObject(doc, func(object map[string]any) {
				if kind := object["kind"]; (kind == "named" || kind == "tag" || kind == "body") && !declared[object["name"]] {
					t.Errorf("%s %d uses %v, which it does not declare", name, v.Number, object["name"])
				}
			})
			// Validation is slow, and a layout reads the same in every version that has it.
			keepNew := func(key string, def func(int) *model.Def) {
				kept := []any{}
				for i, item := range doc[key].([]any) {
					if !validated[def(i)] {
						kept, validated[def(i)] = append(kept, item), true
					}
				}
				doc[key] = kept
			}
			keepNew("packets", func(i int) *model.Def { return v.Packets[i].Def })
			keepNew("types", func(i int) *model.Def { return v.Types[i] })
			if err := schema.Validate(doc); err != nil {
				t.Fatalf("%s %d: %v", name, v.Number, err)
			}
		}
	}
}

func eachObject(value any, visit func(map[string]any)) {
	switch value := value.(type) {
	case map[string]any:
		visit(value)
		for _, child := range value {
			eachObject(child, visit)
		}
	case []any:
		for _, child := range value {
			eachObject(child, visit)
		}
	}
}

func TestDocument(t *testing.T) {
	p := resolvetest.Text(t, `
## Says <hello>.
Greet(1, 0x05) -> Client:
  count: UInt8
    !default 0
    (2) !was n
  @ count != 0:
    (2) names: Array[count - 1, String[16]]
    mood: Mood
Mood -> Enum[VInt]:
  Calm, {4} Loud
`)
	text := document(t, new(protocoljson.Writer), p, p.Latest())
	var got, want map[string]any
	if err := json.Unmarshal(text, &got); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(`{"$schema": "schema.json", "format": 1, "protocol": "test", "title": "`+p.Title+`", "version": 2, "releases": [],
		"states": [{"name": "", "idType": "VInt"}],
		"packets": [{"state": "", "direction": "clientbound", "id": 5, "name": "Greet", "title": "Greet", "description": "Says <hello>.", "form": "struct", "items": [
			{"name": "count", "type": {"kind": "scalar", "name": "UInt8"}, "default": 0},
			{"if": {"op": "!=", "operands": [{"field": ["count"]}, {"value": 0, "label": "0"}]}, "then": [
				{"name": "names", "since": 2, "type": {"kind": "array", "count": {"field": ["count"], "offset": -1}, "of": {"kind": "string", "max": 16}}},
				{"name": "mood", "type": {"kind": "named", "name": "Mood"}}]}]}],
		"types": [{"name": "Mood", "title": "Mood", "form": "enum", "base": {"kind": "scalar", "name": "VInt"},
			"members": [{"name": "Calm", "value": 0}, {"name": "Loud", "value": 4}]}]}`), &want); err != nil {
		t.Fatal(err)
	}
	delete(got, "builtins")
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %s", text)
	}
	if older := document(t, new(protocoljson.Writer), p, p.Versions[0]); !bytes.Contains(older, []byte(`"name":"n","key":"count"`)) {
		t.Errorf("a renamed field lacks its key: %s", older)
	}

	schema := compileSchema(t)
	for _, fault := range [][2]string{{`"max":16`, `"most":16`}, {`"kind":"named"`, `"kind":"other"`}, {`"id":5`, `"id":"5"`}} {
		if schema.Validate(parse(t, []byte(strings.Replace(string(text), fault[0], fault[1], 1)))) == nil {
			t.Errorf("the schema accepts %s", fault[1])
		}
	}
}

func TestPrimitivesAreGivenByTheirParameters(t *testing.T) {
	for spelling, want := range map[string]string{
		"SInt32LE":                    `{"kind":"scalar","name":"SInt32LE"}`,
		"Integer[40, signed, zigzag]": `{"kind":"integer","width":40,"signed":true,"encoding":"zigzag"}`,
		"CString[9]":                  `{"kind":"text","count":{"until":0},"max":9,"encoding":"UTF8"}`,
		"Chars[n * 2, UTF16BE]":       `{"kind":"text","count":{"expression":{"op":"*","operands":[{"field":["n"]},{"value":2}]}},"encoding":"UTF16BE"}`,
		`Separated[",", JavaUTF]`:     `{"kind":"separated","of":{"kind":"scalar","name":"JavaUTF"},"separator":","}`,
		"Const[UInt8, 0]":             `{"kind":"constant","of":{"kind":"scalar","name":"UInt8"},"value":0}`,
		"Length[VInt]":                `{"kind":"length","of":{"kind":"scalar","name":"VInt"}}`,
		"Trailing[Bool]":              `{"kind":"trailing","of":{"kind":"scalar","name":"Bool"}}`,
	} {
		p := resolvetest.Text(t, "A(1, 0) -> Client:\n  n: VInt\n  v: "+spelling+"\n")
		text := document(t, new(protocoljson.Writer), p, p.Latest())
		var got struct {
			Builtins map[string]json.RawMessage
			Packets  []struct {
				Items []struct{ Type json.RawMessage }
			}
		}
		if err := json.Unmarshal(text, &got); err != nil {
			t.Fatal(err)
		}
		if described := string(got.Packets[0].Items[1].Type); described != want {
			t.Errorf("%s is %s, want %s", spelling, described, want)
		}
		if described := string(got.Builtins["SInt32LE"]); described != `{"kind":"integer","width":32,"signed":true,"encoding":"little"}` {
			t.Fatalf("SInt32LE is %s", described)
		}
	}
}

func TestRegistriesLeadToTheirTables(t *testing.T) {
	p := resolvetest.Text(t, `
Cast(1, 0) -> Client:
  spell: VInt of spell + 1
  (2) far: Bool
spell -> Registry:
  fire
world -> Registry:
  !sent Cast
`)
	for own, table := range map[bool]string{false: "../1/registries/spell.json", true: "registries/spell.json"} {
		text := document(t, &protocoljson.Writer{OwnTables: own}, p, p.Latest())
		for _, part := range []string{
			`"registries":[{"name":"spell","table":"` + table + `"},{"name":"world","sentBy":{"state":"","direction":"clientbound","name":"Cast"}}]`,
			`{"kind":"scalar","name":"VInt","registry":{"name":"spell","offset":1}}`,
		} {
			if !bytes.Contains(text, []byte(part)) {
				t.Errorf("%s lacks %s", text, part)
			}
		}
	}
}

func TestPacketsHaveTheirEffects(t *testing.T) {
	java := resolvetest.Bundled(t, "java")
	for _, c := range []struct{ release, packet, want string }{
		{"1.21.4", "Handshake", `{"kind":"enter","state":"login","both":true,"field":"intent","member":"Transfer"}`},
		{"1.21.4", "Handshake", `{"kind":"version","field":"protocolVersion"}`},
		{"1.20.1", "LoginSuccess", `[{"kind":"enter","state":"play","both":true}]`},
		{"1.21.4", "LoginSuccess", `[{"kind":"enter","state":"configuration"}`},
		{"1.21.4", "SetCompression", `[{"kind":"compress","field":"threshold"}]`},
		{"1.21.4", "RegistryData", `{"kind":"registry","field":"registry","entries":"entries"}`},
		{"1.21.4", "SpawnEntity", `[{"kind":"add","thing":"entity","field":"entityId","typeField":"type"}]`},
		{"1.21.4", "SpawnExperienceOrb", `"typeName":"minecraft:experience_orb"}`},
		{"1.21.4", "LoginPluginResponse", `{"kind":"about","thing":"request","field":"messageId","givenAs":"channel"}`},
		{"1.21.4", "KnownPacks", `{"kind":"assume","typeName":"minecraft:overworld","gives":{"minY":"-64","sectionCount":"24"}}`},
	} {
		var got struct {
			Packets []struct {
				Name    string
				Effects json.RawMessage
			}
		}
		v, err := java.FindVersion(c.release)
		if err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(document(t, new(protocoljson.Writer), java, v), &got); err != nil {
			t.Fatal(err)
		}
		var effects []byte
		for _, packet := range got.Packets {
			if packet.Name == c.packet {
				effects = append(effects, packet.Effects...)
			}
		}
		if !bytes.Contains(effects, []byte(c.want)) {
			t.Errorf("%s in %s has the effects %s, which lack %s", c.packet, c.release, effects, c.want)
		}
	}
}
