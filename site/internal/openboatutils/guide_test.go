package openboatutils_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mcpdoc"
	"mcpdoc/site/testenv"
)

const harness = `import java.io.*;
import java.nio.charset.StandardCharsets;

class Guide {
    public static void main(String[] args) throws IOException {
        DataOutputStream out = new DataOutputStream(System.out);
        writeString(out, "\u00e9\ud83d\ude00");
        writeString(out, "a".repeat(200));
        out.flush();
    }
`

func TestTheGuideWritesStringsAsTheModReadsThem(t *testing.T) {
	java, _ := testenv.Java(t)
	guide, err := fs.ReadFile(mcpdoc.Bundled, "content/openboatutils/guide.md")
	if err != nil {
		t.Fatal(err)
	}
	helper := regexp.MustCompile(`(?s)static void writeString.*?\n}`).Find(guide)
	file := filepath.Join(t.TempDir(), "Guide.java")
	if err := os.WriteFile(file, []byte(harness+string(helper)+"}"), 0o644); err != nil {
		t.Fatal(err)
	}
	var messages strings.Builder
	cmd := exec.CommandContext(t.Context(), java, file)
	cmd.Stderr = &messages
	got, err := cmd.Output()
	if want := "\x06é😀\xc8\x01" + strings.Repeat("a", 200); err != nil || string(got) != want {
		t.Errorf("got %x, want %x: %v\n%s", got, want, err, &messages)
	}
}
