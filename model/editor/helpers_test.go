package editor_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/editor"
	"mcpdoc/model/export/schema"
	"mcpdoc/model/export/tables"
	"mcpdoc/model/resolve/resolvetest"
)

// host serves schemas by the names of their protocols, and the files beside them.
type host struct {
	deflate.Standard
	protocols []*model.Protocol
}

func (h host) Fetch(name string) ([]byte, error) {
	protocols := h.protocols
	if i := slices.IndexFunc(protocols[0].Variants, func(p *model.Protocol) bool { return strings.HasPrefix(name, "../"+p.Name+"/") }); i >= 0 {
		protocols = protocols[0].Variants[i:][:1]
		name = strings.TrimPrefix(name, "../"+protocols[0].Name+"/")
	}
	for _, p := range protocols {
		if p.Name == name {
			return schema.Write(p), nil
		}
		if name == schema.LegendsFile && p.Legends != nil {
			return schema.WriteLegends(p), nil
		}
		for _, r := range p.Registries.All() {
			for _, v := range p.Versions {
				if strings.HasSuffix(name, tables.File(r)) && name == tables.Path(p, r, v) {
					return tables.Append(nil, r.In[v.Index].Table()), nil
				}
			}
		}
	}
	return nil, errors.New(name + " is missing")
}

// session is an editor on a page.
type session struct {
	*editor.Editor
	t *testing.T
}

func open(t *testing.T, page editor.Page, fragment string, protocols ...*model.Protocol) session {
	t.Helper()
	s := session{editor.New(host{protocols: protocols}), t}
	s.must(s.Open(page, fragment))
	return s
}

// editing opens the packet Test, which has the ID 0, on its simplest values.
func editing(t *testing.T, fields, types string) session {
	t.Helper()
	p := resolvetest.Text(t, "Test(1, 0) -> Client:\n  "+strings.ReplaceAll(fields, "\n", "\n  ")+"\n"+types)
	return open(t, editor.Page{Schema: "test", Version: "1", Packet: "clientbound/test"}, "", p)
}

func pageOf(protocol string, p *model.Packet) editor.Page {
	return editor.Page{Schema: protocol, Version: strconv.Itoa(p.Version.Number), Packet: p.History.Path()}
}

func (s session) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s session) copied(format string) string {
	s.t.Helper()
	text, err := s.Copy(format)
	s.must(err)
	return text
}

func (s session) wantHex(want string) {
	s.t.Helper()
	if got := strings.TrimPrefix(strings.Split(s.View().Link, "&")[0], "hex="); got != strings.ReplaceAll(want, " ", "") {
		s.t.Fatalf("the bytes are %s, want %s; the rows are %+v", got, want, s.View().Rows)
	}
}

func (s session) row(path string) editor.Row {
	s.t.Helper()
	rows := s.View().Rows
	i := slices.IndexFunc(rows, func(row editor.Row) bool { return row.Path == path })
	if i < 0 {
		s.t.Fatalf("there is no row %s among %s", path, s.paths())
	}
	return rows[i]
}

func (s session) paths() string {
	var paths []string
	for _, row := range s.View().Rows {
		paths = append(paths, row.Path)
	}
	return strings.Join(paths, " ")
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantWithin(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("got %q, want it to hold %q", text, part)
	}
}

func wantRefusal(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want %q", part)
	}
	wantWithin(t, err.Error(), part)
}
