package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/internal/system/lazy"
)

// The verdicts of what was not run. Only a class has them.
const (
	CompileError crosscheck.Verdict = "CE"
	JudgeError   crosscheck.Verdict = "JE" // it could not be tried: its compiler is missing, say
)

// A Row is how one entry did. The figures are 0 if it was not run.
type Row struct {
	Source   string             `json:"source"`
	Verdict  crosscheck.Verdict `json:"verdict"`
	Seconds  float64            `json:"seconds"` // of the slowest file
	Memory   int64              `json:"memory_bytes"`
	Accepted int64              `json:"accepted_cases"`
	Board    string             `json:"board"` // the smallest that was found to fail
	Saved    string             `json:"saved"` // the path of the failing input
	Note     string             `json:"note"`
	Error    string             `json:"error,omitempty"` // in full, for CE and JE
	Report   *crosscheck.Report `json:"report,omitempty"`
	Student  string             `json:"student"`
	Tried    int64              `json:"cases"`

	ownName    string // the source's path from the student's own file or folder
	reportFile string // once it is saved
}

// newRow sums up a report, or else the error that came in its place.
func newRow(e Entry, r *crosscheck.Report, err error) *Row {
	row := &Row{Source: asText(e.Name), Student: asText(e.Student), ownName: e.Program.Entry}
	if refusal, refused := errors.AsType[*source.CompileError](err); refused {
		row.Verdict, row.Note, row.Error = CompileError, firstError(refusal.Messages), refusal.Messages
	} else if err != nil {
		row.Verdict, row.Error = JudgeError, err.Error()
		row.Note, _, _ = strings.Cut(row.Error, "\n")
	} else {
		row.Verdict, row.Seconds, row.Memory, row.Accepted, row.Tried = r.Verdict, r.Slowest.Seconds, r.Memory, r.Accepted, r.Tried
		row.Board, row.Note, row.Report = r.Board(), r.Brief(), r
	}
	return row
}

// asText escapes a name that is not UTF-8, since JSON would make all such bytes alike.
func asText(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return report.OneLine(name)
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

// notInFileNames matches all that some system or shell would trip on.
var notInFileNames = lazy.Regexp(`[^\pL\pM\pN._+-]+`)

// savedReport matches the names that save gives to reports.
var savedReport = lazy.Regexp(`-(ac|wa|tle|re|ole|mle|ce|je)-\d+\.txt$`)

// save writes the report and any failing input, as "ann_main.cpp-wa-1.txt" for ann/main.cpp.
// They are for the author, so they hold no path of this machine.
func (row *Row) save(ctx context.Context, folder string) error {
	const longest = 200 // bytes, of the 255 that a name may have
	name := notInFileNames().ReplaceAllString(row.ownName, "_")
	name = strings.TrimLeft(strings.ToValidUTF8(name[max(len(name)-longest, 0):], ""), "._+-")
	stem, err := crosscheck.SaveNumbered(ctx, folder, name+"-"+strings.ToLower(string(row.Verdict)), row.files)
	if err != nil {
		return err
	}
	stem = filepath.Join(folder, stem)
	if row.reportFile = stem + ".txt"; row.Report != nil && row.Report.Failure != nil {
		row.Report.SavedAs(stem)
		row.Saved = stem + ".in"
	}
	return nil
}

func (row *Row) files(stem string) map[string][]byte {
	heading := report.OneLine(row.ownName) + "\n\n"
	r := row.Report
	if r == nil {
		meaning := map[crosscheck.Verdict]string{CompileError: "compile error", JudgeError: "it could not be judged"}[row.Verdict]
		return map[string][]byte{stem + ".txt": fmt.Appendf(nil, "%s%s: %s\n%s\n", heading, row.Verdict, meaning, report.Printable(row.Error))}
	}
	r.SavedAs(stem)
	text := heading + r.Text(report.Style{})
	if warnings := r.Warnings(); warnings != "" {
		text += "\nThe compiler's warnings:\n" + report.Printable(warnings) + "\n"
	}
	files := r.Inputs(stem)
	files[stem+".txt"] = []byte(text)
	return files
}
