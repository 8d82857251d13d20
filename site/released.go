package site

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/author/guard"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// ErrNothingReleased says that the commit to compare with has no such project yet.
var ErrNothingReleased = errors.New("the project is not there yet")

// CheckAgainst returns what a project would change in the versions of its
// released self, which is another project's path or else a Git ref.
func CheckAgainst(ctx context.Context, p *Project, against string) ([]source.Diagnostic, error) {
	released, err := releasedProtocols(ctx, p, against)
	if err != nil {
		return nil, err
	}
	inputs, unreadable := p.Definitions()
	var changes []source.Diagnostic
	for _, before := range released {
		i := slices.IndexFunc(inputs, func(in resolve.Input) bool { return in.Name == before.Name || len(inputs) == 1 && len(released) == 1 })
		if i >= 0 {
			changes = append(changes, changesTo(before, inputs[i])...)
		} else if len(unreadable) == 0 {
			changes = append(changes, wholeFile(definitionsDir, "the released protocol "+before.Name+" is gone", "bring its folder back"))
		}
	}
	return source.Sort(changes), nil
}

// changesTo finds nothing in definitions that do not resolve: their mistakes come first.
func changesTo(released *model.Protocol, in resolve.Input) []source.Diagnostic {
	edited, _ := resolve.Protocol(in)
	if edited == nil {
		return nil
	}
	changes := guard.Check(released, edited, path.Join(in.Dir, manifestFile))
	for i, change := range changes {
		if j := slices.IndexFunc(in.Files, func(f *source.File) bool { return f.Name == change.File }); j >= 0 {
			changes[i] = in.Files[j].Quote(change)
		}
	}
	return changes
}

func releasedProtocols(ctx context.Context, p *Project, against string) ([]*model.Protocol, error) {
	released, notAProject := Open(against)
	if notAProject != nil {
		folder, err := os.MkdirTemp("", "mcpdoc-released-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(folder)
		copied, err := p.checkOut(ctx, against, folder)
		if err != nil {
			return nil, fmt.Errorf("%w, and Git cannot read it as a commit: %w", notAProject, err)
		}
		released, err = Open(filepath.Join(copied, p.lone))
		if err != nil {
			return nil, ErrNothingReleased
		}
	}
	protocols, problems := released.Protocols()
	if i := slices.IndexFunc(problems, func(d source.Diagnostic) bool { return !d.Tolerable }); i >= 0 {
		return nil, fmt.Errorf("cannot compare with %s, whose own definitions have a mistake:\n%v", against, problems[i])
	}
	return protocols, nil
}

// checkOut writes the project as it is in a commit below a folder, and returns
// its path. An index of its own keeps Git from touching the user's.
func (p *Project) checkOut(ctx context.Context, ref, folder string) (string, error) {
	git := func(args ...string) (string, error) {
		var messages bytes.Buffer
		cmd := exec.CommandContext(ctx, "git", args...)
		cmd.Dir, cmd.Stderr, cmd.Env = p.root, &messages, append(os.Environ(), "GIT_INDEX_FILE="+filepath.Join(folder, "index"))
		output, err := cmd.Output()
		if err != nil && messages.Len() > 0 {
			err = errors.New(strings.TrimPrefix(strings.TrimSpace(messages.String()), "fatal: "))
		}
		return strings.TrimSuffix(string(output), "\n"), err
	}
	prefix, err := git("rev-parse", "--show-prefix")
	if err != nil {
		return "", err
	}
	if _, err := git("read-tree", "--end-of-options", ref); err != nil {
		return "", err
	}
	files := filepath.Join(folder, "files")
	_, err = git("checkout-index", "--all", "--prefix="+files+string(filepath.Separator))
	return filepath.Join(files, filepath.FromSlash(prefix)), err
}
