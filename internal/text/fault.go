package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Fault is something wrong with the text, as opposed to a failure to read it.
type Fault struct {
	Line  int // from 1; 0 for text that came from no Reader
	Cause string
}

func (f *Fault) Error() string { return f.Cause }

func faultAt(line int, format string, args ...any) error {
	return &Fault{line, fmt.Sprintf(format, args...)}
}

// mostQuoted is how many characters of the input a message shows: half a terminal's line.
const mostQuoted = 40

// Quote makes the start of some input safe to show in a message.
func Quote(text string) string {
	if utf8.RuneCountInString(text) > mostQuoted {
		return fmt.Sprintf("%.*q...", mostQuoted, text)
	}
	return strconv.Quote(text)
}

// quoteFound is Quote for text that is at fault, perhaps only by its encoding.
func quoteFound(text string) string {
	if strings.ContainsRune(text, utf8.RuneError) {
		return Quote(text) + " (not UTF-8; save the file as UTF-8)"
	}
	return Quote(text)
}
