// Package prefetch asks the processor for memory that is about to be read. Unlike a read, that
// holds up no later instruction, and any address is safe.
package prefetch

import "unsafe"

// From fetches so many cache lines, up to 64, from a value on.
func From[T any](first *T, lines uint) { Lines((*byte)(unsafe.Pointer(first)), 1<<lines-1) }
