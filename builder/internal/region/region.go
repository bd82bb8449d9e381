// Package region hands out large stretches of memory that the garbage collector neither
// scans nor counts.
package region

import (
	"fmt"
	"unsafe"

	"github.com/dustin/go-humanize"
)

// hugePage is the alignment that lets the system use its large pages.
const hugePage = 2 << 20

// Reserve returns so many bytes of zeroed memory, which begin on a page and, where the
// system allows, cost nothing until they are touched. They must not be used after release.
func Reserve(bytes int64) (region []byte, release func(), err error) {
	all, err := mapPages(int(bytes) + 2*hugePage)
	if err != nil {
		return nil, nil, fmt.Errorf("the system refused to reserve %s: %w", humanize.IBytes(uint64(bytes)), err)
	}
	aligned := all[-uintptr(unsafe.Pointer(&all[0]))%hugePage:]
	preferHugePages(aligned)
	return aligned[:bytes], func() { unmapPages(all) }, nil
}

// BytesOf returns the memory of some values, which must hold no pointers.
func BytesOf[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}

// Take cuts n values off the front of some memory and keeps the rest aligned to a
// cache line. T must hold no pointers.
func Take[T any](memory *[]byte, n int) []T {
	var one T
	bytes := (n*int(unsafe.Sizeof(one)) + 63) &^ 63
	front := (*memory)[:bytes]
	*memory = (*memory)[bytes:]
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(front))), n)
}
