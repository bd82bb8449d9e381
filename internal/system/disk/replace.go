package disk

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/exitgrid/exitgrid/internal/system/cleanup"
)

// ErrInUse is why a file cannot be replaced on Windows, while a program holds it open
// that does not allow that.
var ErrInUse = errors.New("another program has it open")

// Replace puts a finished file in another's place, with that one's owner, group and mode,
// and syncs it so that it outlives a loss of power. It must lie in or below the other's folder.
// The file that it replaces is renamed to keepAs, unless that is empty.
func Replace(ctx context.Context, finished, path, keepAs string) error {
	file, err := os.OpenFile(finished, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(inheritAccess(file, path), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := cleanup.Step(func() error { return swap(ctx, finished, path, keepAs) }); err != nil {
		return err
	}
	// Some systems cannot sync a folder, and the rename stands all the same.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close())
	}
	return nil
}

// swap makes the renames of Replace: all of them, or none.
func swap(ctx context.Context, finished, path, keepAs string) error {
	if keepAs == "" {
		return renameOver(ctx, finished, path)
	}
	if err := renameOver(ctx, path, keepAs); err != nil {
		return err
	}
	if err := renameOver(ctx, finished, path); err != nil {
		return errors.Join(err, rename(keepAs, path))
	}
	return nil
}

// UnusedPath returns a path that nothing has: the given one, or that with -2, -3 and so on.
func UnusedPath(path string) string {
	unused := path
	for n := 2; ; n++ {
		if _, err := os.Lstat(unused); err != nil {
			return unused
		}
		unused = fmt.Sprintf("%s-%d", path, n)
	}
}

// inheritAccess gives a file the owner, group and mode of any that it is to replace.
func inheritAccess(file *os.File, path string) error {
	if old, missing := os.Lstat(path); missing == nil && old.Mode().IsRegular() {
		CopyOwner(path, file.Name())
		return file.Chmod(old.Mode().Perm())
	}
	return nil
}

// renameOver is the atomic step of every replacement.
func renameOver(ctx context.Context, from, to string) error {
	return retryInUse(ctx, func() error { return rename(from, to) })
}

// retryInUse outlasts a short-lived reader, such as a virus scanner.
func retryInUse(ctx context.Context, attempt func() error) error {
	const attempts, pause = 100, 50 * time.Millisecond
	for left := attempts; ; left-- {
		if err := attempt(); left == 1 || !errors.Is(err, ErrInUse) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
