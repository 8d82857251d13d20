package resolve

import (
	"runtime"
	"slices"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// Cache spares a protocol that is being edited the work that an edit to another
// file cannot change: the parsing of each file, and the tables of its registries.
// It knows a file by its pointer, and keeps only what the last files gave. Its
// zero value is ready, and safe for concurrent use.
//
// Layouts are not kept. They lead to their versions and histories, and so to the
// whole of the protocol that they were made for.
type Cache struct {
	mutex  sync.Mutex
	trees  map[*source.File]parsed
	tables *tableSet
}

// parsed is what a parser makes of a file. Nothing changes it afterwards.
type parsed struct {
	tree     *syntax.File
	mistakes []source.Diagnostic
}

type parser func(*source.File) (*syntax.File, []source.Diagnostic)

// parse parses the files that the last call did not have, on every core. A cache
// must always be given the same parser.
func (c *Cache) parse(files []*source.File, parseFile parser) []parsed {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	results := make([]parsed, len(files))
	var parsers sync.WaitGroup
	for first, step := 0, runtime.GOMAXPROCS(0); first < step; first++ {
		parsers.Go(func() {
			for i := first; i < len(files); i += step {
				results[i] = c.trees[files[i]]
				if results[i].tree == nil {
					results[i].tree, results[i].mistakes = parseFile(files[i])
				}
			}
		})
	}
	parsers.Wait()
	c.trees = make(map[*source.File]parsed, len(files))
	for i, file := range files {
		c.trees[file] = results[i]
	}
	return results
}

// tableSet holds the tables that have been laid out, with all that they depend on.
type tableSet struct {
	files    []*syntax.File // those that declare a registry
	versions []string       // their keys, in order
	laidOut  sync.Map       // from a tableKey to its *model.Table
}

type tableKey struct {
	registry string
	version  int
}

// tablesOf returns the last set if it is of the same files and versions, or else an empty one.
func (c *Cache) tablesOf(files []*syntax.File, versions []*model.Version) *tableSet {
	keys := make([]string, len(versions))
	for i, v := range versions {
		keys[i] = v.Key()
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.tables == nil || !slices.Equal(c.tables.files, files) || !slices.Equal(c.tables.versions, keys) {
		c.tables = &tableSet{files: files, versions: keys}
	}
	return c.tables
}

// share makes the listings of a registry lay out only the tables that the set lacks.
func (s *tableSet) share(reg *model.Registry) {
	shared := map[*model.Listing]bool{}
	for v, listing := range reg.In {
		if listing == nil || listing.Table == nil || shared[listing] {
			continue
		}
		shared[listing] = true
		key, layOut := tableKey{reg.Name, v}, listing.Table
		listing.Table = sync.OnceValue(func() *model.Table {
			table, known := s.laidOut.Load(key)
			if !known {
				table, _ = s.laidOut.LoadOrStore(key, layOut())
			}
			return table.(*model.Table)
		})
	}
}
