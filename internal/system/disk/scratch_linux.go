package disk

import (
	"os"

	"golang.org/x/sys/unix"
)

// BypassCache keeps a file out of the page cache, for which a machine that must stream has
// no room. Reads and writes must then be of whole pages. A file system that cannot do so
// just goes on caching.
func BypassCache(file *os.File) {
	if flags, err := unix.FcntlInt(file.Fd(), unix.F_GETFL, 0); err == nil {
		_, _ = unix.FcntlInt(file.Fd(), unix.F_SETFL, flags|unix.O_DIRECT)
	}
}

// InMemory reports whether a file, which need not exist, is on tmpfs or ramfs and so takes memory.
func InMemory(path string) bool {
	path, _, _ = nearestExisting(Resolve(path))
	var volume unix.Statfs_t
	if unix.Statfs(path, &volume) != nil {
		return false
	}
	kind := uint32(volume.Type) // the field is signed, and on some processors has 32 bits
	return kind == unix.TMPFS_MAGIC || kind == unix.RAMFS_MAGIC
}
