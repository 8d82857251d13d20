// Mcpdoc-release builds the release archives and their checksums. Run it at the
// root of a checkout:
//
//	go run ./cmd/mcpdoc-release [flags] VERSION
//
// The same sources and Go version give the same bytes.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	program    = "mcpdoc/cmd/mcpdoc"
	allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"
)

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the `folder` to write into")
	targets := flag.String("targets", allTargets, "the systems to build for")
	flag.Parse()
	if flag.NArg() != 1 || !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(flag.Arg(0)) {
		log.Print("usage: mcpdoc-release [flags] VERSION, such as 1.0.0")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := release(*out, flag.Arg(0), strings.Split(*targets, ",")); err != nil {
		log.Fatal(err)
	}
}

func release(out, version string, targets []string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, spelling := range targets {
		var t target
		t.os, t.arch, _ = strings.Cut(spelling, "/")
		name, archive, err := t.archive(version)
		if err != nil {
			return fmt.Errorf("%s: %w", spelling, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o666); err != nil {
			return err
		}
		fmt.Println(filepath.Join(out, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

type target struct{ os, arch string }

func (t target) archive(version string) (name string, data []byte, err error) {
	executable, suffix, pack := "mcpdoc", ".tar.gz", packTar
	if t.os == "windows" {
		executable, suffix, pack = "mcpdoc.exe", ".zip", packZip
	}
	binary, err := t.compile(version)
	if err != nil {
		return "", nil, err
	}
	notices, err := t.notices()
	if err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("mcpdoc-%s-%s-%s", version, t.os, t.arch)
	files := []file{{folder + "/" + executable, 0o755, binary}, {folder + "/NOTICES", 0o644, notices}}
	for _, name := range []string{"LICENSE", "README.md", "CHANGELOG.md"} {
		text, err := os.ReadFile(name)
		if err != nil {
			return "", nil, fmt.Errorf("run this at the root of a checkout: %w", err)
		}
		files = append(files, file{folder + "/" + name, 0o644, text})
	}
	data, err = pack(files)
	return folder + suffix, data, err
}

func (t target) compile(version string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "mcpdoc-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "mcpdoc")
	if _, err := t.goTool("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.release="+version, "-o", path, program); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// notices joins the licences of Go and of the modules that the program holds.
func (t target) notices() ([]byte, error) {
	const format = `{{if eq .ImportPath "runtime"}}Go {{.Root}}{{end}}{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}`
	list, err := t.goTool("list", "-deps", "-f", format, program)
	if err != nil {
		return nil, err
	}
	var notices []byte
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(list))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		text, err := licence(dir)
		if err != nil {
			return nil, err
		}
		notices = fmt.Appendf(notices, "==== %s ====\n\n%s\n", module, text)
	}
	return notices, nil
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying)`)

func licence(dir string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if licenceName.MatchString(entry.Name()) {
			return os.ReadFile(filepath.Join(dir, entry.Name()))
		}
	}
	return nil, fmt.Errorf("%s has no licence file", dir)
}

func (t target) goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	return string(output), err
}
