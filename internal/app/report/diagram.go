package report

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/exitgrid/exitgrid/game"
)

// A Pen draws plainly, or in a terminal's colours. Colour adds nothing that the
// plain drawing lacks.
type Pen struct {
	Colour bool
	Width  int // of the page, for a Strip
}

// A Panel is a board under a caption.
type Panel struct {
	Caption  string
	Position game.Position
}

const (
	cellWidth = 3
	gap       = 3
)

// Board draws one position. A piece on the exit is in parentheses.
//
//	+---------+
//	| x  2  . |
//	| .  .  . |
//	| .  .  1 |
//	+---------+
func (pen Pen) Board(p game.Position) string { return strings.Join(pen.lines(p), "\n") + "\n" }

func (pen Pen) lines(p game.Position) []string {
	edge := pen.paint(dim, "+"+strings.Repeat("-", cellWidth*p.Size())+"+")
	lines := []string{edge}
	for row := 1; row <= p.Size(); row++ {
		line := pen.paint(dim, "|")
		for column := 1; column <= p.Size(); column++ {
			line += pen.cell(p, game.At(row, column))
		}
		lines = append(lines, line+pen.paint(dim, "|"))
	}
	return append(lines, edge)
}

const (
	dim       = "2"
	boldGreen = "1;32"
	boldCyan  = "1;36"
	bold      = "1"
)

func (pen Pen) cell(p game.Position, c game.Cell) string {
	label := p.LabelAt(c)
	switch {
	case label == 0 && c == p.Exit():
		return " " + pen.paint(boldGreen, "x") + " "
	case label == 0:
		return " " + pen.paint(dim, ".") + " "
	case c == p.Exit():
		return pen.paint(boldGreen, "("+strconv.Itoa(label)+")")
	case label == p.Label(0):
		return " " + pen.paint(boldCyan, strconv.Itoa(label)) + " "
	}
	return " " + pen.paint(bold, strconv.Itoa(label)) + " "
}

func (pen Pen) paint(style, text string) string {
	if !pen.Colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (p Panel) boardWidth() int { return cellWidth*p.Position.Size() + 2 }
func (p Panel) width() int      { return max(p.boardWidth(), utf8.RuneCountInString(p.Caption)) + gap }

// Strip draws panels side by side, in as many rows as a page needs.
func (pen Pen) Strip(panels []Panel) string {
	var rows []string
	for len(panels) > 0 {
		n, width := 1, panels[0].width()
		for ; n < len(panels) && width+panels[n].width() <= pen.Width+gap; n++ {
			width += panels[n].width()
		}
		rows, panels = append(rows, pen.row(panels[:n])), panels[n:]
	}
	return strings.Join(rows, "\n")
}

func (pen Pen) row(panels []Panel) string {
	height := 0
	for _, panel := range panels {
		height = max(height, panel.Position.Size()+3)
	}
	lines := make([]string, height)
	for _, panel := range panels {
		board := pen.lines(panel.Position)
		lines[0] += panel.Caption + strings.Repeat(" ", panel.width()-utf8.RuneCountInString(panel.Caption))
		for i := range height - 1 {
			if i < len(board) {
				lines[i+1] += board[i] + strings.Repeat(" ", panel.width()-panel.boardWidth())
			} else {
				lines[i+1] += strings.Repeat(" ", panel.width())
			}
		}
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}
