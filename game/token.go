package game

import (
	"bytes"
	"math"
)

// A token is a run of plain text between spaces.
type token struct {
	text  []byte
	line  int
	first bool // on its line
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
	return n, len(digits) > 0
}

func (t token) hasSlash() bool { return bytes.IndexByte(t.text, '/') >= 0 }
func (t token) String() string { return quote(string(t.text)) }

// A tokenizer splits the input into tokens, without its Markdown wrapping.
type tokenizer struct {
	source
	queue  []token // read, and from index taken on, not yet used
	taken  int
	plain  []byte // the text of the queue
	failed error  // why there are no more tokens; io.EOF at the end
}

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

func (t *tokenizer) readLine() bool {
	if t.failed != nil {
		return false
	}
	line, first := t.line, !t.midLine
	text, err := t.next()
	if err != nil {
		t.failed = err
		return false
	}
	if len(t.queued()) == 0 {
		t.plain = t.plain[:0]
	} else {
		t.plain = nil // the queued tokens keep the old text
	}
	t.queue, t.taken = append(t.queue[:0], t.queued()...), 0
	if first && isFence(text) {
		return true
	}
	t.plain = appendPlain(t.plain, text)
	for part := range bytes.SplitSeq(t.plain, []byte("\n")) {
		t.split(part, line, first)
		first = true
	}
	return true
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
			t.queue = append(t.queue, token{word, line, first})
			first = false
		}
	}
}

// isFence reports whether a line opens or closes a Markdown code block.
func isFence(line []byte) bool {
	line = bytes.TrimLeft(line, " \t>\ufeff")
	if !bytes.HasPrefix(line, []byte("```")) && !bytes.HasPrefix(line, []byte("~~~")) {
		return false
	}
	// What follows the marks names a language, unless it begins like a case.
	info := bytes.Trim(line, "`~ \t\r\n")
	return len(info) == 0 || !isCell(info[0]) && !bytes.ContainsAny(info, "/") && bytes.IndexByte(info, ' ') < 0
}

// unwrap takes Markdown's quote marks, bullets, rules and hard breaks off a line, and
// the number that a list or a spreadsheet puts before a position.
func unwrap(line []byte) []byte {
	line = bytes.TrimRight(bytes.TrimLeft(line, " >"), " \\")
	if len(line) >= 3 && !isCell(line[0]) && len(bytes.Trim(line, "-=*:+ ")) == 0 {
		return nil
	}
	mark, item, hasItem := bytes.Cut(line, []byte(" "))
	if !hasItem {
		return line
	}
	switch string(mark) {
	case "-", "*", "+", "•":
		return item
	}
	// "1." is also a row of two cells, so a number is taken off one-line notation only.
	item = bytes.TrimLeft(item, " ")
	_, isNumber := token{text: bytes.TrimRight(mark, ".)")}.number()
	if isNumber && bytes.IndexByte(item, '/') >= 0 && bytes.IndexByte(item, ' ') < 0 {
		return item
	}
	return line
}
