package text

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// dates matches dates and times, which are written with the characters of a board.
var dates = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?|\d\d/[1-3]\d|\d\d?(:\d\d)+)\b`)
})

// ResemblesCase reports whether a line would be taken for part of a case, perhaps a
// mistyped one, and not for a title.
func ResemblesCase(line string) bool {
	line = Plain(line)
	return isHeading(strings.Fields(line)) || holdsBoard(line) || isMostlyCells(line)
}

// isHeading reports whether words begin as a count or "N M" does.
func isHeading(words []string) bool {
	if len(words) >= 2 && len(words[0]+words[1]) == 2 && isPiece(words[0][0]) && (len(words) == 2 || isCell(words[1][0])) {
		return true
	}
	return len(words) > 0 && !slices.ContainsFunc(words, func(w string) bool {
		return !word{text: strings.TrimPrefix(w, "-")}.isNumber()
	})
}

// holdsBoard reports whether a line has a row or a position somewhere in it.
func holdsBoard(line string) bool {
	line = strings.ToLower(dates().ReplaceAllString(line, ""))
	words := strings.Fields(line)
	names := strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	runs := strings.FieldsFunc(line, func(r rune) bool { return tally(string(r)).others > 0 })
	return slices.ContainsFunc(names, isRow) || slices.ContainsFunc(runs, isJoinedRows) ||
		slices.ContainsFunc(words, func(w string) bool { return isSquare(strings.Split(w, "/")) }) ||
		len(words) > MinSize && isSquare(words) && !strings.ContainsAny(line, "aeiu") // "Day one 001" is prose.
}

// isRow reports whether a word is cells that spell nothing else: "x2o", but not "6x6" or "x86".
func isRow(w string) bool {
	return len(w) > MinSize && tally(w).others == 0 && strings.Count(w, "o")+strings.Count(w, "x") > 1
}

// isJoinedRows reports whether a run of cells and slashes has an exit, and cells enough
// for the smallest board or just its top row: "x./.1" and "x1/", but not "/3.x".
func isJoinedRows(run string) bool {
	slash := strings.IndexByte(run, '/')
	return slash >= 0 && strings.ContainsAny(run, "x(") && (tally(run).cells >= MinSize*MinSize || slash == MinSize && run[0] == 'x')
}

// isSquare reports whether rows have a board's shape and a piece, whatever their other characters.
func isSquare(rows []string) bool {
	return len(rows) >= MinSize && strings.ContainsAny(strings.Join(rows, ""), "123456789") &&
		!slices.ContainsFunc(rows, func(row string) bool { return tally(row).width() != len(rows) })
}

// isMostlyCells reports whether two thirds of a line are cells. Titles have numbers too,
// so pieces count only in a line that begins with the exit: "x2k", but not "Box 1".
func isMostlyCells(line string) bool {
	line = strings.ReplaceAll(dates().ReplaceAllString(line, ""), " ", "")
	kinds := tally(line)
	if line != "" && isExit(line[0]) && kinds.cells >= 2*kinds.others {
		return true
	}
	return kinds.cells-kinds.pieces+kinds.slashes > 2*kinds.others
}
