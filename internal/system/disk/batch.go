package disk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/exitgrid/exitgrid/internal/system/cleanup"
)

// A Batch writes files as drafts, and renames them only when all are whole. So a failure
// leaves nothing behind, and no file is held in memory. Unlike Replace it does not sync,
// since its files may be thousands and can be made again.
type Batch struct {
	force  bool // replace files that have other contents
	drafts []draft
	// draftFolders has a key for each folder that the batch has met. Its value is the hidden
	// folder within, once a draft has needed one: a rename cannot cross file systems.
	draftFolders map[string]string
	releases     []func() // of the folders that the batch made, the oldest first
}

type draft struct {
	hidden *os.File
	path   string
}

func (d draft) Write(p []byte) (int, error) {
	n, err := d.hidden.Write(p)
	return n, CannotWrite(d.path, err)
}

// DraftPrefix begins the names of a folder of drafts and of its lock.
const DraftPrefix = ".exitgrid-draft-"

// The reasons why a Batch refuses a path that is taken.
var (
	ErrOtherContents = errors.New("is there with other contents, so nothing was written; use --force or another --out")
	ErrFolder        = errors.New("is a folder, so nothing was written; use another --out")
)

// WriteBatch writes the files that fill adds, or if it fails, none of them.
func WriteBatch(ctx context.Context, force bool, fill func(*Batch) error) error {
	b := &Batch{force: force, draftFolders: map[string]string{}}
	defer func() {
		for _, release := range slices.Backward(b.releases) {
			release()
		}
	}()
	if err := fill(b); err != nil {
		return err
	}
	// As one step, so that no signal leaves some files new and others old.
	return cleanup.Step(func() error {
		for _, file := range b.drafts {
			if err := renameOver(ctx, file.hidden.Name(), file.path); err != nil {
				return CannotWrite(file.path, err)
			}
		}
		return nil
	})
}

// WriteFile is WriteBatch for one file that the user has named. It never puts a file in the
// place of a link, a device or a pipe.
func WriteFile(ctx context.Context, path string, force bool, write func(io.Writer) error) error {
	if there, err := os.Lstat(path); err == nil && !there.IsDir() && !there.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file, so nothing was written; use another --out", path)
	}
	if _, name := filepath.Split(path); name == "" {
		return fmt.Errorf("%s %w", path, ErrFolder)
	}
	return WriteBatch(ctx, force, func(b *Batch) error { return b.Add(path, write) })
}

// IsSameFile reports whether two paths lead to one file.
func IsSameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// WriteFiles is WriteBatch for files in memory, named by their paths within a folder.
func WriteFiles(ctx context.Context, folder string, files map[string][]byte, force bool) error {
	return WriteBatch(ctx, force, func(b *Batch) error {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			err := b.Add(filepath.Join(folder, name), func(w io.Writer) error {
				_, err := w.Write(files[name])
				return err
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Add writes the draft of one file. Without force, a file that is there is only compared.
func (b *Batch) Add(path string, write func(io.Writer) error) error {
	folder := filepath.Dir(path)
	if _, met := b.draftFolders[folder]; !met {
		cleanup.Sweep(folder) // even a batch that only compares clears up after a killed one
		b.draftFolders[folder] = ""
	}
	switch there, err := os.Lstat(path); {
	case err == nil && there.IsDir():
		return fmt.Errorf("%s %w", path, ErrFolder)
	case err == nil && !b.force:
		return compare(path, write)
	}
	if err := b.makeDraftFolder(folder); err != nil {
		return CannotWrite(path, err)
	}
	file := draft{path: path}
	// Windows cannot remove a draft until it is closed.
	closeDraft, err := cleanup.Guard(func() (err error) {
		file.hidden, err = os.Create(filepath.Join(b.draftFolders[folder], strconv.Itoa(len(b.drafts))))
		return err
	}, func() { _ = file.hidden.Close() })
	if err != nil {
		return CannotWrite(path, err)
	}
	defer closeDraft()
	b.drafts = append(b.drafts, file)
	_ = inheritAccess(file.hidden, path) // secret data stays private, where the file system has modes
	if err := write(file); err != nil {
		return err
	}
	return CannotWrite(path, file.hidden.Close())
}

func (b *Batch) makeDraftFolder(folder string) error {
	if b.draftFolders[folder] != "" {
		return nil
	}
	if err := b.makeFolder(folder); err != nil {
		return err
	}
	hidden, remove, err := cleanup.TempDir(folder, DraftPrefix)
	if err == nil {
		b.draftFolders[folder], b.releases = hidden, append(b.releases, remove)
	}
	return err
}

// makeFolder makes a folder and those above it. Any that is empty when the batch ends is removed.
func (b *Batch) makeFolder(folder string) error {
	parent := filepath.Dir(folder)
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) || parent == folder {
		return err
	}
	if err := b.makeFolder(parent); err != nil {
		return err
	}
	removeIfEmpty, err := cleanup.Guard(func() error { return os.MkdirAll(folder, 0o777) }, func() { _ = os.Remove(folder) })
	if err == nil {
		b.releases = append(b.releases, removeIfEmpty)
	}
	return err
}

// CannotWrite names the file that the user knows, in place of its draft. It keeps nil as nil.
func CannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, WithoutPath(err))
}

// WithoutPath returns the cause of an error whose path is told already, or is not the reader's to see.
func WithoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}
