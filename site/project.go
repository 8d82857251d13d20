// Package site loads a project and checks it.
//
// A project is a folder that people edit with whatever tools they have, so it
// holds more than they mean to publish: backups, links that lead elsewhere,
// files in another encoding, and at times half of a save. This package decides
// which files count, and turns them into what package render needs.
//
// A [Project] only says where the files are. [Project.Load] reads them into a
// [Snapshot], which never changes, and which packages build and serve work from.
// A snapshot that is loaded after another takes over all that the edits in between
// cannot have changed, so a save costs little more than the declarations that it touches.
package site

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"mcpdoc"
)

// The parts of a project.
const (
	configFile     = "mcpdoc.toml"
	definitionsDir = "definitions"
	contentDir     = "content"
	themesDir      = "themes"
	manifestFile   = "protocol.toml"
)

// Project is a folder with definitions, a lone definition, or the bundled
// project. It names the files and holds none of them: each use reads them anew.
type Project struct {
	files fs.FS
	dir   string // from the current folder, or as the user spelt it; empty for the bundled project
	root  string // dir, absolute and without links
	lone  string // the name of the definition, if it is the only one to be read
}

// Bundled returns the project that is built into the program.
func Bundled() *Project { return &Project{files: mcpdoc.Bundled} }

// Open returns the project at a path: a folder that holds definitions/, or one
// .nmp file. The empty path means the project that the current folder is in,
// or the bundled one if it is in none.
func Open(name string) (*Project, error) {
	if name == "" {
		name = nearestProject(".")
	}
	if name == "" {
		return Bundled(), nil
	}
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist", name)
	} else if err != nil {
		return nil, err
	}

	p := &Project{dir: name}
	switch {
	case !info.IsDir() && !isDefinition(name):
		return nil, fmt.Errorf("%s is neither a project folder nor a .nmp file", name)
	case !info.IsDir():
		p.dir, p.lone = placeLoneFile(name)
	case definitionsIn(name) == "":
		return nil, notAProject(name)
	}
	p.root, err = RealPath(p.dir)
	if err != nil {
		return nil, err
	}
	p.files = os.DirFS(p.root)
	return p, nil
}

func notAProject(dir string) error {
	if outer := nearestProject(dir); outer != "" && outer != dir {
		return fmt.Errorf("%s is not a project, but part of the one in %s", dir, outer)
	}
	return fmt.Errorf("%s is not a project: it has no folder %s/ (mcpdoc init starts one)", dir, definitionsDir)
}

// nearestProject returns the path of the project that a folder is in, or "".
// Other things have folders called definitions too, so it takes more than that
// name to claim all the folders below.
func nearestProject(start string) string {
	for dir := range upwards(start) {
		definitions := definitionsIn(dir)
		if hasEntry(dir, configFile) || definitions != "" && hasDefinition(definitions, "") {
			return dir
		}
	}
	if filepath.Base(definitionsIn(start)) == definitionsDir {
		return start // a project that has no definitions yet, spelt exactly
	}
	return ""
}

// placeLoneFile returns the folder from which a lone definition is read, and its
// name there. That is the folder of its protocol.toml, if it has one, since the
// same definition means other bytes without it.
func placeLoneFile(file string) (dir, name string) {
	beside, base := filepath.Dir(file), filepath.Base(file)
	name = base
	for dir := range upwards(beside) {
		resolved, _ := RealPath(dir)
		isProtocol := dir == beside || strings.EqualFold(filepath.Base(filepath.Dir(resolved)), definitionsDir)
		if isProtocol && hasEntry(dir, manifestFile) {
			return dir, name
		}
		name = filepath.Base(resolved) + "/" + name
	}
	return beside, base
}

// definitionsIn returns the path of a folder's definitions/, or "".
func definitionsIn(dir string) string {
	for _, name := range spellings(os.DirFS(dir), ".", definitionsDir) {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.IsDir() {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

// hasDefinition reports whether there is a definition below a folder, apart from
// the one with a name.
func hasDefinition(dir, except string) (found bool) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		found = isDefinition(name) && name != except && !IsIgnored(path.Base(name))
		if found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// IsBundled reports whether the project is the one built into the program,
// whose files cannot be changed.
func (p *Project) IsBundled() bool { return p.dir == "" }

// IsPartOfProtocol reports whether the project is a lone definition that shares
// its protocol.toml with others.
func (p *Project) IsPartOfProtocol() bool {
	return p.lone != "" && hasEntry(p.root, manifestFile) && hasDefinition(p.root, p.lone)
}

// Path turns a file's name in the project, as a source file or a diagnostic
// has it, into a path from the current folder.
func (p *Project) Path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

func isDefinition(name string) bool { return strings.EqualFold(path.Ext(name), ".nmp") }
