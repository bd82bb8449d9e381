package text

import (
	"bytes"
	"errors"
	"io"
	"math"
)

// A token is a run of plain text between spaces.
type token struct {
	text  []byte
	line  int
	first bool // on its line
	field bool // the position of a JSON object or of a row under a header, whatever it holds
}

// number returns the token's value if it is an unsigned integer. One too large
// to matter comes back as math.MaxInt.
func (t token) number() (int, bool) {
	digits, n := bytes.TrimPrefix(t.text, []byte("+")), 0
	for _, ch := range digits {
		if !isDigit(ch) {
			return 0, false
		}
		if n >= math.MaxInt/10 {
			n = math.MaxInt
		} else {
			n = n*10 + int(ch-'0')
		}
	}
	return n, len(digits) > 0 && !t.field
}

func (t token) isNumber() bool {
	_, ok := t.number()
	return ok
}

func (t token) isNotation() bool { return t.field || bytes.IndexByte(t.text, '/') >= 0 }
func (t token) String() string   { return Quote(string(t.text)) }

// A tokenizer splits the input into tokens, without the Markdown, the JSON or the
// table around them.
type tokenizer struct {
	source
	queue  []token // read, and from index taken on, not yet used
	taken  int
	plain  []byte // the text of the queue
	failed error  // why there are no more tokens; io.EOF at the end

	header    *header // of the last table begun
	inObjects bool    // in a line of JSON that is longer than the buffer
	arrays    arrays
}

func (t *tokenizer) atEnd() bool { return errors.Is(t.failed, io.EOF) }

func (t *tokenizer) queued() []token { return t.queue[t.taken:] }

// peek returns the token i places ahead, reading on as far as it must. Its text
// is valid until a peek that finds the queue empty.
func (t *tokenizer) peek(i int) (token, bool) {
	for len(t.queued()) <= i {
		if !t.readLine() {
			return token{}, false
		}
	}
	return t.queued()[i], true
}

// peekInLine is peek for a token on the line of the one before it. It never
// waits for another line to be typed.
func (t *tokenizer) peekInLine(i int) (token, bool) {
	for len(t.queued()) <= i {
		if !t.midLine || !t.readLine() {
			return token{}, false
		}
	}
	return t.queued()[i], !t.queued()[i].first
}

func (t *tokenizer) skip(n int) { t.taken += n }

// readLine queues the tokens of one more line, and reports whether there was one.
func (t *tokenizer) readLine() bool {
	if t.failed != nil {
		return false
	}
	line, first := t.line, !t.midLine
	text, err := t.next()
	if err != nil {
		if t.failed = err; t.atEnd() && t.arrays.depth > 0 {
			t.failed = faultAt(t.arrays.line, "the [ on this line is never closed, so the input is cut off")
		}
		return false
	}
	if len(t.queued()) == 0 {
		t.plain = t.plain[:0]
	} else {
		t.plain = nil // the queued tokens keep the old text
	}
	t.queue, t.taken = append(t.queue[:0], t.queued()...), 0
	t.failed = t.queueLine(text, line, first)
	return true
}

func (t *tokenizer) queueLine(text []byte, line int, first bool) error {
	if t.inObjects || first && beginsObject(text) {
		return t.queueObjects(text, line)
	}
	if first && isFence(text) {
		return nil
	}
	t.plain = appendPlain(t.plain, text)
	if first {
		if h := parseHeader(text, t.plain); h != nil {
			t.header = h
			return nil
		}
		if t.isRow(text, t.plain) {
			return t.queueRow(text, line)
		}
	}
	t.arrays.follow(text, line)
	for part := range bytes.SplitSeq(t.plain, []byte("\n")) {
		t.split(part, line, first)
		first = true
	}
	return nil
}

// queueField queues the value of a key or a column as one token.
func (t *tokenizer) queueField(value []byte, line int) error {
	text := bytes.TrimSpace(appendPlain(make([]byte, 0, len(value)), value))
	if len(text) == 0 {
		return faultAt(line, "the %s is empty", positionName)
	}
	t.queue = append(t.queue, token{text: text, line: line, first: true, field: true})
	return nil
}

func (t *tokenizer) split(text []byte, line int, first bool) {
	if first {
		text = unwrap(text)
	}
	for word := range bytes.SplitSeq(text, []byte(" ")) {
		if len(word) > 2 && word[0] == '*' && word[len(word)-1] == '*' {
			word = bytes.Trim(word, "*")
		}
		if len(word) > 0 {
			t.queue = append(t.queue, token{text: word, line: line, first: first})
			first = false
		}
	}
}
