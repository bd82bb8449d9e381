//go:build unix

package disk

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// CopyOwner gives files the owner and group of a model, if there is one. Only root
// may give a file away, so for others this is at most the group.
func CopyOwner(model string, paths ...string) {
	info, err := os.Stat(model)
	if err != nil {
		return
	}
	owner, _ := info.Sys().(*syscall.Stat_t)
	for _, path := range paths {
		if os.Lchown(path, int(owner.Uid), int(owner.Gid)) != nil {
			_ = os.Lchown(path, -1, int(owner.Gid))
		}
	}
}

// Writable returns why a file or folder may not be written to, or nil.
func Writable(path string) error {
	if err := unix.Access(path, unix.W_OK); err != nil {
		return &fs.PathError{Op: "write to", Path: path, Err: err}
	}
	return nil
}
