package starter_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"mcpdoc/site/testenv"
)

func TestWorkflowsPassActionlint(t *testing.T) {
	workflows, err := filepath.Glob("project/.github/workflows/*.yml")
	if err != nil || len(workflows) != 2 {
		t.Fatalf("found the workflows %q, %v", workflows, err)
	}
	if output, err := exec.CommandContext(t.Context(), testenv.Conda(t, testenv.Actionlint), workflows...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
