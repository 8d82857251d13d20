package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Netty returns the jars that Netty's ByteBuf needs. The variable NETTY names
// their folder, if it is not Debian's.
func Netty(t testing.TB) []string {
	t.Helper()
	dir := cmp.Or(os.Getenv("NETTY"), "/usr/share/java")
	jars := []string{filepath.Join(dir, "netty-buffer.jar"), filepath.Join(dir, "netty-common.jar")}
	if _, err := os.Stat(jars[0]); err != nil {
		missing(t, "Netty")
	}
	return jars
}

// CompileJava compiles sources, given by their paths, and fails on any warning.
// It returns what runs a class on an input and gives the lines that it prints.
func CompileJava(t testing.TB, sources map[string]string, jars ...string) (run func(class, input string) []string) {
	t.Helper()
	java, javac := Java(t)
	dir := t.TempDir()
	classPath := strings.Join(append(jars, "classes"), string(filepath.ListSeparator))
	execute := func(input, program string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
		var messages strings.Builder
		cmd.Stderr = &messages
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", program, err, &messages)
		}
		return string(out)
	}
	var list strings.Builder
	for name, code := range sources {
		writeFile(t, filepath.Join(dir, name), code)
		list.WriteString(name + "\n")
	}
	writeFile(t, filepath.Join(dir, "sources"), list.String())
	// Both runs are short, so the optimising compiler would cost more than it saves.
	execute("", javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-Xlint:unchecked,rawtypes,fallthrough", "-Werror",
		"-encoding", "UTF-8", "-cp", classPath, "-d", "classes", "@sources")
	return func(class, input string) []string {
		out := execute(input, java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath, class)
		return strings.Split(strings.TrimSuffix(strings.ReplaceAll(out, "\r", ""), "\n"), "\n")
	}
}

func writeFile(t testing.TB, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
