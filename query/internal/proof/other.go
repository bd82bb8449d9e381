//go:build !amd64

package proof

func chosen() kernels { return plain }
