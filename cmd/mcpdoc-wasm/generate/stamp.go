package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/build"
	"go/scanner"
	"go/token"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// stamp is a hash of the loader and of the module's code that the wasm is built
// from. It goes into the gzip header, where a test compares it. Comments, line
// ends and the Go release do not count.
func stamp(module fs.FS, loader []byte) (string, error) {
	hash := sha256.New()
	hash.Write(bytes.ReplaceAll(loader, []byte("\r"), nil))
	packages := []string{"cmd/mcpdoc-wasm"}
	for i := 0; i < len(packages); i++ {
		files, err := sourcesOf(module, packages[i])
		if err != nil {
			return "", err
		}
		for _, file := range files {
			for _, word := range tokens(file) {
				hash.Write([]byte(word + "\n"))
				if folder, isOurs := strings.CutPrefix(strings.TrimSuffix(word, `"`), `"mcpdoc/`); isOurs && !slices.Contains(packages, folder) {
					packages = append(packages, folder)
				}
			}
		}
	}
	return fmt.Sprintf("sources %x", hash.Sum(nil)), nil
}

// sourcesOf reads the files that a package has when it is built for the browser.
func sourcesOf(module fs.FS, folder string) (files [][]byte, err error) {
	target := build.Context{
		GOOS: "js", GOARCH: "wasm", Compiler: "gc", JoinPath: path.Join,
		OpenFile: func(name string) (io.ReadCloser, error) { return module.Open(name) },
	}
	entries, err := fs.ReadDir(module, folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry.IsDir() || strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		if matches, err := target.MatchFile(folder, entry.Name()); err != nil {
			return nil, err
		} else if !matches {
			continue
		}
		file, err := fs.ReadFile(module, path.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func tokens(source []byte) (words []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for {
		switch _, kind, literal := s.Scan(); {
		case kind == token.EOF:
			return words
		case kind.IsLiteral():
			words = append(words, literal)
		default:
			words = append(words, kind.String())
		}
	}
}
