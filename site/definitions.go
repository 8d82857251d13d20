package site

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/author/save"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// protocolFiles names the files of one protocol.
type protocolFiles struct {
	name, dir   string
	manifest    string // empty if it has none
	definitions []string
}

// ProtocolNames lists the project's protocols without reading them.
func (p *Project) ProtocolNames() []string {
	var names []string
	for _, protocol := range p.newReader().findProtocols() {
		names = append(names, protocol.name)
	}
	return names
}

// Ranks divides the project's protocols by how readily they are taken to be
// meant: the secondary ones come in a second list, if there are both kinds.
// It reads only their protocol.toml.
func (p *Project) Ranks() [][]string {
	var primary, secondary []string
	r := p.newReader()
	for _, protocol := range r.findProtocols() {
		if r.isSecondary(protocol) {
			secondary = append(secondary, protocol.name)
		} else {
			primary = append(primary, protocol.name)
		}
	}
	if len(primary) == 0 || len(secondary) == 0 {
		return [][]string{append(primary, secondary...)}
	}
	return [][]string{primary, secondary}
}

func (r *reader) isSecondary(protocol *protocolFiles) bool {
	if protocol.manifest == "" {
		return false
	}
	manifest := r.text(protocol.manifest)
	return manifest != nil && resolve.IsSecondary(manifest)
}

// Definitions reads the files of the named protocols, or of all if none is
// named. A protocol with a file that cannot be read is left out.
func (p *Project) Definitions(names ...string) ([]resolve.Input, []source.Diagnostic) {
	r := p.newReader()
	inputs := r.definitions(names)
	return inputs, source.Sort(r.problems)
}

// Protocols resolves the named protocols, or all if none is named. It returns
// those that can be used, and the mistakes of all.
func (p *Project) Protocols(names ...string) ([]*model.Protocol, []source.Diagnostic) {
	r := p.newReader()
	var protocols []*model.Protocol
	for _, result := range resolveAll(r.definitions(names), r.lenders, LoadOptions{}) {
		r.problems = append(r.problems, result.problems...)
		if result.protocol != nil {
			protocols = append(protocols, result.protocol)
		}
	}
	return protocols, source.Sort(r.problems)
}

// definitions is inputs, after a look for the traces of an unfinished command.
func (r *reader) definitions(names []string) []resolve.Input {
	if info, err := fs.Stat(r.project.files, save.JournalName); err == nil && info.Size() > 0 {
		r.tolerate(wholeFile(save.JournalName, "a command was stopped while it changed the project's files", "run it again, or run mcpdoc fmt to undo it"))
	}
	return r.inputs(names)
}

// inputs reads the named protocols, or all if none is named.
func (r *reader) inputs(names []string) (inputs []resolve.Input) {
	for _, protocol := range r.findProtocols() {
		if !r.project.IsBundled() { // find falls back on the bundled ones by itself
			r.lenders[protocol.name] = unreadLender(r.project, protocol.name)
		}
		if len(names) > 0 && !slices.Contains(names, protocol.name) {
			continue
		}
		input, before := resolve.Input{Name: protocol.name, Dir: protocol.dir, Lender: r.lenders.find}, len(r.problems)
		if protocol.manifest != "" {
			input.Manifest = r.text(protocol.manifest)
		}
		for _, name := range protocol.definitions {
			input.Files = append(input.Files, r.text(name))
		}
		// Without one of its files, the others would seem full of mistakes.
		if len(r.problems) == before {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

func (r *reader) findProtocols() []*protocolFiles {
	if r.project.lone != "" {
		return []*protocolFiles{r.loneProtocol()}
	}
	var protocols []*protocolFiles
	before := len(r.problems)
	for _, name := range r.list(definitionsDir) {
		folder, inFolder, _ := strings.Cut(belowTop(name), "/")
		dir := strings.TrimSuffix(name, "/"+inFolder)
		if !r.belongsToProtocol(name, dir, inFolder) {
			continue
		}
		if len(protocols) == 0 || protocols[len(protocols)-1].dir != dir {
			protocols = append(protocols, &protocolFiles{name: urlName(folder), dir: dir})
		}
		if last := protocols[len(protocols)-1]; isDefinition(name) {
			last.definitions = append(last.definitions, name)
		} else {
			last.manifest = name
		}
	}
	if len(protocols) == 0 && source.Usable(r.problems[before:]) {
		r.refuse(definitionsDir, "the project has no definitions", "add a file such as "+definitionsDir+"/mymod/packets.nmp")
	}
	return r.withoutNamesakes(protocols)
}

// belongsToProtocol reports whether a file is a definition or the protocol.toml of a
// protocol's folder. inFolder is its name there, and is empty if it is in no such folder.
func (r *reader) belongsToProtocol(name, dir, inFolder string) bool {
	base := path.Base(name)
	isManifest := strings.EqualFold(base, manifestFile)
	switch {
	case !isDefinition(name) && !isManifest:
		return false
	case inFolder == "" || isManifest && inFolder != base:
		misplaced := wholeFile(name, "this file belongs in a protocol's folder", "move it to "+definitionsDir+"/<protocol>/")
		misplaced.Tolerable = isManifest && base != manifestFile // with capitals, it may be some other program's
		r.problems = append(r.problems, misplaced)
		return false
	}
	return !isManifest || r.find(dir, manifestFile) == name // of several spellings, one counts
}

func (r *reader) loneProtocol() *protocolFiles {
	lone := r.project.lone
	r.enter(path.Dir(lone))
	if target, err := filepath.EvalSymlinks(filepath.Join(r.project.root, lone)); err == nil {
		r.enterOnDisk(filepath.Dir(target))
	}
	name := urlName(strings.TrimSuffix(path.Base(lone), path.Ext(lone)))
	protocol := &protocolFiles{name: name, dir: ".", definitions: []string{"./" + lone}}
	if manifest := r.find(".", manifestFile); manifest != "" {
		protocol.manifest = "./" + manifest
	}
	return protocol
}

func (r *reader) withoutNamesakes(protocols []*protocolFiles) []*protocolFiles {
	dirs := map[string]string{}
	return slices.DeleteFunc(protocols, func(p *protocolFiles) bool {
		other, taken := dirs[p.name]
		if taken {
			r.refuse(p.dir, fmt.Sprintf("this folder and %s both give the URL /%s/", other, p.name), "rename one of them")
		}
		dirs[p.name] = p.dir
		return taken
	})
}

var notInURLName = regexp.MustCompile(`[^a-z0-9_]+`)

// urlName turns the name of a folder or file into that of its protocol.
func urlName(name string) string {
	return cmp.Or(strings.Trim(notInURLName.ReplaceAllString(strings.ToLower(name), "-"), "-"), "protocol")
}
