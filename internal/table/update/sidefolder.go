//go:build !wasm

package update

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/exitgrid/exitgrid/internal/system/cleanup"
	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/table/file"
)

// A sideFolder is the folder beside a database that an update works in:
//
//	lock     held by the one update that may write
//	N.part   small databases of the tables finished so far
//	writing  a part being written
//	next     the whole database being written
//
// The builder's scratch files lie there too, without names.
type sideFolder struct {
	path string
	lock *flock.Flock
	// release calls unlock, once. It is nil unless the lock was taken.
	release func()
}

const (
	partSuffix = ".part"
	lockName   = "lock"
	partName   = "writing"
	nextName   = "next"
	// A process that is killed just as it creates a scratch file leaves it behind, empty.
	scratchPrefix = "scratch-"
)

func (s *sideFolder) file(name string) string { return filepath.Join(s.path, name) }

// acquire takes the lock. If another holds it, wait says for how long to try.
func (s *sideFolder) acquire(ctx context.Context, wait func() time.Duration) (err error) {
	var deadline time.Time
	for {
		if s.release, err = cleanup.Guard(s.tryLock, s.unlock); !errors.Is(err, file.ErrBusy) {
			return err
		}
		if deadline.IsZero() && wait != nil {
			deadline = time.Now().Add(wait())
		}
		if !time.Now().Before(deadline) {
			return file.ErrBusy
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// tryLock returns file.ErrBusy if another holds the lock. It goes round again when it
// finds that the last holder has just removed the lock's file or the folder.
func (s *sideFolder) tryLock() (err error) {
	var held bool
	for range 100 {
		if err = os.MkdirAll(s.path, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		_, absent := os.Lstat(s.file(lockName))
		// NFS gives an exclusive lock only on a file that is open for writing.
		lock := flock.New(s.file(lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		if held, err = lock.TryLock(); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if disk.LacksLocks(err) && absent != nil {
			_ = os.Remove(lock.Path()) // no update can ever come to tidy up here
			_ = os.Remove(s.path)
		}
		if !held {
			return cmp.Or(err, file.ErrBusy)
		}
		locked, _ := lock.Stat()
		if named, err := os.Stat(lock.Path()); err == nil && os.SameFile(locked, named) {
			s.lock = lock
			return nil
		}
		if err = lock.Unlock(); err != nil {
			return err
		}
	}
	return cmp.Or(err, file.ErrBusy)
}

// unlock gives up the lock, and removes the folder unless parts wait in it.
// Whatever cannot be removed is found and dealt with by the next update.
func (s *sideFolder) unlock() {
	entries, _ := os.ReadDir(s.path)
	for _, entry := range entries {
		if name := entry.Name(); name == partName || name == nextName || strings.HasPrefix(name, scratchPrefix) {
			_ = os.Remove(s.file(name))
		}
	}
	// Windows cannot remove an open file, so there it is safe to do so unlocked.
	if runtime.GOOS == "windows" {
		_ = s.lock.Unlock()
	}
	_ = os.Remove(s.file(lockName))
	_ = os.Remove(s.path)
	_ = s.lock.Unlock()
}

// parts returns the paths of the parts, and one for a new part.
func (s *sideFolder) parts() (paths []string, next string) {
	entries, _ := os.ReadDir(s.path) // without the folder there are none
	last := 0
	for _, entry := range entries {
		stem, isPart := strings.CutSuffix(entry.Name(), partSuffix)
		if n, err := strconv.Atoi(stem); isPart && err == nil {
			paths, last = append(paths, s.file(entry.Name())), max(last, n)
		}
	}
	return paths, s.file(strconv.Itoa(last+1) + partSuffix)
}
