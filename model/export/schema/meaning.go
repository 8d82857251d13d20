package schema

import (
	"slices"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/export/tables"
)

// What numbers mean is several times the size of the layouts, and most packets
// need none of it. So a schema only lists the registries, and their tables and the
// legends are files beside it, which are fetched when they are first used.

// LegendsFile is the name, beside the schema, of what [WriteLegends] makes.
const LegendsFile = "legends.gz"

// Fetch returns a file by its path from the schema's folder.
type Fetch func(path string) ([]byte, error)

func (s *stream) registries(p *model.Protocol) {
	all := p.Registries.All()
	list(s, &all, func(at **model.Registry) {
		r := required(s, at)
		s.string(&r.Name)
		list(s, &r.Aliases, s.string)
		list(s, &r.In, func(at **model.Listing) { s.listing(at, p) })
		s.require(len(r.In) == len(p.Versions))
	})
	if len(all) > 0 {
		store(s, &p.Registries, func() []*model.Registry { return all })
	}
}

// listing moves all but the table. One that is read with no reason to lack a table has one.
func (s *stream) listing(at **model.Listing, p *model.Protocol) {
	l := s.listings.move(s, at)
	if l == nil {
		return
	}
	s.string(&l.Unknown.Value)
	sender := slices.Index(p.Packets, l.SentBy)
	integer(s, &sender)
	s.require(sender < len(p.Packets))
	if sender >= 0 && !s.damaged {
		store(s, &l.SentBy, p.Packets[sender])
	}
}

// connect lets a protocol that was read fetch its tables and legends. One that
// failed is asked for again at each use, so fetch should remember a failure for a while.
func (sc *Schema) connect(o outline, fetch Fetch) {
	p := o.protocol
	for _, r := range p.Registries.All() {
		for i, l := range r.In {
			if l != nil && l.Table == nil && l.SentBy == nil && l.Unknown.Value == "" {
				l.Table = keepOnceFetched(func() (*model.Table, error) { return fetchTable(fetch, tables.Path(p, r, p.Versions[i])) })
			}
		}
	}
	if o.hasLegends {
		p.Legends = keepOnceFetched(func() ([]*model.Legend, error) { return sc.fetchLegends(fetch, p) })
	}
	for _, v := range p.Versions {
		v.Registries, v.Legends = p.Registries, p.Legends
	}
}

// keepOnceFetched is like [sync.OnceValue], but keeps no failure. For one it gives
// the zero value, which leaves IDs as numbers.
func keepOnceFetched[T any](fetch func() (T, error)) func() T {
	var mu sync.Mutex
	var kept T
	var isKept bool
	return func() T {
		mu.Lock()
		defer mu.Unlock()
		if isKept {
			return kept
		}
		if value, err := fetch(); err == nil {
			kept, isKept = value, true
		}
		return kept
	}
}

func fetchTable(fetch Fetch, path string) (*model.Table, error) {
	data, err := fetch(path)
	if err != nil {
		return nil, err
	}
	return tables.Read(data)
}

// fetchLegends returns legends whose subjects exist only in the versions that have unpacked packets.
func (sc *Schema) fetchLegends(fetch Fetch, p *model.Protocol) (legends []*model.Legend, err error) {
	data, err := fetch(LegendsFile)
	if err != nil {
		return nil, err
	}
	s, err := readFile(data, func(s *stream) { s.legends(&legends, p) })
	if err != nil {
		return nil, err
	}
	for v, parts := range s.postponed {
		for _, read := range parts {
			if err := sc.readWith(v, read); err != nil {
				return nil, err
			}
		}
	}
	return legends, nil
}

// WriteLegends returns the legends of a protocol, without their descriptions.
func WriteLegends(p *model.Protocol) []byte {
	legends := p.Legends.All()
	return writeFile(func(s *stream) { s.legends(&legends, p) })
}

// legends gives each version a record that has the class of every subject.
func (s *stream) legends(legends *[]*model.Legend, p *model.Protocol) {
	list(s, legends, s.legend)
	var subjects []*model.Subject
	for _, legend := range *legends {
		subjects = append(subjects, legend.Subjects...)
	}
	if !s.hasRoomFor(len(subjects), p) {
		return
	}
	for _, subject := range subjects {
		store(s, &subject.In, make([]*model.Class, len(p.Versions)))
	}
	for _, v := range p.Versions {
		s.postpone(v, func() {
			for _, subject := range subjects {
				s.class(&subject.In[v.Index])
			}
		})
	}
}

func (s *stream) legend(at **model.Legend) {
	l := required(s, at)
	s.string(&l.Name)
	s.string(&l.Namespace)
	list(s, &l.Registries, s.string)
	list(s, &l.Subjects, func(at **model.Subject) {
		subject := required(s, at)
		store(s, &subject.Legend, l)
		s.string(&subject.Key)
	})
}

func (s *stream) class(at **model.Class) {
	shared(s, at, func(c *model.Class) {
		s.string(&c.Name)
		list(s, &c.Rows, s.row)
	})
}

func (s *stream) row(at **model.Row) {
	shared(s, at, func(r *model.Row) {
		s.naming(&r.Naming)
		integer(s, &r.Number)
		s.string(&r.Type)
		s.bool(&r.Flags)
		list(s, &r.Values, s.member)
	})
	s.require(*at != nil)
}
