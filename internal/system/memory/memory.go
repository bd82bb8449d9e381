// Package memory says how much memory is free, and hands out large regions of it
// that the garbage collector neither scans nor counts.
package memory

import (
	"fmt"
	"unsafe"

	"github.com/dustin/go-humanize"
)

// A Region is zeroed memory that costs nothing until it is touched, where the
// system allows. It must be released.
type Region struct {
	all, aligned []byte
}

// hugePage is the alignment that lets the system use its large pages.
const hugePage = 2 << 20

// Reserve returns a region of at least the given size.
func Reserve(bytes int64) (*Region, error) {
	all, err := reserve(int(bytes) + 2*hugePage)
	if err != nil {
		return nil, fmt.Errorf("the system refused to reserve %s: %w", humanize.IBytes(uint64(bytes)), err)
	}
	skip := int(-uintptr(unsafe.Pointer(&all[0])) % hugePage)
	r := &Region{all, all[skip:]}
	preferHugePages(r.aligned)
	return r, nil
}

// Bytes returns the region, which begins on a page.
func (r *Region) Bytes() []byte { return r.aligned }

// Release gives the memory back. Nothing taken from it may be used afterwards.
func (r *Region) Release() { release(r.all) }

// Take cuts n values off the front of some memory and keeps the rest aligned to a
// cache line. T must hold no pointers.
func Take[T any](memory *[]byte, n int) []T {
	var one T
	bytes := (n*int(unsafe.Sizeof(one)) + 63) &^ 63
	front := (*memory)[:bytes]
	*memory = (*memory)[bytes:]
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(front))), n)
}
