//go:build !unix

package disk

import (
	"io/fs"
	"os"
)

// CopyOwner does nothing: here a new file takes its rights from its folder.
func CopyOwner(string, ...string) {}

// Writable returns why a file or folder may not be written to, or nil. It sees only
// a file's read-only mark.
func Writable(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() && info.Mode().Perm()&0o200 == 0 {
		return &fs.PathError{Op: "write to", Path: path, Err: fs.ErrPermission}
	}
	return err
}
