// Package report writes what commands and the HTTP API show: answers, judge files,
// the tables' figures, and boards as text. Answers are appended to a buffer, so that
// a case costs no allocation.
package report

import (
	"fmt"
	"strconv"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/solver"
)

// AppendText appends the distance and any moves, as a line.
func AppendText(text []byte, distance int, line []game.Move) []byte {
	if 0 <= distance && distance < 100 && len(line) == 0 {
		// Whether there are one or two digits is too random to branch on.
		tens := min(distance/10, 1)
		text = append(text, byte('0'+distance/10), 0, '\n')
		last := len(text) - 3 + tens
		text[last], text[last+1] = byte('0'+distance%10), '\n'
		return text[:last+2]
	}
	text = strconv.AppendInt(text, int64(distance), 10)
	for _, move := range line {
		text, _ = move.AppendText(append(text, ' '))
	}
	return append(text, '\n')
}

// AppendFields appends the members of an answer's JSON object, with "moves" unless
// the line is nil. Nothing in a position or a move needs escaping.
func AppendFields(text []byte, p game.Position, distance int, line []game.Move) []byte {
	text, _ = p.AppendText(append(text, `"position":"`...))
	text = strconv.AppendInt(append(text, `","distance":`...), int64(distance), 10)
	if line == nil {
		return text
	}
	text = append(text, `,"moves":[`...)
	for i, move := range line {
		if i > 0 {
			text = append(text, ',')
		}
		text, _ = move.AppendText(append(text, '"'))
		text = append(text, '"')
	}
	return append(text, ']')
}

// AppendJSON appends an answer as a line of JSON.
func AppendJSON(text []byte, p game.Position, distance int, line []game.Move) []byte {
	return append(AppendFields(append(text, '{'), p, distance, line), "}\n"...)
}

// AppendStats appends a search's figures as further members of an answer's JSON object.
func AppendStats(text []byte, stats solver.Stats) []byte {
	return fmt.Appendf(text, `,"expanded":%d,"first_bound":%d,"seconds":%.6f`, stats.Expanded, stats.FirstBound, stats.Elapsed.Seconds())
}
