//go:build !linux

package builder

import "os"

func bypassCache(*os.File) {}
