//go:build !linux

package journal

import "os"

func bypassCache(*os.File) {}
