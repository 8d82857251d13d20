package protocoljson

import (
	"mcpdoc/model"
	"mcpdoc/model/export/tables"
)

// registry has one of Table, SentBy and Unknown.
type registry struct {
	Name        string   `json:"name"`
	Aliases     []string `json:"aliases,omitempty"`
	Description string   `json:"description,omitempty"`
	StatesOf    string   `json:"statesOf,omitempty"`
	Table       string   `json:"table,omitempty"`
	SentBy      *sender  `json:"sentBy,omitempty"`
	Unknown     string   `json:"unknown,omitempty"`
}

type sender struct {
	State     string `json:"state"`
	Direction string `json:"direction"`
	Name      string `json:"name"`
}

type idRef struct {
	Name   string `json:"name"`
	Offset int64  `json:"offset,omitempty"`
}

func (w *Writer) registries(p *model.Protocol, v *model.Version) (list []registry) {
	for _, r := range p.Registries.All() {
		listing := r.In[v.Index]
		if listing == nil {
			continue
		}
		out := registry{Name: r.Name, Aliases: r.Aliases, Description: r.Doc.Value, Unknown: listing.Unknown.Value}
		if listing.StatesOf != nil {
			out.StatesOf = listing.StatesOf.Name
		}
		switch h := listing.SentBy; {
		case h != nil:
			out.SentBy = &sender{h.State.Name, h.To.String(), h.In[v.Index].Name}
		case listing.Table != nil && w.OwnTables:
			out.Table = tables.File(r)
		case listing.Table != nil:
			out.Table = "../" + tables.Path(p, r, v)
		}
		list = append(list, out)
	}
	return list
}
