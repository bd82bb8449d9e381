package problem

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/exitgrid/exitgrid/internal/system/cleanup"
	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// Write writes the package as a zip archive, if out is named as one, or else as a folder.
func (p *Package) Write(ctx context.Context, out string, force bool) error {
	name, isZip := problemName(out)
	if !isZip {
		return p.writeFolder(ctx, out, force)
	}
	return disk.WriteFile(ctx, filepath.Clean(out), force, func(w io.Writer) error { return p.writeZip(w, name) })
}

// problemName returns what judges call the problem in a folder or an archive.
func problemName(out string) (name string, isZip bool) {
	if whole, err := filepath.Abs(out); err == nil {
		name = filepath.Base(whole)
	}
	if extension := filepath.Ext(out); strings.EqualFold(extension, ".zip") {
		return strings.TrimSuffix(name, extension), true
	}
	return name, false
}

func (p *Package) writeZip(w io.Writer, folder string) error {
	if !p.layout.zipHasFolder {
		folder = ""
	}
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		// A fixed date, so that the same package is the same bytes.
		header := &zip.FileHeader{Name: path.Join(folder, name), Method: zip.Deflate, Modified: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(p.Files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}

// writeFolder writes the package as a folder. What another version left there would spoil
// this one, so it is removed; the user's own files are kept.
func (p *Package) writeFolder(ctx context.Context, folder string, force bool) error {
	var stale []string
	earlier := layoutIn(folder).paths()
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch _, ours := p.Files[name]; {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return disk.CannotWrite(folder, err)
		case entry.IsDir():
			cleanup.Sweep(filepath.Join(folder, name))
		case ours, strings.Contains(name, disk.DraftPrefix): // the drafts that a sweep leaves are a live run's
		case force && slices.Contains(earlier, name):
			stale = append(stale, name)
		case !force:
			return fmt.Errorf("%s holds %s, which is no part of this package, so nothing was written; use --force or another --out", folder, name)
		}
		return nil
	})
	if err == nil {
		err = disk.WriteFiles(ctx, folder, p.Files, force)
	}
	if err != nil {
		return err
	}
	for _, name := range stale {
		err = cmp.Or(err, os.Remove(filepath.Join(folder, name)))
		removeEmpty(folder, filepath.Dir(name)) // an empty group of tests is an error to a judge
	}
	return err
}

// removeEmpty removes a folder within another, and those around it, while they are empty.
func removeEmpty(outer, inner string) {
	for inner != "." && os.Remove(filepath.Join(outer, inner)) == nil {
		inner = filepath.Dir(inner)
	}
}
