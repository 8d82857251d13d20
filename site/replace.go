package site

import (
	"bytes"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// ReplaceFile gives an existing file new contents, all at once or not at all.
// The file keeps its permissions, and a link to it stays a link.
func ReplaceFile(name string, data []byte) error {
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	return atomic.WriteFile(target, bytes.NewReader(data))
}
