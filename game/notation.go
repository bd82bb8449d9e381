package game

import (
	"bytes"
	"fmt"
)

// ParsePosition reads one-line notation, such as "x2o/ooo/oo1". A piece that
// stands on the exit is in parentheses: "(2)oo/ooo/oo1". It takes the same
// spellings of a cell as a Reader.
func ParsePosition(text string) (Position, error) {
	return parseNotation(bytes.TrimSpace(appendPlain(nil, []byte(text))))
}

func parseNotation(text []byte) (Position, error) {
	b := board{size: bytes.Count(text, []byte("/")) + 1}
	if b.size == 1 {
		return Position{}, invalid("%s is not a position: join its rows with slashes, as in x2o/ooo/oo1", quote(string(text)))
	}
	if err := checkLimits(b.size, 0); err != nil {
		return Position{}, err
	}
	for row := 1; row <= b.size; row++ {
		var cells []byte
		cells, text, _ = bytes.Cut(text, []byte("/"))
		if err := b.setNotationRow(row, cells); err != nil {
			return Position{}, err
		}
	}
	return b.position()
}

func (b *board) setNotationRow(row int, text []byte) error {
	var room [MaxSize]byte
	cells, covered := room[:0], -1
	for i := 0; i < len(text); i++ {
		if text[i] != '(' {
			cells = append(cells, text[i])
			continue
		}
		if i+2 >= len(text) || !isLabel(text[i+1]) || text[i+2] != ')' || covered >= 0 {
			return invalid("row %d: parentheses are for the one piece on the exit, as in (2)", row)
		}
		covered = len(cells)
		cells = append(cells, text[i+1])
		i += 2
	}
	if err := checkCells(cells, row); err != nil {
		return err
	}
	if len(cells) != b.size {
		return invalid("%v: there are %d rows", wrongRow(row, len(cells), b.size), b.size)
	}
	for i, ch := range cells {
		if err := b.set(At(row, i+1), ch); err != nil {
			return err
		}
	}
	if covered >= 0 {
		return b.set(At(row, covered+1), 'x')
	}
	return nil
}

// String returns the position in one-line notation.
func (p Position) String() string { return string(p.appendRows(make([]byte, 0, 80), '/')) }

// AppendText appends the position in one-line notation. It never fails.
func (p Position) AppendText(text []byte) ([]byte, error) { return p.appendRows(text, '/'), nil }

// MarshalText writes the position in one-line notation.
func (p Position) MarshalText() ([]byte, error) { return p.AppendText(make([]byte, 0, 80)) }

// UnmarshalText reads a position as ParsePosition does.
func (p *Position) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePosition(string(text))
	return err
}

func (p Position) appendRows(text []byte, between byte) []byte {
	var labelAt [MaxSize * MaxSize]byte
	for i := range p.Pieces() {
		labelAt[p.Cell(i)] = byte('0' + p.Label(i))
	}
	for row := 1; row <= p.Size(); row++ {
		if row > 1 {
			text = append(text, between)
		}
		for column := 1; column <= p.Size(); column++ {
			switch c := At(row, column); {
			case c == p.exit && labelAt[c] != 0:
				text = append(text, '(', labelAt[c], ')')
			case c == p.exit:
				text = append(text, 'x')
			case labelAt[c] != 0:
				text = append(text, labelAt[c])
			default:
				text = append(text, 'o')
			}
		}
	}
	return text
}

// FormatJudge returns a judge file of the given starts: their count, then the
// cases with an empty line between them. That format numbers the pieces from 1,
// and cannot show one on the exit.
func FormatJudge(starts []Position) ([]byte, error) {
	text := fmt.Appendf(nil, "%d\n", len(starts))
	for i, p := range starts {
		if p.Size() == 0 || !p.IsStart() {
			return nil, invalid("case %d (%v) is not a start: the judge format cannot show a piece on the exit", i+1, p)
		}
		if i > 0 {
			text = append(text, '\n')
		}
		p.labels = firstLabels(p.Pieces())
		text = append(text, byte('0'+p.Size()), ' ', byte('0'+p.Pieces()), '\n')
		text = append(p.appendRows(text, '\n'), '\n')
	}
	return text, nil
}
