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

func (s *stream) registries() {
	all := s.protocol.Registries.All()
	list(s, &all, s.registry)
	if len(all) > 0 {
		store(s, &s.protocol.Registries, func() []*model.Registry { return all })
	}
}

func (s *stream) registry(at **model.Registry) {
	r := required(s, at)
	s.string(&r.Name)
	list(s, &r.Aliases, s.string)
	list(s, &r.In, s.listing)
	s.require(len(r.In) == len(s.protocol.Versions))
}

// listing moves all but the table. One that is read with no reason to lack a table has one.
func (s *stream) listing(at **model.Listing) {
	l := shared(s, &s.listings, at)
	if l == nil {
		return
	}
	s.string(&l.Unknown.Value)
	sender := slices.Index(s.protocol.Packets, l.SentBy)
	integer(s, &sender)
	s.require(sender < len(s.protocol.Packets))
	if sender >= 0 && !s.damaged {
		store(s, &l.SentBy, s.protocol.Packets[sender])
	}
}

// connect lets a protocol that was read fetch its tables and legends. One that
// failed is asked for again at each use, so fetch should remember a failure for a while.
func connect(p *model.Protocol, hasLegends bool, fetch Fetch) {
	for _, r := range p.Registries.All() {
		for i, l := range r.In {
			if l != nil && l.Table == nil && l.SentBy == nil && l.Unknown.Value == "" {
				l.Table = keepOnceFetched(func() (*model.Table, error) { return fetchTable(fetch, tables.Path(p, r, p.Versions[i])) })
			}
		}
	}
	if hasLegends {
		p.Legends = keepOnceFetched(func() ([]*model.Legend, error) { return fetchLegends(fetch, p) })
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

func fetchLegends(fetch Fetch, p *model.Protocol) (legends []*model.Legend, err error) {
	data, err := fetch(LegendsFile)
	if err != nil {
		return nil, err
	}
	s, err := reader(data, p)
	if err != nil {
		return nil, err
	}
	list(s, &legends, s.legend)
	return legends, s.finish()
}

// WriteLegends returns the legends of a protocol, without their descriptions.
func WriteLegends(p *model.Protocol) []byte {
	s, legends := writer(p), p.Legends.All()
	list(s, &legends, s.legend)
	return s.data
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
		list(s, &subject.In, s.class)
		s.require(len(subject.In) == len(s.protocol.Versions))
	})
}

func (s *stream) class(at **model.Class) {
	if c := shared(s, &s.classes, at); c != nil {
		s.string(&c.Name)
		list(s, &c.Rows, s.row)
	}
}

func (s *stream) row(at **model.Row) {
	if r := shared(s, &s.rows, at); r != nil {
		s.naming(&r.Naming)
		integer(s, &r.Number)
		s.string(&r.Type)
		s.bool(&r.Flags)
		list(s, &r.Values, s.member)
	}
	s.require(*at != nil)
}
