package lsp_test

import (
	"testing"

	"mcpdoc/model/author/lsp"
	"mcpdoc/model/source"
	"mcpdoc/site/workspace"
)

func TestAnEditDoesNotWaitForACheck(t *testing.T) {
	checking := make(chan struct{}, 1)
	e := startOn(t, slowHost{whileChecking: func() {
		checking <- struct{}{}
		<-t.Context().Done()
	}}, project)
	e.set(packets, e.text(packets))
	<-checking
	e.replace(packets, "traits: Traits", "traits: Traitz")
	e.await(packets, "unknown type Traitz")
}

// slowHost is the disk, with checks that do nothing but call a function.
type slowHost struct {
	workspace.Disk
	whileChecking func()
}

type slowProject struct {
	lsp.Project
	whileChecking func()
}

type slowSnapshot struct {
	lsp.Snapshot
	whileChecking func()
}

func (h slowHost) ProjectOf(file string) lsp.Project {
	return slowProject{h.Disk.ProjectOf(file), h.whileChecking}
}

func (p slowProject) Load(unsaved map[string]string, _ lsp.Snapshot, enter func(string)) lsp.Snapshot {
	return &slowSnapshot{p.Project.Load(unsaved, nil, enter), p.whileChecking}
}

func (s slowSnapshot) Check() []source.Diagnostic {
	s.whileChecking()
	return nil
}
