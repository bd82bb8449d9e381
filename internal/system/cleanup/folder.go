package cleanup

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

// Nothing runs after SIGKILL or a crash, but the system then gives up the process's locks.
// So a temporary folder has a locked file beside it, its claim, for as long as it is in use:
//
//	exitgrid-tables-7Q2KDXW4AB-5f0c93e1/
//	exitgrid-tables-7Q2KDXW4AB-5f0c93e1.exitgrid-lock
//
// The claim is made first and removed last. If it can be locked, its folder is abandoned.

const claimSuffix = ".exitgrid-lock"

// machineMark ends the names of this machine's folders, so no claim can be to another kind of
// folder. Nor to another machine's, whose locks may not be seen on a shared disk.
var machineMark = sync.OnceValue(func() string {
	host, _ := os.Hostname() // a machine with no name has the empty one
	return fmt.Sprintf("-%08x", crc32.ChecksumIEEE([]byte(host)))
})

// TempDir is os.MkdirTemp under a Guard. It sweeps the parent first, and a later Sweep
// removes the folder if this process is killed.
func TempDir(parent, prefix string) (folder string, remove func(), err error) {
	parent = cmp.Or(parent, os.TempDir())
	Sweep(parent)
	var claim *flock.Flock
	remove, err = Guard(func() (err error) {
		if folder, claim, err = claimName(parent, prefix); err != nil {
			return err
		}
		if err = os.Mkdir(folder, 0o700); err != nil {
			dropClaim(claim)
		}
		return err
	}, func() { removeClaimed(folder, claim) })
	return folder, remove, err
}

// Sweep removes the temporary folders that killed processes left in a folder.
// What it cannot remove is left for the next sweep.
func Sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !strings.HasSuffix(entry.Name(), machineMark()+claimSuffix) {
			continue
		}
		folder := filepath.Join(parent, strings.TrimSuffix(entry.Name(), claimSuffix))
		claim := claimOf(folder, 0)
		if abandoned, _ := claim.TryLock(); abandoned {
			removeClaimed(folder, claim)
		}
	}
}

// claimOf opens for writing, without which NFS gives no exclusive lock.
func claimOf(folder string, flags int) *flock.Flock {
	return flock.New(folder+claimSuffix, flock.SetFlag(os.O_RDWR|flags))
}

// claimName returns the path of a folder that is yet to be made, and its claim.
func claimName(parent, prefix string) (folder string, claim *flock.Flock, err error) {
	const randomLetters = 10
	for {
		folder = filepath.Join(parent, prefix+rand.Text()[:randomLetters]+machineMark())
		claim = claimOf(folder, os.O_CREATE|os.O_EXCL)
		held, err := claim.TryLock()
		_, absent := os.Lstat(claim.Path())
		switch {
		case errors.Is(err, fs.ErrExist):
		case err != nil && absent != nil:
			return "", nil, err
		case err != nil:
			dropClaim(claim)
			return folder, claim, nil //nolint:nilerr // this file system has no locks, and a folder with no claim is never swept
		case held && absent == nil:
			return folder, claim, nil
		}
		// The name was taken, or a sweep came between creating the claim and locking it.
		_ = claim.Unlock()
	}
}

// removeClaimed removes a folder. If any of it stays, so does its claim, for the next sweep.
func removeClaimed(folder string, claim *flock.Flock) {
	if os.RemoveAll(folder) == nil {
		dropClaim(claim)
	}
	_ = claim.Unlock()
}

// dropClaim removes a claim while it is locked, so that no one can take it meanwhile. Windows
// removes no open file, so there it is safe, and necessary, to unlock it first.
func dropClaim(claim *flock.Flock) {
	if os.Remove(claim.Path()) != nil {
		_ = claim.Unlock()
		_ = os.Remove(claim.Path())
	}
}
