package problem

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// WriteFolder writes the package as a folder. What another version left there would spoil
// this one, so it is removed; the user's own files are kept.
func (p *Package) WriteFolder(ctx context.Context, folder string, force bool) error {
	var stale []string
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch _, ours := p.Files[name]; {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return disk.CannotWrite(folder, err)
		case ours, entry.IsDir():
		case strings.HasPrefix(entry.Name(), disk.DraftPrefix), force && IsPart(name):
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
