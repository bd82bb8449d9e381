//go:build !unix

package cleanup

import (
	"io/fs"
	"os"
)

func account() string { return os.Getenv("USERNAME") }

// isOwn is always true: here it is the account in a claim's name that tells users apart.
func isOwn(fs.FileInfo) bool { return true }
