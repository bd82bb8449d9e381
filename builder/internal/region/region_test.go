//go:build linux || darwin || windows

package region

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

func TestARegionIsZeroedAlignedAndNotOnTheHeap(t *testing.T) {
	const size = 32 << 20
	region, release, err := Reserve(size)
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	if len(region) != size || slices.Max(region) != 0 || uintptr(unsafe.Pointer(&region[0]))%hugePage != 0 {
		t.Errorf("it has %d bytes at %p, the largest %d", len(region), region, slices.Max(region))
	}
	region[0], region[size-1] = 1, 1
	var heap runtime.MemStats
	if runtime.ReadMemStats(&heap); heap.HeapAlloc >= size {
		t.Errorf("the heap has %d bytes", heap.HeapAlloc)
	}
}

func TestTooMuchIsRefusedWithoutACrash(t *testing.T) {
	if _, _, err := Reserve(1 << 60); err == nil || !strings.Contains(err.Error(), "refused to reserve 1.0 EiB") {
		t.Errorf("got %v", err)
	}
}
