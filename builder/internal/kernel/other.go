//go:build !amd64

package kernel

import "github.com/exitgrid/exitgrid/internal/table/index"

func accelerated(string) (Kernel, bool) { return Kernel{}, false }

// PrefetchLines does nothing on this processor.
func PrefetchLines(*byte, index.Set) {}
