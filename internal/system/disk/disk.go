// Package disk knows where a database and its side folder really lie, how much room
// is free there, and how to replace files atomically on each system.
package disk

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"github.com/exitgrid/exitgrid/internal/system/cleanup"
)

// ScratchPrefix begins the name of a scratch file. A process that is killed just as
// it creates one leaves it behind, empty.
const ScratchPrefix = "scratch-"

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

// SideFolder returns the folder that a build of a database works in.
func SideFolder(databasePath string) string { return Resolve(databasePath) + ".building" }

// Scratch returns an empty file to write and read, in a database's side folder. It
// vanishes when it is closed or the process ends, however that happens.
func Scratch(databasePath string) (file *os.File, err error) {
	folder := SideFolder(databasePath)
	err = cleanup.Step(func() (err error) {
		if err = os.MkdirAll(folder, 0o777); err == nil {
			file, err = createVanishing(filepath.Join(folder, ScratchPrefix+rand.Text()))
		}
		return err
	})
	return file, err
}

// Free returns the bytes that a build of a database could still write, or 0 if that
// is unknown. A full disk gives 1.
func Free(databasePath string) int64 {
	if bytes, known := freeIn(nearestFolder(databasePath)); known {
		return max(bytes, 1)
	}
	return 0
}

// nearestFolder returns a database's side folder, or the nearest folder above it that
// exists. The folders that a build would create lie on that one's file system.
func nearestFolder(databasePath string) string {
	for folder := SideFolder(databasePath); ; folder = filepath.Dir(folder) {
		if _, err := os.Stat(folder); err == nil || folder == filepath.Dir(folder) {
			return folder
		}
	}
}
