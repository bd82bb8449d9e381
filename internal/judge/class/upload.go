package class

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// An upload is a file or a folder that was handed in, on disk or in a zip.
type upload struct {
	path     string // with slashes
	isFolder bool
	open     func() (io.ReadCloser, error) // nil for a folder, unless that cannot be read
}

func (u upload) isOrIsInFolder() bool { return u.isFolder || strings.Contains(u.path, "/") }

// isClutter reports whether a file or folder is surely not a student's own work.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") ||
		slices.Contains([]string{"__MACOSX", "__pycache__", "node_modules", "site-packages", "CMakeFiles", "Thumbs.db", "desktop.ini"}, name)
}

// withoutToolFolders drops the folders beside a file by which a tool marks its own: a virtual
// environment of Python's, or a folder of builds.
func withoutToolFolders(uploads []upload) []upload {
	marked := map[string]bool{}
	for _, u := range uploads {
		if name := path.Base(u.path); name == "pyvenv.cfg" || name == "CACHEDIR.TAG" {
			marked[path.Dir(u.path)] = true
		}
	}
	return slices.DeleteFunc(uploads, func(u upload) bool {
		for folder := path.Dir(path.Dir(u.path)); folder != "."; folder = path.Dir(folder) {
			if marked[folder] {
				return true
			}
		}
		return false
	})
}

// A link within a student's folder could lead to another's source, and a pipe would never end.
var errNotPlain = errors.New("it is a link or a device, and not a plain file")

func failing(err error) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return nil, err }
}

// uploadsAt lists a file or a folder. The path itself is the coach's, so it may be a link.
func uploadsAt(top string) (uploads []upload, _ error) {
	name := filepath.Base(top)
	top, err := filepath.EvalSymlinks(top)
	if err != nil {
		return nil, fmt.Errorf("it cannot be read: %w", disk.WithoutPath(err))
	}
	err = filepath.WalkDir(top, func(file string, entry fs.DirEntry, unreadable error) error {
		u := upload{path: path.Join(name, filepath.ToSlash(strings.TrimPrefix(file, top))), isFolder: entry == nil || entry.IsDir()}
		switch {
		case len(uploads) > mostFiles:
			return errTooManyFiles
		case unreadable != nil:
			u.open = failing(unreadable)
		case file != top && isClutter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case file != top && isClutter(entry.Name()):
			return nil
		case entry.Type().IsRegular():
			u.open = func() (io.ReadCloser, error) { return os.Open(file) }
		case !entry.IsDir():
			u.open = failing(errNotPlain)
		}
		uploads = append(uploads, u)
		return nil
	})
	return uploads, err
}

// uploadsIn lists an archive as if it were unpacked in a folder.
func uploadsIn(archive *zip.Reader, folder string) (uploads []upload) {
	const encrypted = 1
	for _, file := range archive.File {
		within := pathWithin(file.Name)
		u := upload{path.Join(folder, within), file.Mode().IsDir(), file.Open}
		switch {
		case within == "" || slices.ContainsFunc(strings.Split(within, "/"), isClutter):
			continue
		case u.isFolder:
			u.open = nil
		case !file.Mode().IsRegular():
			u.open = failing(errNotPlain)
		case file.Flags&encrypted != 0:
			u.open = failing(errors.New("it has a password"))
		}
		uploads = append(uploads, u)
	}
	return uploads
}

// pathWithin makes a name in an archive relative, and unable to climb out. Old tools of Windows
// write backslashes.
func pathWithin(name string) string {
	return path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]
}
