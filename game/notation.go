package game

import (
	"fmt"

	"github.com/exitgrid/exitgrid/internal/text"
)

// ParsePosition reads one-line notation, such as "x2o/ooo/oo1". A piece that
// stands on the exit is in parentheses: "(2)oo/ooo/oo1". It takes the same
// spellings of a cell as a Reader.
func ParsePosition(notation string) (Position, error) {
	g, err := text.ParseNotation(notation)
	if err != nil {
		return Position{}, asInvalid(err)
	}
	return fromGrid(&g).checked()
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
