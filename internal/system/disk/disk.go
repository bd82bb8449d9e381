// Package disk writes and replaces files whole or not at all, and holds what differs between
// systems about that.
package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Resolve returns the file that a path leads to, whether or not it is there yet.
func Resolve(path string) string {
	const mostLinks = 40
	for range mostLinks {
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(folder + "."); err == nil {
			folder = resolved
		}
		path = filepath.Join(folder, name)
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = link; !filepath.IsAbs(link) {
			path = folder + string(filepath.Separator) + link
		}
	}
	return path
}

// nearestExisting returns a path, or the nearest one above it that exists, and what that is.
func nearestExisting(path string) (string, fs.FileInfo, error) {
	for ; ; path = filepath.Dir(path) {
		if info, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
			return path, info, err
		}
	}
}

// Creatable foretells why a file could not be created along with its folders, as far
// as that shows without trying.
func Creatable(path string) error {
	folder, info, err := nearestExisting(filepath.Dir(path))
	switch {
	case err != nil:
		return err
	case !info.IsDir():
		return &fs.PathError{Op: "mkdir", Path: folder, Err: syscall.ENOTDIR}
	}
	return Writable(folder)
}

// LacksLocks reports whether an error is that of a file system with no file locks.
func LacksLocks(err error) bool {
	return errors.Is(err, syscall.ENOLCK) || errors.Is(err, errors.ErrUnsupported)
}
