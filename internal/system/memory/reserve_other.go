//go:build !unix

package memory

func reserve(bytes int) ([]byte, error) { return make([]byte, bytes), nil }

func release([]byte) {}
