//go:build !amd64

package slabs

func chosen() kernels { return plain }
