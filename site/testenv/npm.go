package testenv

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Packages is a set of npm packages, each with its exact version, that are
// installed together.
type Packages []string

// The packages that tests and benchmarks use.
var (
	AdminClients = Packages{"craftping@3.3.1", "minecraft-server-util@5.4.4", "rcon-client@4.2.5"}
	Axe          = Packages{"axe-core@4.14.1"}
	Bedrock      = Packages{"bedrock-protocol@3.59.0", "minecraft-data@3.119.0"}
	Chunks       = Packages{"minecraft-data@3.119.0", "prismarine-chunk@1.41.0"}
	Minecraft    = Packages{"minecraft-data@3.119.0", "minecraft-packets@1.9.0", "minecraft-protocol@1.68.0"}
)

// Install returns a node_modules folder that holds the packages, and fetches
// them if it is the first to ask.
func (p Packages) Install(ctx context.Context) (string, error) {
	sum := sha256.Sum256([]byte(strings.Join(p, " ")))
	dir, err := Cached(fmt.Sprintf("npm-%x", sum[:6]), func(dir string) error {
		args := append([]string{"install", "--prefix", dir, "--save-exact", "--ignore-scripts", "--no-audit", "--no-fund"}, p...)
		if output, err := exec.CommandContext(ctx, "npm", args...).CombinedOutput(); err != nil {
			return fmt.Errorf("npm install %s: %w\n%s", strings.Join(p, " "), err, output)
		}
		return nil
	})
	return filepath.Join(dir, "node_modules"), err
}

// Cached returns a named folder in the user's cache, which fill has filled.
// When several processes ask at once, one fills it and the others wait. What a
// failed or killed attempt left is thrown away.
func Cached(name string, fill func(dir string) error) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	dir := filepath.Join(cache, "mcpdoc", name)
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", err
	}
	unlock, err := lockedfile.MutexAt(dir + ".lock").Lock()
	if err != nil {
		return "", err
	}
	defer unlock()

	complete := filepath.Join(dir, ".complete")
	if _, err := os.Stat(complete); err == nil {
		return dir, nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return "", err
	}
	if err := fill(dir); err != nil {
		return "", err
	}
	return dir, os.WriteFile(complete, nil, 0o644)
}
