package game

import (
	"slices"
)

// maxTitleLines stops the search for cases in an input that has none.
const maxTitleLines = 1000

// skipTitle skips the lines before the first count, case or position.
func (r *Reader) skipTitle() error {
	var title string
	for lines := 0; ; lines++ {
		head, ok := r.tokens.peek(0)
		if !ok {
			if title == "" {
				return r.ended("the input is empty")
			}
			return r.ended("there is no case in the input, only text: %s", title)
		}
		line := r.tokens.queued()
		if end := slices.IndexFunc(line[1:], func(t token) bool { return t.first }); end >= 0 {
			line = line[:1+end]
		}
		if title != "" && isData(line) {
			r.noteTitle(title, lines)
		}
		if isData(line) {
			return nil
		}
		r.line = head.line
		if slices.ContainsFunc(line, isBinary) {
			return invalid("this is binary data, not text: %v", head)
		}
		if lines == maxTitleLines {
			return invalid("there is no case in the first %d lines of text", maxTitleLines)
		}
		if title == "" {
			title, r.titleLine = quoteTokens(line), head.line
		}
		r.tokens.skip(len(line))
	}
}

func (r *Reader) noteTitle(title string, lines int) {
	if lines == 1 {
		r.note(r.titleLine, "skipped the title %s", title)
	} else {
		r.note(r.titleLine, "skipped %d lines of title, from %s", lines, title)
	}
}

func quoteTokens(tokens []token) string {
	var text []byte
	for _, t := range tokens[:min(len(tokens), 40)] {
		text = append(append(text, ' '), t.text...)
	}
	return quote(string(text[1:]))
}

func isBinary(t token) bool {
	const escape = 0x1b // colours a title that was copied from a terminal
	return slices.ContainsFunc(t.text, func(ch byte) bool { return ch < ' ' && ch != escape })
}
