package tables_test

import (
	"errors"
	"reflect"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/export/tables"
	"mcpdoc/model/resolve/resolvetest"
)

func TestFormat(t *testing.T) {
	p := resolvetest.Text(t, `
Set(1, 0) -> Client:
  state: VInt of state
  (3) extra: Bool
block -> Registry[mod]:
  air
  log
    (2) !was trunk
state -> States[block]:
  log:
    axis: x, [y]
`)
	states := p.Registries.Find("state")
	const want = `{"registry":"state","namespace":"mod","entries":[
{"id":0,"name":"mod:air"},
{"id":1,"name":"mod:trunk","key":"mod:log","properties":[{"name":"axis","values":["x","y"],"default":"y"}]}
]}
`
	if got := string(tables.Append(nil, states.In[0].Table())); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := tables.Path(p, states, p.Latest()); got != "2/registries/state.json" {
		t.Errorf("version 3 has its table in %s", got)
	}
	for _, damaged := range []string{"<!DOCTYPE html>", "{}", `{"entries":[{"id":"x"}]}`, want[:len(want)/2]} {
		if _, err := tables.Read([]byte(damaged)); !errors.Is(err, tables.ErrDamaged) {
			t.Errorf("%s gave %v", damaged, err)
		}
	}
}

func TestTablesReadBack(t *testing.T) {
	p := resolvetest.Bundled(t, "java")
	for _, r := range p.Registries.All() {
		for _, v := range []*model.Version{p.Versions[0], p.Versions[len(p.Versions)/2], p.Latest()} {
			table, err := r.Table(v)
			if err != nil {
				continue
			}
			read, err := tables.Read(tables.Append(nil, table))
			if err != nil || len(read.Entries) != len(table.Entries) {
				t.Fatalf("%s in %d does not read back: %v", r.Name, v.Number, err)
			}
			for i, want := range table.Entries {
				got := read.Entries[i]
				if got.ID != want.ID || got.Name != want.Name || got.Key != want.Key || len(want.Properties) > 0 && !reflect.DeepEqual(got.Properties, want.Properties) {
					t.Fatalf("got %+v, want %+v", got, want)
				}
			}
		}
	}
}
