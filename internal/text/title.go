package text

import (
	"slices"
)

// maxTitleLines stops the search for cases in an input that has none, and may never
// end. A whole problem statement, pasted above its sample, is far shorter.
const maxTitleLines = 1000

// skipTitle skips the lines before the first count, case, position or header.
func (r *Reader) skipTitle() error {
	var title string
	var titleLine, lines int
	for ; ; lines++ {
		head, ok := r.tokens.peek(0)
		if r.tokens.header != nil {
			break // below a table's header is no title, and there may be no row
		}
		if !ok && lines == 0 {
			return r.ended("the input is empty")
		}
		if !ok {
			return r.ended("there is no case in the input, only text: %s", title)
		}
		line := r.tokens.queued()
		if end := slices.IndexFunc(line[1:], func(t token) bool { return t.first }); end >= 0 {
			line = line[:1+end]
		}
		if isData(line) {
			break
		}
		if slices.ContainsFunc(line, isBinary) {
			return faultAt(head.line, "this is binary data, not text: %v", head)
		}
		if lines == maxTitleLines {
			return faultAt(head.line, "there is no case in the first %d lines of text", maxTitleLines)
		}
		if lines == 0 {
			title, titleLine = quoteTokens(line), head.line
		}
		r.tokens.skip(len(line))
		r.tokens.arrays = arrays{} // The brackets of a title need not match.
	}
	if lines == 1 {
		r.note(titleLine, "skipped the title %s", title)
	} else if lines > 1 {
		r.note(titleLine, "skipped %d lines of title, from %s", lines, title)
	}
	return nil
}

func isBinary(t token) bool {
	const escape = 0x1b // colours a title that was copied from a terminal
	return slices.ContainsFunc(t.text, func(ch byte) bool { return ch < ' ' && ch != escape })
}
