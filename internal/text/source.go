package text

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxRun is the longest run of bytes without white space that is read, and the longest
// JSON object. A line may be of any length: a long one is taken a bufferful at a time.
const maxRun = 64 << 10

// A source turns the input into UTF-8 and hands it out a line at a time.
type source struct {
	raw      *bufio.Reader // what it has buffered can be read without waiting
	text     io.Reader
	buffer   []byte // its capacity lets the fast path look past its end
	unread   []byte // the part of buffer not yet handed out
	err      error  // what text returned last; it is not asked again
	line     int    // the line that unread begins in
	lastLine int    // the line of what was handed out last
	midLine  bool   // that line goes on in unread
	afterCR  bool   // so a '\n' that comes next ends no second line
}

func newSource(in io.Reader) source {
	raw := bufio.NewReaderSize(in, maxRun)
	text := transform.NewReader(raw, unicode.BOMOverride(transform.Nop))
	return source{raw: raw, text: text, buffer: make([]byte, maxRun+1, maxRun+1+cleanWindow), line: 1}
}

// fill reads once more, and reports whether there is more to look at.
func (s *source) fill() bool {
	if s.err != nil {
		return false
	}
	kept := copy(s.buffer, s.unread)
	n, err := io.ReadAtLeast(s.text, s.buffer[kept:], 1)
	s.unread, s.err = s.buffer[:kept+n], err
	return n > 0
}

// next returns the rest of the line with its LF or CR, or as much of it as fits in the buffer.
func (s *source) next() (string, error) {
	for searched := 0; ; {
		s.skipLF()
		for i := searched; i < len(s.unread); i++ {
			if ch := s.unread[i]; ch == '\n' || ch == '\r' {
				text := s.take(i+1, false)
				s.line, s.afterCR = s.line+1, ch == '\r'
				s.skipLF() // The fast path begins only on a whole line.
				return text, nil
			}
		}
		if searched = len(s.unread); searched == len(s.buffer) {
			cut := bytes.LastIndexAny(s.unread, " \t,;\u00a0\u3000")
			if cut <= 0 {
				return "", faultAt(s.line, "more than %d KiB without white space; is this a text file?", maxRun>>10)
			}
			return s.take(cut, true), nil
		}
		if s.fill() {
			continue
		}
		// A line cut short by a failed read is not what the user wrote.
		if len(s.unread) == 0 || !errors.Is(s.err, io.EOF) {
			return "", s.err
		}
		return s.take(len(s.unread), false), nil
	}
}

func (s *source) take(n int, midLine bool) string {
	text := string(s.unread[:n])
	s.unread, s.lastLine, s.midLine = s.unread[n:], s.line, midLine
	return text
}

// skipLF completes a CRLF, if its second byte has come. It never waits for one.
func (s *source) skipLF() {
	if s.afterCR && len(s.unread) > 0 {
		s.unread, s.afterCR = bytes.TrimPrefix(s.unread, []byte("\n")), false
	}
}
