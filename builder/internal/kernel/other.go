//go:build !amd64

package kernel

func accelerated(string) (Kernel, bool) { return Kernel{}, false }
