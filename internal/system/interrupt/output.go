package interrupt

import (
	"errors"
	"os"
	"syscall"
)

// An Output is stdout or stderr. Once its reader has gone, as head does, a write ends the
// process by SIGPIPE, after cleaning up. On Windows the write only fails.
type Output struct{ File *os.File }

func (o Output) Write(p []byte) (int, error) {
	n, err := o.File.Write(p)
	if errors.Is(err, syscall.EPIPE) {
		// The runtime dies of SIGPIPE only if it comes from a write.
		die(syscall.SIGPIPE, func() { _, _ = o.File.Write(p[n:]) })
	}
	return n, err
}

// Fd returns the file's descriptor, by which a terminal is told.
func (o Output) Fd() uintptr { return o.File.Fd() }
