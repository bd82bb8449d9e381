package text

// maxTitleLines stops the search for cases in an input that has none, and may never
// end. A whole problem statement, pasted above its sample, is far shorter.
const maxTitleLines = 1000

// readTitle returns the lines before the first count, case, position or header.
func (r *Reader) readTitle() (title []word, _ error) {
	for {
		line, words := r.peekLine()
		switch {
		case r.table != nil: // Below a header is no title, and there may be no row.
			return title, nil
		case words == 0 && title == nil:
			return nil, r.ended("the input is empty")
		case words == 0:
			return nil, r.ended("there is no case in the input, only text: %v", title[0])
		case line.field || ResemblesCase(line.text):
			return title, nil
		case len(title) == maxTitleLines:
			return nil, faultAt(line.line, "there is no case in the first %d lines of text", maxTitleLines)
		}
		title = append(title, line)
		r.skip(words)
		r.arrays = arrays{} // The brackets of a title need not match.
	}
}

func (r *Reader) noteTitle(title []word) {
	if len(title) == 1 {
		r.note(title[0].line, "skipped the title %s", Quote(title[0].text))
	} else if len(title) > 1 {
		r.note(title[0].line, "skipped %d lines of title, from %s", len(title), Quote(title[0].text))
	}
}
