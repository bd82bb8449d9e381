package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// An os.Root shares the files that it opens for deletion, and renames with POSIX
// semantics. Replacing an open file takes both, and os.Open and os.Rename do neither.

// Open opens a file for reading, in a way that lets Replace replace it meanwhile.
func Open(path string) (*os.File, error) {
	target := Resolve(path)
	if file, err := os.OpenInRoot(filepath.Dir(target), filepath.Base(target)); err == nil {
		return file, nil
	}
	return os.Open(path) // its folder may be closed to us
}

func rename(from, to string) error {
	folder := filepath.Dir(to)
	below, err := filepath.Rel(folder, from)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	err = root.Rename(below, filepath.Base(to))
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED) {
		return fmt.Errorf("%w: %w", ErrInUse, err)
	}
	return err
}

// CreateScratch creates a file that vanishes when it is closed or the process ends, however
// that happens.
func CreateScratch(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
