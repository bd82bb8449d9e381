package text

import (
	"encoding/csv"
	"slices"
	"strings"
)

// separators are what may stand between the cells of a table, the likeliest first.
const separators = "\t,;| "

// A table splits the rows under a header. They may hold anything in the other columns.
type table struct {
	*csv.Reader
	row               strings.Reader // the csv.Reader's input, which is one line at a time
	columns, position int
}

// parseHeader returns nil unless a line names the column "position" and another, and
// holds no board itself.
func parseHeader(line string) *table {
	if !strings.Contains(strings.ToLower(line), "position") || holdsBoard(Plain(line)) {
		return nil
	}
	for _, separator := range separators {
		t := &table{}
		t.Reader = csv.NewReader(&t.row)
		t.Comma, t.TrimLeadingSpace, t.LazyQuotes, t.FieldsPerRecord, t.ReuseRecord = separator, separator != '\t', true, -1, true
		names := t.split(line)
		for i, name := range names {
			names[i] = strings.ToLower(strings.TrimLeft(unwrap(Plain(name)), "# ")) // NumPy writes its header as a comment.
		}
		if separator == ' ' {
			names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
		}
		t.columns, t.position = len(names), slices.Index(names, "position")
		// Spaces also set the words of a title apart, so there the names must be exitgrid's own.
		isProse := separator == ' ' && (t.position != 0 || slices.Index(names, "distance") != 1)
		if t.position >= 0 && t.columns > 1 && !isProse && !slices.Contains(names[t.position+1:], "position") {
			return t
		}
	}
	return nil
}

// isRow reports whether a line has columns or an open quote, and is neither empty nor Markdown's rule.
func (t *table) isRow(line string) bool {
	hasColumns := strings.ContainsRune(line, t.Comma) || strings.Count(line, `"`)%2 == 1
	return hasColumns && (strings.Contains(line, "/") || unwrap(Plain(line)) != "")
}

// split returns the cells of a line, or none if it ends inside quotes.
func (t *table) split(line string) []string {
	line = strings.Trim(line, " \r\n\ufeff")
	if t.Comma == '|' { // Markdown's first bar is optional, line by line.
		line = strings.TrimPrefix(strings.TrimLeft(line, "> "), "|")
	}
	t.row.Reset(line + "\n")
	cells, err := t.Read()
	if err != nil || strings.HasSuffix(cells[len(cells)-1], "\n") {
		return nil
	}
	return cells
}

// queueRow queues the position of a row under a header.
func (s *scanner) queueRow(line string) error {
	cells, column := s.table.split(line), s.table.position
	switch {
	case s.midLine:
		return faultAt(s.lastLine, "this row is longer than %d KiB", maxRun>>10)
	case cells == nil:
		return faultAt(s.lastLine, "a cell in quotes does not end on its line")
	case len(cells) <= column:
		return faultAt(s.lastLine, `this row ends before the column "position"`)
	}
	// R and pandas name their rows in a first column that the header leaves out. Among
	// spaces an empty cell cannot be seen, so there the row need not be the longer for it.
	mayBeNamed := len(cells) == s.table.columns+1 || s.table.Comma == ' ' && len(cells) > 1
	if mayBeNamed && !strings.Contains(cells[column], "/") && strings.Contains(cells[column+1], "/") {
		column++
	}
	// Rows that have run together must not be read as their first alone.
	if len(cells) > s.table.columns {
		for i, cell := range cells {
			if i > column && strings.Contains(cell, "/") && holdsBoard(cell) {
				return faultAt(s.lastLine, "column %d holds a second position; put each row on a line of its own", i+1)
			}
		}
	}
	return s.queueField(cells[column], s.lastLine)
}
