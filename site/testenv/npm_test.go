package testenv

import (
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"
)

func TestCachedFillsOnceAndDiscardsFailures(t *testing.T) {
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	interrupted := errors.New("interrupted")
	_, err := Cached("tool", func(dir string) error {
		return errors.Join(os.WriteFile(filepath.Join(dir, "half"), nil, 0o644), interrupted)
	})
	if !errors.Is(err, interrupted) {
		t.Fatalf("got %v, want the error of the attempt", err)
	}

	var fills atomic.Int32
	var group errgroup.Group
	for range 8 {
		group.Go(func() error {
			dir, err := Cached("tool", func(dir string) error {
				fills.Add(1)
				return os.Mkdir(filepath.Join(dir, "half"), 0o755)
			})
			if err == nil {
				_, err = os.ReadDir(filepath.Join(dir, "half"))
			}
			return err
		})
	}
	if err := group.Wait(); err != nil || fills.Load() != 1 {
		t.Fatalf("filled %d times with error %v, want once with none", fills.Load(), err)
	}
}
