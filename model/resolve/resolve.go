// Package resolve turns the definitions of one protocol into its model, and
// reports every mistake in them.
//
// A definition tells the whole history of a packet at once: each line carries
// the versions in which it holds. Everything after this package wants the
// opposite, the plain layout of one version. To resolve each of a hundred
// versions afresh would be slow, and would leave nothing shared for a cache to
// find. So the versions are cut into eras, the runs in which neither a
// declaration nor anything that it uses changes, and a declaration is resolved
// once for each era in which a packet needs it. A generic type is resolved once
// more for each list of arguments.
//
// The phases, in order, with their files:
//
//	timeline, manifest  the versions and states, from protocol.toml or the files
//	declare, slots      each line gets the range of versions in which it is in force
//	games, borrow       the types and registries that a mod takes from the game join its own
//	eras                each declaration gets the versions at which an era starts
//	def, layout         a declaration becomes one model.Def for each era that is needed
//	publish             packets and types are filed under their versions
//	clashes             names and URLs that two declarations share
//	registries          the names of IDs, which no layout depends on
//	legends             what numbers such as the indices of metadata mean, likewise
//	shapes              sizes and fingerprints, which need finished, possibly recursive, types
//	unreachable         conditions that cannot hold in any version
//	skim                only for streams: the packets of a version, and nothing else
//	analysis, symbols   only for an editor: what each name means
//
// After an edit, a [Cache] lets the phases pass over what the edit cannot have
// changed. The files outdated and memory say how.
//
// One mistake should give one message, though its line is resolved many times
// and other lines rest on it. A message is therefore kept once for its place,
// what had a mistake is replaced by a value that passes every check, and a
// name that a broken line may have declared is not reported as missing.
package resolve

import (
	"cmp"
	_ "embed"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// Input is the files of one protocol.
type Input struct {
	Name     string       // the protocol's name in URLs
	Dir      string       // the folder that the names of Files start with
	Manifest *source.File // protocol.toml, or nil
	Files    []*source.File
	// Lender, if set, finds a protocol whose types this one may use, or returns nil.
	Lender func(name string) *Lender
	// Cache, if set, is shared with the earlier and later inputs of this protocol.
	Cache *Cache
}

// Protocol resolves a protocol. It is nil unless the mistakes, if there are
// any, leave it [source.Usable].
func Protocol(in Input) (*model.Protocol, []source.Diagnostic) {
	in.Cache = cmp.Or(in.Cache, new(Cache)) // the variants share the trees
	r := resolveAll(in)
	return r.ifUsable(r.resolveVariants(in))
}

// run takes parsed files through the other phases, and returns all mistakes.
func (r *resolver) run(dir string, publish func(*resolver)) []source.Diagnostic {
	if r.timeline != nil {
		r.findStates(dir)
		r.recall()
		var keeping sync.WaitGroup
		keeping.Go(r.keepLayouts)
		r.declare(dir)
		r.declareRegistries()
		r.legends = r.legendDecls()
		r.borrow()
		r.findEras()
		keeping.Wait()
		publish(r)
	}
	r.mistakes = source.Sort(r.withoutLendersFlaws())
	return r.mistakes
}

func (r *resolver) publishAll() {
	r.publish()
	if len(r.wronglyKept) > 0 {
		return // resolveAll tries again without those
	}
	for _, d := range r.decls {
		if !d.kept {
			r.checkUnreached(d.lines, nil)
		}
	}
	r.checkClashes()
	r.publishRegistries()
	r.offerBorrowedRegistries()
	r.publishLegends()
	r.checkShapes()
	for _, v := range r.versions {
		r.checkNesting(v)
	}
	if r.usable() {
		var dating sync.WaitGroup
		dating.Go(r.markSince) // it reports nothing, and sets what no check reads
		r.checkUnreachable()
		dating.Wait()
	}
}

func (r *resolver) ifUsable(mistakes []source.Diagnostic) (*model.Protocol, []source.Diagnostic) {
	if !source.Usable(mistakes) {
		return nil, mistakes
	}
	return r.protocol, mistakes
}

type resolver struct {
	protocol *model.Protocol
	manifest manifest
	parsed   []*parsed
	files    []*syntax.File // their trees
	// skimmed is set when only the packets of a few versions are wanted. Each version is then
	// an era, and there is no text for pages, nor types or entries to check a legend against.
	skimmed  bool
	lostType bool            // a broken line may declare any type that seems to be missing
	unread   map[string]bool // the names in broken lines
	*timeline

	types   map[string]*declaration
	decls   []*declaration // types and packets, in the order of their files
	defs    map[defKey]*defInfo
	infos   map[*model.Def]*defInfo
	made    []*defInfo // in the order of creation
	filled  int        // how many of made have their bodies
	nesting int
	digest  digest

	carriedOver
	conditionSet
	loan
	channelSet
	registrySet
	legendSet
	bindings *bindings

	budget
	reporter
}

// parse reads the files and settles the versions. The timeline is nil if
// protocol.toml is too broken to go on with.
func parse(in Input, parseFile parser) *resolver {
	r := &resolver{
		protocol: &model.Protocol{Name: in.Name},
		types:    map[string]*declaration{},
		defs:     map[defKey]*defInfo{},
		loan:     loan{lenders: in.Lender},
		unread:   map[string]bool{},
		infos:    map[*model.Def]*defInfo{},
	}
	usable := r.readManifest(in.Manifest)
	if len(r.manifest.Versions) == 0 {
		parseFile = syntax.Parse // any line may then bring a version
	}
	var mistakes []source.Diagnostic
	r.parsed = cmp.Or(in.Cache, new(Cache)).parse(in.Files, parseFile)
	for _, file := range r.parsed {
		r.files, mistakes = append(r.files, file.tree), append(mistakes, file.mistakes...)
	}
	r.addSyntaxErrors(mistakes)
	for _, file := range r.files {
		r.lostType = r.lostType || file.LostType
		for _, word := range file.Unread {
			r.unread[word.Text] = true
		}
	}
	if usable {
		r.findVersions()
	}
	if r.timeline != nil {
		r.findGames()
	}
	return r
}

//go:embed prelude.nmp
var preludeText string

var parsedPrelude = sync.OnceValue(func() *parsed {
	return parser(syntax.Parse).parse(&source.File{Name: "prelude.nmp", Text: preludeText})
})

func prelude() *syntax.File { return parsedPrelude().tree }
