package testenv

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// CondaPackage is a package of conda-forge with its exact version, such as
// "hugo=0.150.0", whose program has the package's name.
type CondaPackage string

// The programs of conda-forge that tests and generators use.
const (
	Actionlint CondaPackage = "actionlint=1.7.12"
	Pigz       CondaPackage = "pigz=2.8"
	Neovim     CondaPackage = "nvim=0.12.2"
)

// Install returns the path of the package's program, and fetches it if it is
// the first to ask.
func (p CondaPackage) Install(ctx context.Context) (string, error) {
	name, version, _ := strings.Cut(string(p), "=")
	dir, err := Cached(name+"-"+version, func(dir string) error {
		create := exec.CommandContext(ctx, "micromamba", "create", "--yes", "--quiet", "--prefix", filepath.Join(dir, "env"),
			"--override-channels", "--channel", "conda-forge", string(p))
		if output, err := create.CombinedOutput(); err != nil {
			return fmt.Errorf("micromamba create %s: %w\n%s", p, err, output)
		}
		return nil
	})
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "env", "Library", "bin", name+".exe"), err
	}
	return filepath.Join(dir, "env", "bin", name), err
}

// Conda returns the path of a program from conda-forge.
func Conda(t testing.TB, p CondaPackage) string {
	t.Helper()
	program(t, "micromamba", "micromamba")
	path, err := p.Install(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Git returns the path of Git.
func Git(t testing.TB) string {
	t.Helper()
	return program(t, "Git", "git")
}
