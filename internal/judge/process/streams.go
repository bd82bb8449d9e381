package process

import (
	"cmp"
	"io"
	"os"
	"time"

	"github.com/exitgrid/exitgrid/internal/system/disk"
)

// Streams are a program's stdin, stdout and stderr. The first is a file, since a
// solution may map it or ask its size.
type streams struct {
	input          *os.File
	output, errors *pipe
}

func openStreams(folder string, input []byte, output, errors io.Writer) (s streams, err error) {
	if s.input, err = inputFile(folder, input); err != nil {
		return s, err
	}
	if s.output, err = newPipe(output); err == nil {
		s.errors, err = newPipe(errors)
	}
	if err != nil {
		s.handOver()
		s.close()
	}
	return s, err
}

// inputFile is made in the program's own folder, if it has one, so that a confined program may
// open it again as /dev/stdin.
func inputFile(folder string, input []byte) (*os.File, error) {
	file, err := os.CreateTemp(folder, "exitgrid-*.in")
	if err != nil {
		return nil, err
	}
	// It is removed while it is open, so nothing is left however exitgrid ends.
	defer os.Remove(file.Name())
	_, err = file.Write(input)
	if err = cmp.Or(err, file.Close()); err != nil {
		return nil, err
	}
	return disk.Open(file.Name())
}

func (s streams) pipes(yield func(*pipe) bool) {
	for _, p := range []*pipe{s.output, s.errors} {
		if p != nil && !yield(p) {
			return
		}
	}
}

// handOver closes our copies of the program's ends, so that the pipes end when it does.
func (s streams) handOver() {
	for p := range s.pipes {
		p.writer.Close()
	}
}

// drain waits until the pipes end, or for so long.
func (s streams) drain(patience time.Duration) {
	deadline := time.After(patience)
	for p := range s.pipes {
		select {
		case <-p.ended:
		case <-deadline:
			return
		}
	}
}

// close takes what is left in the pipes. Only a child that could not be ended keeps
// one open, so the wait is long: on a busy machine a short one could lose output.
func (s streams) close() {
	s.drain(10 * lingering)
	for p := range s.pipes {
		p.reader.Close()
		<-p.ended
	}
	s.input.Close()
	os.Remove(s.input.Name())
}

// A pipe copies what a program writes to a writer that cannot fail.
type pipe struct {
	reader, writer *os.File
	ended          chan struct{}
}

func newPipe(to io.Writer) (*pipe, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &pipe{reader, writer, make(chan struct{})}
	go func() {
		_, _ = io.Copy(to, reader) // it fails only when close gives up on it
		close(p.ended)
	}()
	return p, nil
}

// A head keeps the first bytes written to it, and says when there were more.
type head struct {
	bytes      []byte
	limit      int
	overflowed bool
	full       chan struct{}
}

func (h *head) Write(p []byte) (int, error) {
	room := h.limit - len(h.bytes)
	if h.bytes = append(h.bytes, p[:min(len(p), room)]...); len(p) > room && !h.overflowed {
		h.overflowed = true
		close(h.full)
	}
	return len(p), nil
}
