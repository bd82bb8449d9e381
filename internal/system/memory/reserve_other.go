//go:build !unix && !windows

package memory

func mapPages(bytes int) ([]byte, error) { return make([]byte, bytes), nil }

func unmapPages([]byte) {}
