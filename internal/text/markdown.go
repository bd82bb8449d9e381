package text

import "bytes"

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

// shortestRule is Markdown's: "---".
const shortestRule = 3

// unwrap takes Markdown's quote marks, bullets, rules and hard breaks off a line, and
// the number that a list or a spreadsheet puts before a position.
func unwrap(line []byte) []byte {
	line = bytes.TrimRight(bytes.TrimLeft(line, " >"), " \\")
	if len(line) >= shortestRule && !isCell(line[0]) && len(bytes.Trim(line, "-=*:+ ")) == 0 {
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
	position, columns, _ := bytes.Cut(item, []byte(" "))
	if !(token{text: bytes.TrimRight(mark, ".)")}).isNumber() || bytes.IndexByte(position, '/') < 0 {
		return line
	}
	for column := range bytes.FieldsSeq(columns) {
		if !isFigure(column) {
			return line
		}
	}
	return item
}
