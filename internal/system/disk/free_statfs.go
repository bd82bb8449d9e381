//go:build linux || darwin || freebsd

package disk

import "golang.org/x/sys/unix"

func freeIn(folder string) (bytes int64, known bool) {
	var volume unix.Statfs_t
	// A file system with no fixed size says that it has no blocks at all.
	if unix.Statfs(folder, &volume) != nil || volume.Blocks == 0 {
		return 0, false
	}
	return int64(volume.Bavail) * int64(volume.Bsize), true //nolint:unconvert // the types differ between systems
}
