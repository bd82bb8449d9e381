package process

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

const (
	firstLines, lastLines = 16, 10
	headingLines          = 6 // of those between
	lineBytes             = 400
)

// sanitizerMarks are in the lines where ASan, UBSan and their kin name a finding.
var sanitizerMarks = [][]byte{[]byte("Sanitizer:"), []byte(": runtime error: ")}

// crashMarks are in the lines where other runtimes name the cause of a crash.
var crashMarks = [][]byte{[]byte("Exception in thread"), []byte("panic"), []byte("fatal error"), []byte("what():")}

// compilerMarks are in the lines of GCC and Clang that a flood of warnings must not hide.
var compilerMarks = [][]byte{[]byte(": error: "), []byte("[-Wreturn-type"), []byte("[-Wmain")}

var headingMarks = slices.Concat(sanitizerMarks, crashMarks, compilerMarks)

// overflowMarks are how Java, Python, Go, Rust and ASan say that the stack is full.
var overflowMarks = [][]byte{
	[]byte("java.lang.StackOverflowError"), []byte("RecursionError:"), []byte("fatal error: stack overflow"),
	[]byte("has overflowed its stack"), []byte("Sanitizer: stack-overflow"),
}

func hasMark(line []byte, marks [][]byte) bool {
	return slices.ContainsFunc(marks, func(mark []byte) bool { return bytes.Contains(line, mark) })
}

// Findings returns the lines of stderr in which a sanitizer names a fault.
func (r Result) Findings() (lines []string) {
	for line := range bytes.Lines(r.Errors) {
		if hasMark(line, sanitizerMarks) && !bytes.HasPrefix(line, []byte("SUMMARY:")) {
			lines = append(lines, string(bytes.TrimSpace(line)))
		}
	}
	return lines
}

// threadCrash matches how Java, Python and Rust tell of a thread that has died while the rest go on.
var threadCrash = lazy.Regexp(`(?m)^(?:Exception in thread "|Exception in thread \S.*:$|thread '.*' .*panicked at )`)

// LostAThread reports whether stderr tells of an exception that no one caught.
func (r Result) LostAThread() bool { return threadCrash().Match(r.Errors) }

// exceptionName matches the line in which Java, Python, C++, Go and Rust name what went wrong.
var exceptionName = lazy.Regexp(`(?m)(?:^|^Exception in thread ".*" )([\w.]+(?:Error|Exception)\b.*)|(std::\w+)'$|^(panic: .*)|panicked at .*\n(.*)`)

// Exception returns the first exception that stderr names, or "".
func (r Result) Exception() string {
	if found := exceptionName().FindSubmatch(r.Errors); found != nil {
		return string(bytes.Join(found[1:], nil))
	}
	return ""
}

// A digest keeps, in whole lines, the head and the tail of what is written to it,
// and the headings of faults that other output has pushed in between.
type digest struct {
	kept     []byte
	last     [lastLines][]byte // a ring, by the line's number
	line     []byte            // the one being written
	lines    int
	headings int
	skipped  int // since the last that was kept
}

func (d *digest) Write(p []byte) (int, error) {
	for part := range bytes.Lines(p) {
		text, ends := bytes.CutSuffix(part, []byte("\n"))
		if d.line = append(d.line, text[:min(len(text), lineBytes+1-len(d.line))]...); ends {
			d.endLine()
		}
	}
	return len(p), nil
}

func (d *digest) endLine() {
	if len(d.line) > lineBytes {
		d.line = append(bytes.ToValidUTF8(d.line[:lineBytes], nil), "..."...)
	}
	oldest := &d.last[d.lines%lastLines]
	switch {
	case d.lines < lastLines:
	case d.lines < lastLines+firstLines:
		d.keep(*oldest)
	case d.headings < headingLines && hasMark(*oldest, headingMarks):
		d.headings++
		d.keep(*oldest)
	default:
		d.skipped++
	}
	*oldest, d.line = d.line, (*oldest)[:0]
	d.lines++
}

func (d *digest) keep(line []byte) {
	if d.skipped > 0 {
		d.kept, d.skipped = fmt.Appendf(d.kept, "[lines left out: %d]\n", d.skipped), 0
	}
	d.kept = append(append(d.kept, bytes.TrimSuffix(line, []byte("\r"))...), '\n')
}

// text ends the digest and returns it.
func (d *digest) text() []byte {
	if len(d.line) > 0 {
		d.endLine()
	}
	for n := max(d.lines-lastLines, 0); n < d.lines; n++ {
		d.keep(d.last[n%lastLines])
	}
	return d.kept
}
