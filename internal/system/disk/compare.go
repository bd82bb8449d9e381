package disk

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
)

// compare returns ErrOtherContents, at the first difference, unless a file holds what write writes.
func compare(path string, write func(io.Writer) error) error {
	differs := fmt.Errorf("%s %w", path, ErrOtherContents)
	// Opening a named pipe would wait for ever.
	there, err := os.Stat(path)
	if err != nil || !there.Mode().IsRegular() {
		return differs
	}
	file, err := os.Open(path)
	if err != nil {
		return differs
	}
	defer file.Close()
	c := comparer{old: file, unread: there.Size(), differs: differs}
	if err := write(&c); err != nil || c.unread == 0 {
		return err
	}
	return differs
}

// A comparer is a writer that takes only the bytes of an old file, in order.
type comparer struct {
	old     io.Reader
	unread  int64
	differs error
	buffer  []byte
}

func (c *comparer) Write(p []byte) (int, error) {
	c.buffer = slices.Grow(c.buffer[:0], len(p))[:len(p)]
	if _, err := io.ReadFull(c.old, c.buffer); err != nil || !bytes.Equal(c.buffer, p) {
		return 0, c.differs
	}
	c.unread -= int64(len(p))
	return len(p), nil
}
