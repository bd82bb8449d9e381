package problem

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/internal/system/cleanup"
	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// manifest lists the files that we wrote in a folder, as sha256sum does. Any other is the user's,
// and so is one that has changed since. It is not hidden, since problemtools refuses such names.
const manifest = "exitgrid.sha256"

func manifestLine(name string, contents []byte) string {
	return fmt.Sprintf("%x  %s\n", sha256.Sum256(contents), name)
}

// writeFolder writes the package as a folder. With force it replaces or removes what an earlier
// version wrote there, which would spoil this one. It never changes a file of the user's.
func (p *Package) writeFolder(ctx context.Context, folder string, force bool) error {
	found, err := filesIn(folder)
	if err != nil {
		return disk.CannotWrite(folder, err)
	}
	earlier, _ := os.ReadFile(filepath.Join(folder, manifest)) // without one, every file is the user's
	files, stale := maps.Clone(p.Files), []string(nil)
	for _, name := range found {
		path := filepath.Join(folder, name)
		there, unreadable := os.ReadFile(path)
		wanted, isWanted := p.Files[name]
		isSame := isWanted && unreadable == nil && bytes.Equal(there, wanted)
		isOurs := bytes.Contains(earlier, []byte(manifestLine(name, there))) && !disk.IsSameFile(path, p.version.Solution)
		switch {
		case isSame && !isOurs:
			delete(files, name) // so it stays the user's
		case isWanted && !isOurs:
			return fmt.Errorf("%s is yours, or you have changed it, so nothing was written; move it away, or use another --out", path)
		case !isWanted && !force:
			return fmt.Errorf("%s holds %s, which is no part of this package, so nothing was written; use --force or another --out", folder, name)
		case !isSame && !force:
			return fmt.Errorf("%s %w", path, disk.ErrOtherContents)
		case !isWanted && isOurs:
			stale = append(stale, name)
		}
	}
	var listed []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		listed = append(listed, manifestLine(name, files[name])...)
	}
	files[manifest] = listed
	if err := disk.WriteFiles(ctx, folder, files, true); err != nil {
		return err
	}
	for _, name := range stale {
		err = cmp.Or(err, os.Remove(filepath.Join(folder, name)))
		removeEmpty(folder, filepath.Dir(name)) // an empty group of tests is an error to a judge
	}
	return err
}

// filesIn lists a folder's files, but for the manifest and the drafts of a run that is under way.
func filesIn(folder string) (names []string, _ error) {
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case entry.IsDir():
			cleanup.Sweep(filepath.Join(folder, name))
		case name != manifest && !strings.Contains(name, disk.DraftPrefix):
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// removeEmpty removes a folder within another, and those around it, while they are empty.
func removeEmpty(outer, inner string) {
	for inner != "." && os.Remove(filepath.Join(outer, inner)) == nil {
		inner = filepath.Dir(inner)
	}
}
