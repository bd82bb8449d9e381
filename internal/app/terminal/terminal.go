// Package terminal writes notes, status lines and progress bars, in the way that suits
// a terminal or a log file.
package terminal

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/exitgrid/exitgrid/internal/app/report"
)

// A File is an *os.File, or what stands for one.
type File interface{ Fd() uintptr }

// Is reports whether a file is a terminal.
func Is(f File) bool { return term.IsTerminal(int(f.Fd())) }

func isCapable(f File) bool { return Is(f) && os.Getenv("TERM") != "dumb" }

// width returns the columns of a terminal, or of a page.
func width(f File) int {
	if columns, _, err := term.GetSize(int(f.Fd())); err == nil && columns > 0 {
		return columns
	}
	return 80
}

// Style returns how to draw boards on a file.
func Style(f File) report.Style {
	return report.Style{Colour: os.Getenv("NO_COLOR") == "" && isCapable(f) && enableColour(f.Fd()), Width: width(f)}
}

// A Log is where a command speaks beside its output. On a terminal its last line is a
// status, which is written over. It is safe for many goroutines.
type Log struct {
	out     io.Writer
	columns func() int // nil if out is no terminal

	mutex sync.Mutex
	drawn int // the width of the status on the terminal
}

// NewLog returns a log that writes to out.
func NewLog(out io.Writer) *Log {
	l := &Log{out: out}
	if f, ok := out.(File); ok && isCapable(f) {
		l.columns = func() int { return width(f) }
	}
	return l
}

// IsTerminal reports whether a status is written over, and so leaves nothing behind.
func (l *Log) IsTerminal() bool { return l.columns != nil }

// Print writes a line of text.
func (l *Log) Print(text string) {
	l.WithoutStatus(func() { fmt.Fprintln(l.out, report.Printable(text)) })
}

// Note writes a line in the program's name.
func (l *Log) Note(message string) { l.Print("exitgrid: " + message) }

// ClearStatus takes the status off the terminal.
func (l *Log) ClearStatus() { l.WithoutStatus(func() {}) }

// WithoutStatus keeps the status off the terminal while something else is written.
func (l *Log) WithoutStatus(write func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.drawn > 0 {
		fmt.Fprintf(l.out, "\r%*s\r", l.drawn, "")
		l.drawn = 0
	}
	write()
}

// How often a status is written on a terminal, and elsewhere.
const (
	frameEvery = 80 * time.Millisecond
	lineEvery  = 2 * time.Second
)

// A Status shows how one piece of work stands: as a line that is written over on a
// terminal, and elsewhere as a plain line now and then.
type Status struct {
	Log   *Log
	shown time.Time
}

// Show writes what describe returns, unless the last line is still recent.
func (s *Status) Show(describe func() string) {
	l := s.Log
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if since := time.Since(s.shown); since < frameEvery || since < lineEvery && !l.IsTerminal() {
		return
	}
	s.shown = time.Now()
	if !l.IsTerminal() {
		fmt.Fprintln(l.out, describe())
		return
	}
	// A line that wraps could not be written over, so it is cut from its start.
	line, room := []rune(oneColumnEach(describe())), l.columns()-1
	line = line[max(len(line)-room, 0):]
	fmt.Fprintf(l.out, "\r%-*s", min(l.drawn, room), string(line))
	l.drawn = len(line)
}
