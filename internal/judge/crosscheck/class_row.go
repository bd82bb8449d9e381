package crosscheck

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// A classRow is how one source did. The figures are 0 if it was not run.
type classRow struct {
	Source   string      `json:"source"`
	Verdict  Verdict     `json:"verdict"`
	Seconds  float64     `json:"seconds"` // of the slowest file
	Memory   int64       `json:"memory_bytes"`
	Accepted int64       `json:"accepted_cases"`
	Board    string      `json:"board"` // the smallest that was found to fail
	Saved    string      `json:"saved"` // the path of the failing input
	Note     string      `json:"note"`
	Error    string      `json:"error,omitempty"` // in full, for CE and JE
	Report   *reportJSON `json:"report,omitempty"`
}

// row sums up a check. Its error is one that no source could escape.
func (c checked) row() (classRow, error) {
	row := classRow{Source: c.Name}
	if !utf8.ValidString(c.Name) {
		row.Source = oneLine(c.Name) // JSON would make all such bytes alike
	}
	refusal, refused := errors.AsType[*source.CompileError](c.err)
	switch {
	case refused:
		row.Verdict, row.Note, row.Error = CompileError, firstError(refusal.Messages), refusal.Messages
		return row, nil
	case failsEverySource(c.err):
		return row, c.err
	case c.report == nil:
		row.Verdict, row.Note, row.Error = JudgeError, c.err.Error(), c.err.Error()
		return row, nil
	}
	r := c.report
	j, err := r.forJSON()
	row.Verdict, row.Seconds, row.Memory, row.Accepted = j.Verdict, j.Slowest.Seconds, j.Memory, j.Accepted
	row.Note, row.Report = r.brief(), &j
	if i, blamed := r.shrunk.failingCase(); blamed {
		row.Board = r.shrunk.Cases[i].Position.String()
	}
	if r.saved != "" {
		row.Saved = r.saved + ".in"
	}
	return row, err
}

// errorLine matches a line that tells of an error. Go's have a place, but no such word.
var errorLine = lazy.Regexp(`(?im)^.*(error(\[\w+\])?:|fatal:|undefined reference|\.go:\d+:).*`)

// errorPlace matches "dir/ann.c:3:14:".
var errorPlace = lazy.Regexp(`^.*?\.[\w+]+:(\d+)(:\d+)?:`)

// firstError picks one line of a compiler's messages, without the path that the row has already.
func firstError(messages string) string {
	line, _, _ := strings.Cut(cmp.Or(errorLine().FindString(messages), messages), "\n")
	return fmt.Sprintf("%.100s", errorPlace().ReplaceAllString(strings.TrimSpace(line), "line $1:"))
}

// failingCase returns the index of the shrunk case that is to blame, if one is. Where
// shrinking stopped early, a wrong answer still points at its case, and a crash does not.
func (s Shrunk) failingCase() (int, bool) {
	if s.Cause == OutOfTime && s.Verdict == WrongAnswer {
		return s.Agreed, s.Agreed < min(len(s.Cases), len(s.Answers))
	}
	return 0, s.Cause == OneCase
}

// brief says in a few words how the shrunk input fails, and names the kinds of the notes.
func (r *Report) brief() string {
	var words []string
	if s := r.shrunk; r.Failed != nil {
		switch i, blamed := s.failingCase(); {
		case s.Verdict != r.Failed.Verdict:
			words = append(words, string(s.Verdict)+" once shrunk")
		case s.Verdict == RuntimeError:
			words = append(words, s.Status)
		case s.Verdict == WrongAnswer && blamed:
			printed := strings.Join(strings.Fields(actual(s.Trial, i, r.options.Moves)), " ")
			words = append(words, fmt.Sprintf("expected %d, got %.60s", s.Cases[i].Distance, printed))
		}
		if cases := report.Count(len(s.Cases), "case"); s.Cause == OutOfTime {
			words = append(words, "shrinking stopped at "+cases)
		} else if s.Cause != OneCase {
			words = append(words, fmt.Sprintf("%s (%s)", s.Cause, cases))
		}
	}
	for _, n := range r.notes() {
		words = append(words, n.Kind)
	}
	return strings.Join(words, "; ")
}
