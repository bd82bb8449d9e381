//go:build !unix && !windows

package region

func mapPages(bytes int) ([]byte, error) { return make([]byte, bytes), nil }

func unmapPages([]byte) {}
