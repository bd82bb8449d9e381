package journal

import (
	"os"

	"golang.org/x/sys/unix"
)

// bypassCache keeps the file out of the page cache, for which a machine that must
// stream has no room. A file system that cannot do so just goes on caching.
func bypassCache(file *os.File) {
	if flags, err := unix.FcntlInt(file.Fd(), unix.F_GETFL, 0); err == nil {
		_, _ = unix.FcntlInt(file.Fd(), unix.F_SETFL, flags|unix.O_DIRECT)
	}
}
