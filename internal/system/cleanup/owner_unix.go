//go:build unix

package cleanup

import (
	"io/fs"
	"os"
	"strconv"
	"syscall"
)

func account() string { return strconv.Itoa(os.Geteuid()) }

// isOwn reports whether a file is this user's. In a shared folder, anyone can name one as a claim.
func isOwn(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}
