package resolve

import (
	"slices"

	"mcpdoc/model"
)

// checkClashes refuses two packets or types that a URL or a name could not tell apart.
func (r *resolver) checkClashes() {
	if r.gaveUp {
		return
	}
	r.checkURLs()
	r.checkNamesakes()
	r.checkOldNames()
}

func (r *resolver) checkURLs() {
	taken := map[string]*declaration{}
	for _, d := range r.decls {
		for _, path := range d.paths() {
			blamed, other := d, taken[path]
			taken[path] = d
			if other == nil || other.name == d.name {
				continue
			}
			if d.typ != nil && (d.typ.Prelude || d.typ.Borrowed) {
				blamed, other = other, d
			}
			r.errorf(blamed.lines[0].namePlace(), "%s and %s would have one URL, %s; the other is at %v", blamed.name, other.name, path, other.lines[0].place()).
				suggest("rename one")
		}
	}
}

// paths lists the pages that a declaration has, inside its protocol.
func (d *declaration) paths() (paths []string) {
	for _, h := range d.packets {
		if h.In != nil {
			paths = append(paths, h.Path())
		}
	}
	if d.typ != nil && d.typ.In != nil {
		paths = append(paths, sharedFolder+"/"+d.typ.Slug)
	}
	return paths
}

// checkOldNames refuses a !was that names something else of the same version, as
// JSON and samples could then not tell the two apart.
func (r *resolver) checkOldNames() {
	involved := map[string]bool{} // the declared names of all that is or was called by an old name
	for _, d := range r.decls {
		for _, was := range d.renames {
			involved[d.name], involved[was.Text.Text] = true, true
		}
	}
	packets := slices.DeleteFunc(slices.Clone(r.protocol.Packets), func(h *model.PacketHistory) bool { return !involved[h.Name] })
	types := slices.DeleteFunc(slices.Clone(r.protocol.Types), func(h *model.TypeHistory) bool { return !involved[h.Name] })
	names := nameTaker{resolver: r, taken: map[takenName]*model.Def{}, reported: map[*declaration]bool{}}
	for v := range r.versions {
		clear(names.taken)
		for _, p := range packetsIn(packets, v) {
			names.take(takenName{p.State, p.To, p.Name}, p.Def, v)
		}
		for _, h := range types {
			if def := h.In[v]; def != nil {
				names.take(takenName{text: def.Name}, def, v)
			}
		}
	}
}

// packetsIn returns some packets as they are in a version, in its order.
func packetsIn(histories []*model.PacketHistory, v int) (packets []*model.Packet) {
	for _, h := range histories {
		if h.In[v] != nil {
			packets = append(packets, h.In[v])
		}
	}
	slices.SortFunc(packets, model.ByID)
	return packets
}

// nameTaker hands out the names of one version after another.
type nameTaker struct {
	*resolver
	taken    map[takenName]*model.Def
	reported map[*declaration]bool
}

type takenName struct {
	state *model.State // nil for a type
	to    model.Direction
	text  string
}

func (t nameTaker) take(name takenName, def *model.Def, v int) {
	other := t.taken[name]
	t.taken[name] = def
	if other == nil || other.Key == def.Key {
		return
	}
	if def.Key == def.Name {
		def, other = other, def
	}
	if d := t.infos[def].decl; !t.reported[d] {
		t.reported[d] = true
		t.errorf(d.lines[0].namePlace(), "%s and %s are both called %s in version %s; the other is at %v",
			def.Key, other.Key, name.text, t.key(v), t.infos[other].line.place()).suggest("check the version and the name of its !was")
	}
}
