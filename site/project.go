// Package site loads a project and checks it.
//
// A project is a folder that people edit with whatever tools they have, so it
// holds more than they mean to publish: backups, links that lead elsewhere,
// files in another encoding, and at times half of a save. This package decides
// which files count, and turns them into what package render needs.
//
// A [Project] only says where the files are. [Project.Load] reads them into a
// [Snapshot], which never changes, and which packages build and serve work from.
// A snapshot that is loaded after another takes over all that was made of the
// unchanged files, so a save costs only the protocol that it touches.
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
	dir   string // as the user spelt it; empty for the bundled project
	root  string // dir, absolute and without links
	lone  string // the name of the definition, if that is all there is
}

// Bundled returns the project that is built into the program.
func Bundled() *Project { return &Project{files: mcpdoc.Bundled} }

// Open returns the project at a path: a folder that holds definitions/, or one
// .nmp file. The empty path means the current folder if that is a project, and
// otherwise the bundled one.
func Open(name string) (*Project, error) {
	if name == "" {
		if !isDir(definitionsDir) {
			return Bundled(), nil
		}
		name = "."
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
		p.dir, p.lone = filepath.Dir(name), filepath.Base(name)
	case !isDir(filepath.Join(name, definitionsDir)):
		if outer := Enclosing(name); outer != "" {
			return nil, fmt.Errorf("%s is not a project, but part of the one in %s", name, outer)
		}
		return nil, fmt.Errorf("%s is not a project: it has no folder %s/ (mcpdoc init starts one)", name, definitionsDir)
	}
	if p.root, err = RealPath(p.dir); err != nil {
		return nil, err
	}
	p.files = os.DirFS(p.root)
	return p, nil
}

// Enclosing returns the path of the nearest project above a folder, or "".
func Enclosing(dir string) string {
	for last := ""; ; {
		dir = filepath.Join(dir, "..")
		absolute, err := filepath.Abs(dir)
		if err != nil || absolute == last {
			return ""
		}
		if last = absolute; isDir(filepath.Join(dir, definitionsDir)) {
			return dir
		}
	}
}

// IsBundled reports whether the project is the one built into the program,
// whose files cannot be changed.
func (p *Project) IsBundled() bool { return p.dir == "" }

// Path turns a file's name in the project, as a source file or a diagnostic
// has it, into a path from the current folder.
func (p *Project) Path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

func isDefinition(name string) bool { return strings.EqualFold(path.Ext(name), ".nmp") }

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// RealPath makes a path absolute and resolves its links. Its end need not exist.
func RealPath(name string) (string, error) {
	resolved, err := filepath.EvalSymlinks(name)
	if clean := filepath.Clean(name); errors.Is(err, fs.ErrNotExist) && filepath.Dir(clean) != name {
		resolved, err = RealPath(filepath.Dir(clean))
		return filepath.Join(resolved, filepath.Base(clean)), err
	}
	if err != nil || filepath.IsAbs(resolved) {
		return resolved, err
	}
	// The shell's name for the current folder may itself lead through links.
	current, err := os.Getwd()
	if err == nil {
		current, err = filepath.EvalSymlinks(current)
	}
	return filepath.Join(current, resolved), err
}

// within returns the slash-separated path from a folder down to name, if name
// is that folder or lies inside it.
func within(dir, name string) (string, bool) {
	relative, err := filepath.Rel(dir, name)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}
