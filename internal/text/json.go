package text

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
)

// betweenObjects is what may stand around JSON objects: the marks of an array, of a
// Markdown quote, and of the start and end of a file.
const betweenObjects = " \t\r\n[],>\ufeff\x00\x1a"

// beginsObject tells JSON, and what is meant to be JSON, from a title in braces.
func beginsObject(line string) bool {
	before, inside, found := strings.Cut(line, "{")
	if !found || strings.Trim(before, betweenObjects) != "" {
		return false
	}
	inside = strings.TrimSpace(inside)
	return inside == "" || inside[0] == '"' || strings.Contains(inside, "position")
}

// queueObjects queues the position of each object that begins on the line just read.
// An object may go on over further lines, as it does when it is indented.
func (s *scanner) queueObjects(text string) error {
	if s.objects == nil {
		s.objects = &objectFeed{source: &s.source}
		s.objects.decoder = json.NewDecoder(s.objects)
	}
	feed := s.objects
	for feed.rest = text; ; {
		rest, line := strings.TrimLeft(feed.rest, betweenObjects), s.lastLine
		s.arrays.follow(strings.TrimSuffix(feed.rest, rest), line)
		if rest == "" {
			s.inObjects = s.midLine
			return nil
		}
		if rest[0] != '{' {
			return faultAt(line, "expected a JSON object or the end of the line, found %s", quoteFound(strings.TrimSpace(rest)))
		}
		feed.rest, feed.line, feed.fed = rest, line, 0
		var keys struct{ Position everyValue }
		err := feed.decoder.Decode(&keys)
		if _, invalid := errors.AsType[*json.SyntaxError](err); invalid || errors.Is(err, io.ErrUnexpectedEOF) && errors.Is(s.err, io.EOF) {
			return faultAt(line, "this is not valid JSON: %v", err)
		} else if err != nil {
			return err
		}
		if len(keys.Position) != 1 {
			return faultAt(line, `a JSON object must have the key "position" once, and this has it %d times`, len(keys.Position))
		}
		var position string
		if value := keys.Position[0]; value[0] != '"' || json.Unmarshal([]byte(value), &position) != nil {
			return faultAt(line, `"position" must be a string such as "x2o/ooo/oo1", not %s`, Quote(value))
		}
		if err := s.queueField(position, line); err != nil {
			return err
		}
	}
}

// everyValue keeps each value of a key, where the decoder would keep only the last.
type everyValue []string

func (e *everyValue) UnmarshalJSON(value []byte) error {
	*e = append(*e, string(value))
	return nil
}

// An objectFeed stops each read at a closing brace, so that the decoder never holds
// text from beyond its object.
type objectFeed struct {
	decoder   *json.Decoder
	source    *source
	rest      string // of the line
	line, fed int    // where the object began, and its bytes so far
}

func (f *objectFeed) Read(p []byte) (n int, err error) {
	if f.fed > maxRun {
		return 0, faultAt(f.line, "this JSON object does not end within %d KiB", maxRun>>10)
	}
	if f.rest == "" {
		f.rest, err = f.source.next()
	}
	if brace := strings.IndexByte(f.rest, '}'); brace >= 0 {
		p = p[:min(len(p), brace+1)]
	}
	n = copy(p, f.rest)
	f.rest, f.fed = f.rest[n:], f.fed+n
	return n, err
}

// arrays follows the square brackets around cases. They mean nothing, but one that is
// still open at the end shows that cases are missing.
type arrays struct {
	depth int
	line  int // where the outermost began
}

// follow counts the brackets of some text that is in an array or begins one.
func (a *arrays) follow(text string, line int) {
	if a.depth == 0 {
		if before, _, found := strings.Cut(text, "["); !found || strings.Trim(before, betweenObjects) != "" {
			return
		}
		a.line = line
	}
	a.depth = max(a.depth+strings.Count(text, "[")-strings.Count(text, "]"), 0)
}

// checkEnd returns why the input ended, which is a fault if it just did so within an array.
func (a *arrays) checkEnd(err error) error {
	if errors.Is(err, io.EOF) && a.depth > 0 {
		return faultAt(a.line, "the [ on this line is never closed, so the input is cut off")
	}
	return err
}
