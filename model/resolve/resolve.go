// Package resolve turns the definitions of one protocol into its model, and
// reports every mistake in them.
//
// The phases, in order:
//
//	timeline, states  the versions and states, from protocol.toml or the files
//	declare, slots    each line gets the range of versions in which it is in force
//	eras              each declaration gets the versions at which it or a type it uses changes
//	def, layout       a declaration becomes one model.Def for each era that is needed
//	publish           packets and types are filed under their versions
//	registries        the names of IDs, which no layout depends on
//	shapes            checks and fingerprints that need finished, possibly recursive, types
package resolve

import (
	_ "embed"
	"runtime"
	"slices"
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
}

// Protocol resolves a protocol. It is nil unless the mistakes, if there are
// any, leave it [source.Usable].
func Protocol(in Input) (*model.Protocol, []source.Diagnostic) {
	return run(in, syntax.Parse, func(r *resolver) {
		r.publish()
		r.publishRegistries()
	})
}

// Packets is a quicker Protocol for reading and writing the packets of the one
// version that a text selects, if any. Other versions stay empty, and most of
// their mistakes go unseen.
func Packets(in Input, version string) (*model.Protocol, []source.Diagnostic) {
	return run(in, syntax.Skim, func(r *resolver) {
		r.postponeRegistries()
		if v, err := r.protocol.FindVersion(version); err == nil {
			r.publishPackets(v)
			r.fillAll()
		}
	})
}

type parser func(*source.File) (*syntax.File, []source.Diagnostic)

func run(in Input, parseFile parser, publish func(*resolver)) (*model.Protocol, []source.Diagnostic) {
	r := parse(in, parseFile)
	if r.timeline != nil {
		r.findStates(in.Dir)
		r.declare(in.Dir)
		r.declareRegistries()
		r.findEras()
		publish(r)
		r.checkShapes()
		for _, v := range r.protocol.Versions {
			r.checkNesting(v)
		}
	}
	mistakes := source.Sort(r.mistakes)
	if !source.Usable(mistakes) {
		return nil, mistakes
	}
	r.markSince()
	return r.protocol, mistakes
}

type resolver struct {
	protocol *model.Protocol
	manifest manifest
	files    []*syntax.File
	lostType bool // a broken line may declare any type that seems to be missing
	*timeline

	types   map[string]*declaration
	decls   []*declaration // types and packets, in the order of their files
	defs    map[defKey]*defInfo
	infos   map[*model.Def]*defInfo
	made    []*defInfo // in the order of creation
	filled  int        // how many of made have their bodies
	nesting int
	digest  digest

	registrySet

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
		infos:    map[*model.Def]*defInfo{},
	}
	usable := r.readManifest(in.Manifest)
	if len(r.manifest.Versions) == 0 {
		parseFile = syntax.Parse // any line may then bring a version
	}
	r.files = make([]*syntax.File, len(in.Files))
	mistakes := make([][]source.Diagnostic, len(in.Files))
	var parsers sync.WaitGroup
	for first, step := 0, runtime.GOMAXPROCS(0); first < step; first++ {
		parsers.Go(func() {
			for i := first; i < len(in.Files); i += step {
				r.files[i], mistakes[i] = parseFile(in.Files[i])
			}
		})
	}
	parsers.Wait()
	r.mistakes = append(r.mistakes, slices.Concat(mistakes...)...)
	r.lostType = slices.ContainsFunc(r.files, func(file *syntax.File) bool { return file.LostType })
	if usable {
		r.findVersions()
	}
	return r
}

//go:embed prelude.nmp
var preludeText string

var prelude = sync.OnceValue(func() *syntax.File {
	tree, _ := syntax.Parse(&source.File{Name: "prelude.nmp", Text: preludeText})
	return tree
})
