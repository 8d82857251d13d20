package build

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// unpolled changes nothing for a plain file. Without it, package os sets that mode
// and clears it again, which is half the system calls that a file takes.
const unpolled = syscall.O_NONBLOCK

func hasBytes(name string, data []byte, scratch *bytes.Buffer) bool {
	file, err := os.OpenFile(name, os.O_RDONLY|unpolled, 0)
	if err != nil {
		return false
	}
	defer file.Close()
	scratch.Reset()
	_, err = scratch.ReadFrom(file)
	return err == nil && bytes.Equal(scratch.Bytes(), data)
}

// replace makes a new file in the place of an old one. That is faster than
// truncating it, and does not reach whatever is linked to it.
func replace(name string, data []byte) error {
	if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return create(name, data)
}

// createWithFolders is create for a file whose folders may be missing.
func createWithFolders(name string, data []byte) error {
	// Most pages need one new folder, and MkdirAll would first look for it.
	folder, _ := filepath.Split(name)
	if err := os.Mkdir(folder, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
	}
	return create(name, data)
}

// create writes a file that must not exist, and leaves none if it fails.
func create(name string, data []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL|unpolled, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Close())
	if err != nil {
		_ = os.Remove(name)
	}
	return err
}
