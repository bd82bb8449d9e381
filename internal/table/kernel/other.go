//go:build !amd64

package kernel

import "github.com/exitgrid/exitgrid/internal/table/index"

func accelerated() []Kernel { return nil }

// Fetch does nothing on this processor.
func Fetch(*byte, index.Set) {}
