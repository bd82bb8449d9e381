package text

import (
	"errors"
	"strconv"
	"strings"
)

// A word is a run of plain text between spaces. The zero word stands for none.
type word struct {
	text  string
	line  int
	first bool // on its line
	field bool // the position of a JSON object or of a row under a header, whatever it holds
}

// number returns the word's value if it is an unsigned integer. One too large to
// matter comes back as math.MaxInt.
func (w word) number() (int, bool) {
	n, err := strconv.ParseUint(strings.TrimPrefix(w.text, "+"), 10, strconv.IntSize-1)
	return int(n), !w.field && (err == nil || errors.Is(err, strconv.ErrRange))
}

func (w word) isNumber() bool {
	_, ok := w.number()
	return ok
}

// isFigure reports whether the word is a number as a spreadsheet may write it.
func (w word) isFigure() bool {
	_, err := strconv.ParseFloat(strings.Trim(w.text, "-−–()"), 64)
	return err == nil
}

func (w word) isNotation() bool { return w.field || strings.IndexByte(w.text, '/') >= 0 }
func (w word) String() string   { return quoteFound(w.text) }

func join(words []word, between string) string {
	text := make([]byte, 0, 64)
	for _, w := range words {
		text = append(append(text, between...), w.text...)
	}
	return strings.TrimPrefix(string(text), between)
}
