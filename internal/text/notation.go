package text

import "bytes"

// ParseNotation reads a grid whose rows are joined by slashes, as in "x2o/ooo/oo1" or,
// with a piece on the exit, "(2)oo/ooo/oo1". Its error is a *Fault.
func ParseNotation(text string) (g Grid, err error) {
	err = g.setNotation(Plain(text), 0)
	return g, err
}

func (g *Grid) setNotation(text []byte, line int) error {
	var room [MaxSize]token
	rows := room[:0]
	for row := range bytes.SplitSeq(text, []byte("/")) {
		rows = append(rows, token{text: row, line: line})
	}
	if len(rows) == 1 {
		return faultAt(line, "%s is not a position: join its rows with slashes, as in x2o/ooo/oo1", Quote(string(text)))
	}
	err := g.setNotationRows(rows)
	if err == nil {
		return nil
	}
	// Stray text may bring slashes of its own, as </b> does, and then every row seems
	// to be of the wrong length. The stray character is the cause.
	for i, row := range rows {
		for part := range bytes.FieldsFuncSeq(row.text, isParenthesis) {
			if stray := checkCells(part, i+1, line); stray != nil {
				return stray
			}
		}
	}
	return err
}

func isParenthesis(r rune) bool { return r == '(' || r == ')' }

func (g *Grid) setNotationRows(rows []token) error {
	g.Size = len(rows)
	if err := checkLimits(g.Size, 0, rows[0].line); err != nil {
		return err
	}
	for i, row := range rows {
		if err := g.setNotationRow(i+1, row.text, row.line); err != nil {
			return err
		}
	}
	return g.checkExit(rows[0].line)
}

func (g *Grid) setNotationRow(row int, text []byte, line int) error {
	cells, covered := text, bytes.IndexByte(text, '(')
	if covered >= 0 {
		rest := text[covered+1:]
		if len(rest) < 2 || !isPiece(rest[0]) || rest[1] != ')' || bytes.IndexByte(rest, '(') >= 0 {
			return faultAt(line, "row %d: parentheses are for the one piece on the exit, as in (2)", row)
		}
		var room [MaxSize]byte
		cells = append(append(append(room[:0], text[:covered]...), rest[0]), rest[2:]...)
	}
	if len(cells) != g.Size {
		if err := checkCells(cells, row, line); err != nil {
			return err
		}
		return faultAt(line, "%v: there are %d rows", wrongRow(row, len(cells), g.Size, line), g.Size)
	}
	if err := g.setRows(row, cells, line); err != nil || covered < 0 {
		return err
	}
	return g.set(markAt(row, covered+1, line), 'x')
}
