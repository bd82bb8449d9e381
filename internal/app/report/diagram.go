package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/exitgrid/exitgrid/game"
)

// A Style draws boards plainly, or in a terminal's colours. Colour adds nothing that the
// plain drawing lacks.
type Style struct {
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
func (s Style) Board(p game.Position) string { return strings.Join(s.lines(p), "\n") + "\n" }

// BoardWithMove is Board with an arrow on the cell that a move leads to.
func (s Style) BoardWithMove(p game.Position, m game.Move) string {
	return strings.Join(s.lines(p, m), "\n") + "\n"
}

func (s Style) lines(p game.Position, arrow ...game.Move) []string {
	edge := s.paint(dim, "+"+strings.Repeat("-", cellWidth*p.Size())+"+")
	lines := []string{edge}
	for row := 1; row <= p.Size(); row++ {
		line := s.paint(dim, "|")
		for column := 1; column <= p.Size(); column++ {
			if c := game.At(row, column); len(arrow) > 0 && p.Step(arrow[0]).To == c {
				line += s.arrow(arrow[0].Direction, c == p.Exit())
			} else {
				line += s.cell(p, c)
			}
		}
		lines = append(lines, line+s.paint(dim, "|"))
	}
	return append(lines, edge)
}

const (
	dim       = "2"
	boldGreen = "1;32"
	boldCyan  = "1;36"
	bold      = "1"
)

func (s Style) cell(p game.Position, c game.Cell) string {
	label := p.LabelAt(c)
	switch {
	case label == 0 && c == p.Exit():
		return " " + s.paint(boldGreen, "x") + " "
	case label == 0:
		return " " + s.paint(dim, ".") + " "
	case c == p.Exit():
		return s.paint(boldGreen, "("+strconv.Itoa(label)+")")
	case label == p.Label(0):
		return " " + s.paint(boldCyan, strconv.Itoa(label)) + " "
	}
	return " " + s.paint(bold, strconv.Itoa(label)) + " "
}

func (s Style) arrow(d game.Direction, onExit bool) string {
	head := "^v<>"[d : d+1]
	if onExit {
		return s.paint(boldGreen, "("+head+")")
	}
	return " " + s.paint(bold, head) + " "
}

func (s Style) paint(colour, text string) string {
	if !s.Colour {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

func (p Panel) boardWidth() int { return cellWidth*p.Position.Size() + 2 }
func (p Panel) width() int      { return max(p.boardWidth(), utf8.RuneCountInString(p.Caption)) + gap }

// Strip draws panels of one size side by side, in as many rows as a page needs.
func (s Style) Strip(panels []Panel) string {
	var rows []string
	for len(panels) > 0 {
		n, width := 1, panels[0].width()
		for ; n < len(panels) && width+panels[n].width() <= s.Width+gap; n++ {
			width += panels[n].width()
		}
		rows, panels = append(rows, s.row(panels[:n])), panels[n:]
	}
	return strings.Join(rows, "\n")
}

func (s Style) row(panels []Panel) string {
	lines := make([]string, panels[0].Position.Size()+3)
	for _, panel := range panels {
		lines[0] += fmt.Sprintf("%-*s", panel.width(), panel.Caption)
		for i, line := range s.lines(panel.Position) {
			lines[i+1] += line + strings.Repeat(" ", panel.width()-panel.boardWidth())
		}
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}
