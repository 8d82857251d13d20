package schema_test

import (
	"fmt"
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/export/schema"
	"mcpdoc/model/export/tables"
	"mcpdoc/model/resolve/resolvetest"
)

// meanings spells what a version's registries and legends say, as far as a schema keeps it.
func meanings(v *model.Version) (lines []string) {
	for _, r := range v.Registries.All() {
		table, err := r.Table(v)
		if err != nil {
			lines = append(lines, err.Error())
		} else {
			lines = append(lines, fmt.Sprint(r.Name, r.Aliases, table.Len(), table.Name(table.Len()/2)))
		}
	}
	for _, legend := range v.Legends.All() {
		for _, subject := range legend.Subjects {
			if class := subject.In[v.Index]; class != nil {
				for _, row := range class.Rows {
					lines = append(lines, fmt.Sprint(subject.Path(), legend.Registries, row.Naming, row.Number, row.Type, row.ValueName(3)))
				}
			}
		}
	}
	return lines
}

func TestMeaningsAreFetched(t *testing.T) {
	p := resolvetest.Bundled(t, "java")
	files := map[string]func() []byte{schema.LegendsFile: func() []byte { return schema.WriteLegends(p) }}
	for _, r := range p.Registries.All() {
		for i, listing := range r.In {
			files[tables.Path(p, r, p.Versions[i])] = func() []byte { return tables.Append(nil, listing.Table()) }
		}
	}
	sc, err := schema.Open(schema.Write(p), func(path string) ([]byte, error) { return files[path](), nil })
	if err != nil {
		t.Fatal(err)
	}
	for i := len(p.Versions) - 1; i >= 0; i -= 17 {
		// The first is unpacked before the legends are fetched, and the others after.
		if err := sc.Unpack(sc.Protocol.Versions[i]); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(meanings(sc.Protocol.Versions[i]), meanings(p.Versions[i])) {
			t.Errorf("version %d means something else once it is read", p.Versions[i].Number)
		}
	}
}

const meaningful = `
Cast(1, 0) -> Client:
  state: VInt of state
  index: UInt8 of data
  (2) inside: Bytes as Zlib[Packed[4, 2, UInt8]]
spell -> Registry[mod]:
  spark, frost
state -> States[spell]:
  frost:
    axis: x, [y]
data -> Legend[spell]:
  Spell:
    !for spark
    flags: Flags
      Silent, Homing
`

// FuzzFiles damages what a browser downloads. What is still read must be fit to use.
func FuzzFiles(f *testing.F) {
	p := resolvetest.Text(f, meaningful)
	f.Add(schema.Write(p), schema.WriteLegends(p), tables.Append(nil, p.Registries.Find("state").In[0].Table()))
	f.Fuzz(func(t *testing.T, layouts, legends, table []byte) {
		read, err := readAll(layouts, func(path string) ([]byte, error) {
			if path == schema.LegendsFile {
				return legends, nil
			}
			return table, nil
		})
		if (read == nil) == (err == nil) {
			t.Fatalf("got the protocol %v and the error %v", read, err)
		}
		if err == nil {
			for _, v := range read.Versions {
				meanings(v)
			}
		}
		if once, err := tables.Read(table); err == nil {
			written := tables.Append(nil, once)
			if twice, err := tables.Read(written); err != nil || string(tables.Append(nil, twice)) != string(written) {
				t.Fatalf("%s does not read back: %v", written, err)
			}
		}
	})
}
