package main

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// inTheWay returns the first of some files that is there with other contents, or "".
func inTheWay(files map[string][]byte) string {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		if there, err := os.ReadFile(path); err != nil || !bytes.Equal(there, files[path]) {
			return path
		}
	}
	return ""
}

func writeFiles(files map[string][]byte) error {
	for path, contents := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, contents, 0o666); err != nil {
			return err
		}
	}
	return nil
}
