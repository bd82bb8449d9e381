package text

import (
	"errors"
	"io"
	"math"
	"strings"
)

const uncounted = -1

// readCount takes the first number for the count of cases, unless a case begins with it.
func (r *Reader) readCount() error {
	head := r.peek(0)
	count, isNumber := head.number()
	if !isNumber {
		return nil
	}
	if count == math.MaxInt {
		return faultAt(head.line, "the count of cases, %v, is too large", head)
	}
	isSize, isCount := r.isCase(0), count == 0 || r.isCase(1)
	if isSize && isCount {
		return faultAt(head.line, `%d may be the count of cases or the first size; put the count on a line of its own, and "N M" on the next`, count)
	}
	if isCount || !isSize && r.isLaidOutAsCount() {
		r.count = count
		r.skip(1)
	}
	return nil
}

func (r *Reader) isCase(ahead int) bool {
	_, err := r.peekCase(&Grid{}, ahead)
	return err == nil
}

// isLaidOutAsCount decides by the line breaks, where no sound case follows the first number.
func (r *Reader) isLaidOutAsCount() bool {
	second := r.peek(1)
	if !second.isNumber() {
		return second.first || second.text == "" || second.isNotation()
	}
	if third := r.peek(2); third.first == second.first {
		return third.isNumber()
	}
	return second.first
}

// finish passes over the text after the last counted case, which must hold no board.
func (r *Reader) finish() error {
	var skipped word
	for !r.StopAtCount || len(r.queue) > 0 {
		line, words := r.peekLine()
		if words == 0 && errors.Is(r.failed, io.EOF) {
			break
		}
		if words == 0 {
			return r.failed
		}
		if showsBoard(line) {
			r.cases++
			return faultAt(line.line, "the count of cases, %d, is too low: %v is part of one more", r.count, line)
		}
		if skipped.text == "" {
			skipped = line
		}
		r.skip(words)
	}
	if skipped.text != "" {
		r.note(skipped.line, "the count is %d, so the text from %s on was not read", r.count, Quote(skipped.text))
	}
	return io.EOF
}

// showsBoard is ResemblesCase for a line after the cases, where numbers may be their answers.
func showsBoard(line word) bool {
	if line.field || line.isFigure() {
		return line.field
	}
	return holdsBoard(line.text) || strings.ContainsAny(line.text, "xX") && isMostlyCells(line.text)
}
