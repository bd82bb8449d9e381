package text

import "cmp"

// maxTitleLines stops the search for cases in an input that has none, and may never
// end. A whole problem statement, pasted above its sample, is far shorter.
const maxTitleLines = 1000

// A title is the text before the first count, case, position or header.
type title struct {
	first, last word // of its lines
	lines       int
}

func (r *Reader) readTitle() (t title, _ error) {
	for {
		line, words := r.peekLine()
		switch {
		case r.table != nil: // Below a header is no title, and there may be no row.
			return t, nil
		case words == 0 && t.lines == 0:
			return t, r.ended("the input is empty")
		case words == 0:
			return t, r.ended("there is no case in the input, only text: %v", t.first)
		case line.field || ResemblesCase(line.text):
			return t, nil
		case t.lines == maxTitleLines:
			return t, faultAt(line.line, "there is no case in the first %d lines of text", maxTitleLines)
		}
		t = title{cmp.Or(t.first, line), line, t.lines + 1}
		r.skip(words)
		r.arrays = arrays{} // The brackets of a title need not match.
	}
}

func (r *Reader) noteTitle(t title) {
	if t.lines == 1 {
		r.note(t.first.line, "skipped the title %s", Quote(t.first.text))
	} else if t.lines > 1 {
		r.note(t.first.line, "skipped %d lines of title, from %s", t.lines, Quote(t.first.text))
	}
}
