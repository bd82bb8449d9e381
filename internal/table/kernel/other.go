//go:build !amd64

package kernel

func accelerated() []Kernel { return nil }
