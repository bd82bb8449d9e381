//go:build !linux && !darwin && !freebsd && !windows

package disk

func freeIn(string) (bytes int64, known bool) { return 0, false }
