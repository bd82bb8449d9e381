package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

// betweenObjects is what may stand around JSON objects: the marks of an array, of a
// Markdown quote, and of the start and end of a file.
const betweenObjects = " \t\r\n[],>\ufeff\x00\x1a"

// beginsObject tells JSON, and what is meant to be JSON, from a title in braces.
func beginsObject(line []byte) bool {
	if bytes.IndexByte(line, '{') < 0 {
		return false
	}
	inside, ok := bytes.CutPrefix(bytes.TrimLeft(line, betweenObjects), []byte("{"))
	inside = bytes.TrimSpace(inside)
	return ok && (len(inside) == 0 || inside[0] == '"' || bytes.Contains(inside, []byte(positionName)))
}

// queueObjects queues the position of each object that begins on the line just read.
// An object may go on over further lines, as it does when it is indented.
func (t *tokenizer) queueObjects(text []byte, line int) error {
	var object objectText
	for first := line; ; {
		if len(object.text) == 0 {
			rest := bytes.TrimLeft(text, betweenObjects)
			t.arrays.follow(text[:len(text)-len(rest)], line)
			text, first = rest, line
		}
		switch {
		case len(text) == 0 && len(object.text) == 0:
			t.inObjects = t.midLine
			return nil
		case len(object.text) > maxToken:
			return faultAt(first, "this JSON object does not end within %d KiB", maxToken>>10)
		case len(text) == 0:
			var err error
			line = t.line
			if text, err = t.next(); errors.Is(err, io.EOF) {
				return faultAt(first, "this JSON object does not end")
			} else if err != nil {
				return err
			}
		case len(object.text) == 0 && text[0] != '{':
			return faultAt(line, "expected a JSON object or the end of the line, found %s", Quote(string(bytes.TrimSpace(text))))
		}
		var whole bool
		if text, whole = object.take(text); whole {
			position, err := positionIn(object.text, first)
			if err == nil {
				err = t.queueField(position, first)
			}
			if err != nil {
				return err
			}
			object = objectText{text: object.text[:0]}
		}
	}
}

// arrays follows the square brackets around cases. They mean nothing, but one that is
// still open at the end shows that cases are missing.
type arrays struct {
	depth int
	line  int // where the outermost began
}

// follow counts the brackets of some text that is in an array or begins one.
func (a *arrays) follow(text []byte, line int) {
	if a.depth == 0 {
		if !bytes.HasPrefix(bytes.TrimLeft(text, " \t>\ufeff"), []byte("[")) {
			return
		}
		a.line = line
	}
	a.depth = max(a.depth+bytes.Count(text, []byte("["))-bytes.Count(text, []byte("]")), 0)
}

// An objectText gathers a JSON object up to its closing brace. A json.Decoder would
// do that by reading ahead, and lose count of the lines.
type objectText struct {
	text              []byte
	depth             int
	inString, escaped bool
}

// take adds the object's part of some text, and returns the rest and whether it is whole.
func (o *objectText) take(text []byte) (rest []byte, whole bool) {
	for i, ch := range text {
		switch {
		case o.escaped:
			o.escaped = false
		case o.inString && (ch == '\n' || ch == '\r'): // a cut line, which the decoder will refuse
			o.depth, o.inString = 0, false
		case o.inString:
			o.escaped, o.inString = ch == '\\', ch != '"'
		case ch == '"':
			o.inString = true
		case ch == '{':
			o.depth++
		case ch == '}':
			o.depth--
		}
		if o.depth == 0 {
			o.text = append(o.text, text[:i+1]...)
			return text[i+1:], true
		}
	}
	o.text = append(o.text, text...)
	return nil, false
}

// everyValue keeps each value of a key, where the decoder would keep only the last.
type everyValue []json.RawMessage

func (e *everyValue) UnmarshalJSON(value []byte) error {
	*e = append(*e, bytes.Clone(value))
	return nil
}

func positionIn(object []byte, line int) ([]byte, error) {
	var keys struct{ Position everyValue }
	if err := json.Unmarshal(object, &keys); err != nil {
		return nil, faultAt(line, "this is not valid JSON: %v", err)
	}
	if len(keys.Position) != 1 {
		return nil, faultAt(line, "a JSON object must have the key %q once, and this has it %d times", positionName, len(keys.Position))
	}
	var position string
	if value := keys.Position[0]; value[0] != '"' || json.Unmarshal(value, &position) != nil {
		return nil, faultAt(line, "%q must be a string such as \"x2o/ooo/oo1\", not %s", positionName, Quote(string(value)))
	}
	return []byte(position), nil
}
