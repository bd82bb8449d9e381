package text

import (
	"slices"
	"strings"
)

// A scanner splits the input into words, without the Markdown, the JSON or the table
// around them.
type scanner struct {
	source
	queue  []word   // read, and not yet used
	room   [96]word // spares the queue of a case an allocation
	failed error    // why there are no more words; io.EOF at the end

	table     *table // the last one begun
	objects   *objectFeed
	inObjects bool // in a line of JSON that is longer than the buffer
	arrays    arrays
}

// peek returns the word i places ahead, reading on as far as it must.
func (s *scanner) peek(i int) word {
	for len(s.queue) <= i {
		if !s.readLine() {
			return word{}
		}
	}
	return s.queue[i]
}

// peekInLine is peek for a word on the line of the one before it. It never waits for
// another line to be typed.
func (s *scanner) peekInLine(i int) word {
	if len(s.queue) <= i && !s.midLine || s.peek(i).first {
		return word{}
	}
	return s.peek(i)
}

// peekLine returns the words from the next to the end of its line as one, and how many they are.
func (s *scanner) peekLine() (line word, words int) {
	line = s.peek(0)
	for words < len(s.queue) && (words == 0 || !s.queue[words].first) {
		words++
	}
	line.text = join(s.queue[:words], " ")
	return line, words
}

func (s *scanner) skip(n int) { s.queue = s.queue[n:] }

// readLine queues the words of one more line, and reports whether there was one.
func (s *scanner) readLine() bool {
	if s.failed != nil {
		return false
	}
	first := !s.midLine
	text, err := s.next()
	if err != nil {
		s.failed = s.arrays.checkEnd(err)
		return false
	}
	if len(s.queue) == 0 {
		s.queue = s.room[:0]
	}
	s.failed = s.queueLine(text, first)
	return true
}

func (s *scanner) queueLine(text string, first bool) error {
	switch trimmed := strings.TrimSpace(text); {
	case trimmed != "" && s.table == nil && !s.inObjects && tally(trimmed).others == 0: // Most lines are one plain word.
		s.queue = append(s.queue, word{text: trimmed, line: s.lastLine, first: first})
		return nil
	case s.inObjects || first && beginsObject(text):
		return s.queueObjects(text)
	case trimmed == "" || isFence(trimmed):
		return nil
	}
	if table := parseHeader(text); table != nil {
		s.table = table
		return nil
	}
	if s.table != nil && s.table.isRow(text) {
		return s.queueRow(text)
	}
	if isUnreadable(text) {
		return faultAt(s.lastLine, "this is binary data, or text in an encoding that is not read; save it as UTF-8")
	}
	s.arrays.follow(text, s.lastLine)
	for line := range strings.SplitSeq(Plain(text), "\n") {
		s.queueWords(unwrap(line), first)
		first = true
	}
	return nil
}

// isUnreadable finds the lines that must not pass for a title, since they may hide a case:
// those with control characters within them, or with a full-width exit in GBK.
func isUnreadable(line string) bool {
	isControl := func(r rune) bool { return r < '\t' }
	return strings.ContainsFunc(strings.Trim(line, "\x00\x1a \r\n"), isControl) || strings.Contains(line, "\xa3\xf8")
}

func (s *scanner) queueWords(line string, first bool) {
	start := len(s.queue)
	for text := range strings.SplitSeq(line, " ") {
		if len(text) > 2 && text[0] == '*' && text[len(text)-1] == '*' { // Markdown's emphasis
			text = strings.Trim(text, "*")
		}
		if text != "" {
			s.queue = append(s.queue, word{text: text, line: s.lastLine, first: first && len(s.queue) == start})
		}
	}
	if words := s.queue[start:]; first && !s.midLine && len(words) > 1 {
		if position, ok := positionAmongNumbers(words); ok {
			s.queue = append(s.queue[:start], word{text: position, line: s.lastLine, first: true})
		}
	}
}

// positionAmongNumbers returns the position of a line that holds nothing else but its
// number in a list before it, or the figures of a table after it.
func positionAmongNumbers(words []word) (string, bool) {
	if words[1].isNotation() && (word{text: strings.TrimRight(words[0].text, ".)")}).isNumber() {
		words = words[1:]
	}
	return words[0].text, words[0].isNotation() && !slices.ContainsFunc(words[1:], func(w word) bool { return !w.isFigure() })
}

// queueField queues the value of a key or a column as one word.
func (s *scanner) queueField(value string, line int) error {
	if value = Plain(value); value == "" {
		return faultAt(line, "the position is empty")
	}
	s.queue = append(s.queue, word{text: value, line: line, first: true, field: true})
	return nil
}
