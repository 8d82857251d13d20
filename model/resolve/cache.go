package resolve

import (
	"cmp"
	"runtime"
	"sync"

	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// Cache spares a protocol that is being edited the work that an edit cannot
// change. The result is always the one that there would be without it. It knows a
// file by its pointer, and holds no more than the last files and the last protocol
// without mistakes. Its zero value is ready, and safe for concurrent use.
type Cache struct {
	parsing sync.Mutex
	trees   map[*source.File]*parsed

	resolving sync.Mutex // also guards what a resolver notes in the declarations that it keeps
	memory    *memory
}

// parsed is what a parser makes of a file. Nothing changes it afterwards.
type parsed struct {
	tree     *syntax.File
	mistakes []source.Diagnostic
	// These are worked out on first use, and then serve every load until the file changes.
	dependants func() dependants
	idRefs     func() []idRef
}

type parser func(*source.File) (*syntax.File, []source.Diagnostic)

func (parseFile parser) parse(file *source.File) *parsed {
	tree, mistakes := parseFile(file)
	return &parsed{
		tree: tree, mistakes: mistakes,
		dependants: sync.OnceValue(func() dependants { return dependantsIn(tree) }),
		idRefs:     sync.OnceValue(func() []idRef { return idRefsIn(tree.Decls) }),
	}
}

// parse parses the files that the last call did not have, on every core. A cache
// must always be given the same parser.
func (c *Cache) parse(files []*source.File, parseFile parser) []*parsed {
	c.parsing.Lock()
	defer c.parsing.Unlock()
	results := make([]*parsed, len(files))
	var parsers sync.WaitGroup
	cores := runtime.GOMAXPROCS(0)
	for core := range cores {
		parsers.Go(func() {
			for i := core; i < len(files); i += cores {
				results[i] = c.trees[files[i]]
				if results[i] == nil {
					results[i] = parseFile.parse(files[i])
				}
			}
		})
	}
	parsers.Wait()
	c.trees = make(map[*source.File]*parsed, len(files))
	for i, file := range files {
		c.trees[file] = results[i]
	}
	return results
}

// resolveAll resolves every version of a protocol, with the help of its cache if it has
// one. It nearly always takes one try.
func resolveAll(in Input) *resolver {
	c := cmp.Or(in.Cache, new(Cache))
	c.resolving.Lock()
	defer c.resolving.Unlock()

	r := resolveAfter(c.memory, nil, in)
	// An edit can change the versions in which a type is needed, which no text shows.
	if len(r.wronglyKept) > 0 && !r.mayDependOnOrder() {
		r = resolveAfter(c.memory, r.wronglyKept, in)
	}
	// Where the memory could still have changed the result, it is given up.
	if r.usedMemory && (len(r.wronglyKept) > 0 || r.mayDependOnOrder()) {
		c.memory = nil
		r = resolveAfter(nil, nil, in)
	}
	if r.canBeRemembered() {
		c.memory = r.remember()
	}
	return r
}

// resolveAfter makes one try, in which it keeps what it can of a memory. That may be nil.
func resolveAfter(earlier *memory, knownOutdated []topic, in Input) *resolver {
	r := parse(in, syntax.Parse)
	r.earlier, r.knownOutdated = earlier, knownOutdated
	r.run(in.Dir, (*resolver).publishAll)
	return r
}
