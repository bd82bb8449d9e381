//go:build !windows

package disk

import (
	"errors"
	"os"
)

// Open opens a file for reading, in a way that lets Replace replace it meanwhile.
func Open(path string) (*os.File, error) { return os.Open(path) }

func rename(from, to string) error { return os.Rename(from, to) }

// CreateScratch creates a file that vanishes when it is closed or the process ends, however
// that happens.
func CreateScratch(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(path); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
