package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// floor times writing files with the names and sizes of a built site, on every
// core and with nothing to render. It is about the least that a build of that site can take.
func (b *bench) floor(built string) (time.Duration, error) {
	type file struct {
		name string
		size int64
	}
	var files []file
	var largest int64
	err := fs.WalkDir(os.DirFS(built), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			files, largest = append(files, file{name, info.Size()}), max(largest, info.Size())
		}
		return err
	})
	out, tempErr := os.MkdirTemp(b.dir, "floor-")
	if err := errors.Join(err, tempErr); err != nil {
		return 0, err
	}
	filler := slices.Repeat([]byte{'x'}, int(largest))

	flushDisk()
	start := time.Now()
	var writers errgroup.Group
	writers.SetLimit(runtime.GOMAXPROCS(0))
	for batch := range slices.Chunk(files, 256) {
		writers.Go(func() error {
			for _, f := range batch {
				if err := writeNew(filepath.Join(out, f.name), filler[:f.size]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err = writers.Wait()
	return time.Since(start), err
}

// streamFloor times reading an input and writing as much as an output has, side by
// side and with nothing between. No command that makes one from the other can be quicker.
func streamFloor(input, output string) (ms float64, err error) {
	answers, err := os.Stat(output)
	if err != nil {
		return 0, err
	}
	in, err := os.Open(input)
	if err != nil {
		return 0, err
	}
	defer in.Close()
	if err := os.Remove(output); err != nil {
		return 0, err
	}
	out, err := os.Create(output)
	if err != nil {
		return 0, err
	}
	defer out.Close()

	start := time.Now()
	var both errgroup.Group
	both.Go(func() error {
		_, err := io.Copy(io.Discard, in)
		return err
	})
	both.Go(func() (err error) {
		block := make([]byte, 256<<10)
		for left := answers.Size(); left > 0 && err == nil; left -= int64(len(block)) {
			_, err = out.Write(block[:min(left, int64(len(block)))])
		}
		return err
	})
	err = both.Wait()
	return time.Since(start).Seconds() * 1000, err
}

// writeNew makes the system calls that a build makes. It looks for a file's folders only
// if it cannot make the last, and opens it in the mode that package os would set anyway.
func writeNew(name string, data []byte) error {
	folder := filepath.Dir(name)
	if err := os.Mkdir(folder, 0o755); errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
