//go:build !linux

package region

func preferHugePages([]byte) {}
