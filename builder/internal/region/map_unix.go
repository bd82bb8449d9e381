//go:build unix

package region

import "golang.org/x/sys/unix"

func mapPages(bytes int) ([]byte, error) {
	return unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
}

func unmapPages(region []byte) {
	_ = unix.Munmap(region) // fails only for what Mmap did not return
}
