package text

import (
	"bytes"
	"errors"
	"io"
)

// maxToken is the longest run of bytes without white space that is read, and the
// longest JSON object. It is the size of the buffer, which one read of a pipe can fill.
// A line may be of any length: a long one is taken a bufferful at a time.
const maxToken = 64 << 10

// A source buffers the input and hands it out a line at a time.
type source struct {
	in      io.Reader
	buffer  []byte
	unread  []byte // the part of buffer not yet handed out
	err     error  // what in returned last; it is not asked again
	line    int    // the line that unread begins in
	midLine bool   // part of that line has been handed out
	afterCR bool   // so a '\n' that comes next ends no second line
}

// fill reads once more, and reports whether there may be more to look at.
func (s *source) fill() bool {
	if s.err != nil {
		return false
	}
	kept := copy(s.buffer, s.unread)
	n, err := io.ReadAtLeast(s.in, s.buffer[kept:], 1)
	s.unread, s.err = s.buffer[:kept+n], err
	return n > 0
}

// next returns the rest of the line with its line end, or as much of it as fits
// in the buffer. The text is valid until the next call.
func (s *source) next() ([]byte, error) {
	for searched := 0; ; {
		if s.afterCR {
			// NULs part CR from LF in a wide encoding that was not recognised.
			s.unread = bytes.TrimLeft(s.unread, "\x00")
			s.unread, s.afterCR = bytes.TrimPrefix(s.unread, []byte("\n")), len(s.unread) == 0
		}
		for i := searched; i < len(s.unread); i++ {
			if ch := s.unread[i]; ch == '\n' || ch == '\r' {
				s.line, s.afterCR = s.line+1, ch == '\r'
				if s.afterCR && i+1 < len(s.unread) && s.unread[i+1] == '\n' {
					i, s.afterCR = i+1, false
				}
				return s.take(i+1, false), nil
			}
		}
		searched = len(s.unread)
		if len(s.unread) == len(s.buffer) {
			cut := bytes.LastIndexAny(s.unread, " \t\v\f,;\u00a0\u3000\u0085\u2028\u2029")
			if cut <= 0 {
				return nil, faultAt(s.line, "more than %d KiB without white space; is this a text file?", maxToken>>10)
			}
			return s.take(cut, true), nil
		}
		if s.fill() {
			continue
		}
		// A line cut short by a failed read is not what the user wrote.
		if len(s.unread) == 0 || !errors.Is(s.err, io.EOF) {
			return nil, s.err
		}
		return s.take(len(s.unread), false), nil
	}
}

func (s *source) take(n int, midLine bool) []byte {
	text := s.unread[:n]
	s.unread, s.midLine = s.unread[n:], midLine
	return text
}
