package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/dev/wine"
	"github.com/exitgrid/exitgrid/internal/judge/process"
	"github.com/exitgrid/exitgrid/internal/judge/source"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// failedAs returns the report of a command whose failure shrinks to a given one.
func failedAs(t *testing.T, db *query.DB, o Options, found Trial, shrunk Shrunk) (string, *Report) {
	r := newReport(o, Tables(db), Plan{})
	r.add(found)
	r.shrunk = shrunk
	fixture.Check(t, r.finish(db))
	return r.Text(report.Style{}), r
}

func lone(t *testing.T, path string) *source.Submission {
	s, err := source.Lone(path)
	fixture.Check(t, err)
	return &s
}

func kindsOf(notes []Note) (kinds []string) {
	for _, n := range notes {
		kinds = append(kinds, n.Kind)
	}
	return kinds
}

// The sources in testdata/habits solve one piece, each with one habit.
func TestSourcesAsContestantsWriteThem(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(2, 6, 1)...))
	strong, err := Strong(t.Context(), db, db.Tables(), 250, 0, 1)
	fixture.Check(t, err)
	plan := Given(filesOf(t, strong)...)
	compilers := map[string]string{".c": "gcc", ".cpp": "g++", ".java": "javac", ".pas": "fpc"}
	for _, test := range []struct {
		file    string
		memory  int64
		verdict Verdict // AC if empty
		cause   Cause
		notes   string // their kinds
		says    string // a pattern
		sampled bool
	}{
		{file: "gets.cpp", notes: "compiled-as", says: `note: it was compiled as C\+\+11 `},
		{file: "global-data.cpp", notes: "compiled-as", says: `compiled as C\+\+14 `},
		{file: "int64.cpp", notes: "compiled-as", says: `compiled as C\+\+17 .*%I64d as %lld`},
		{file: "newer.cpp", notes: "compiled-as", says: `compiled as C\+\+20 `},
		{file: "bom.java", memory: 128 << 20, notes: "heap-limit", sampled: true},
		{file: "gbk.java", memory: 32 << 20, notes: "compiled-as heap-limit", says: "GBK", sampled: true},
		{file: "garbage.java", memory: 128 << 20, notes: "heap-limit", sampled: true},
		{file: "garbage.java", memory: 4 << 20, verdict: MemoryLimit, cause: OneCase, notes: "heap-limit", says: `it passed 4.0 MiB`, sampled: true},
		{file: "garbage.java", notes: "contest-memory", says: `above the contest's limit of 32 MiB`, sampled: true},
		{file: "walk.pas"},
		{file: "scratch.c"},
		{file: "trailing-space.cpp", notes: "presentation", says: `"presentation error": line 1 of the output for file 1 is "\d+ \\n"`},
		{file: "void-main.c", verdict: RuntimeError, cause: BadExit, notes: "missing-return", says: `(?s)answers were all right.*return 0.*void-main.c:3:.*-Wmain`},
		{file: "no-return.cpp", verdict: RuntimeError, cause: MissingReturn, notes: "missing-return",
			says: `(?s)answers were all right.*return 0.*no-return.cpp:3:.*-Wreturn-type`},
		{file: "recursion.c", verdict: MemoryLimit, cause: OneCase, notes: "stack-overflow", says: `ran out of stack`, sampled: true},
		{file: "recursion.c", memory: NoMemoryLimit, verdict: RuntimeError, cause: AnyInput, notes: "stack-overflow", says: `overflowed its stack of 256 MiB`, sampled: true},
	} {
		t.Run(test.file, func(t *testing.T) {
			t.Parallel()
			if test.sampled && runtime.GOOS != "linux" && runtime.GOOS != "windows" {
				t.Skip("it needs the memory to be sampled")
			}
			if test.file == "gets.cpp" && runtime.GOOS == "windows" {
				test.notes, test.says = "", "" // MinGW has gets in every standard
			}
			if test.notes == "stack-overflow" {
				wine.Skip(t, wine.LosesOverflows)
			}
			fixture.NeedCompilers(t, compilers[filepath.Ext(test.file)])
			o := Options{
				Source:  lone(t, filepath.Join("testdata", "habits", test.file)),
				Timeout: patient, Memory: test.memory, Jobs: 2, ShrinkTime: time.Hour, Log: terminal.NewLog(io.Discard),
			}
			plan := plan
			if test.cause == OneCase || test.cause == AnyInput {
				plan = planOf([]query.Case{{Position: fixture.Position(t, "x1/oo"), Distance: 1}}) // there is little to shrink
			}
			j, err := o.Check(t.Context(), Tables(db), plan)
			fixture.Check(t, err)
			text := j.Text(report.Style{})
			if j.Verdict != cmp.Or(test.verdict, Accepted) || !slices.Equal(kindsOf(j.Notes), strings.Fields(test.notes)) ||
				!regexp.MustCompile(test.says).MatchString(text) {
				t.Fatalf("with the notes %q, the report is:\n%s", kindsOf(j.Notes), text)
			}
			if f, blames := j.Failure, test.cause == OneCase; f != nil && (f.Cause != test.cause || (len(f.Shown) > 0) != blames || strings.Contains(text, "expected:") != blames) {
				t.Errorf("with the cause %s, the report is:\n%s", f.Cause, text)
			}
		})
	}
}

func TestHintsComeWithTheirCommands(t *testing.T) {
	fixture.NeedCompilers(t, "python3", "pypy3")
	db := fixture.Open(t, fixture.Build(t, store.Tables(2, 2, 1)...))
	file := File{Cases: []query.Case{{Position: fixture.Position(t, "x1/oo"), Distance: 1}}}
	busy := Trial{File: file, Verdict: TimeLimit, Result: process.Result{Time: time.Second, CPU: time.Second}}
	asleep := Trial{File: file, Verdict: TimeLimit, Result: process.Result{Time: time.Second}}
	for _, test := range []struct {
		command     string
		shrunk      Shrunk
		notes, says string
	}{
		{"python3 slow.py", Shrunk{Trial: busy, Cause: OneCase}, "pypy", "Try: exitgrid crosscheck --seed 2 -- pypy3 slow.py"},
		{"python3 slow.py", Shrunk{Trial: asleep, Cause: OneCase}, "idle", "slept or was blocked"},
		{"./slow", Shrunk{Trial: busy, Cause: OneCase}, "", "Shrunk to one case"},
		{"./scratch", Shrunk{Trial: Trial{File: file, Verdict: WrongAnswer}, Cause: SideBySide}, "", "try --jobs 1"},
	} {
		text, j := failedAs(t, db, Options{Command: strings.Fields(test.command), Invocation: "exitgrid crosscheck --seed 2"}, test.shrunk.Trial, test.shrunk)
		if !slices.Equal(kindsOf(j.Notes), strings.Fields(test.notes)) || !strings.Contains(text, test.says) || !strings.Contains(j.Failure.Diagnosis, test.says) {
			t.Errorf("with the notes %q, the report is:\n%s", kindsOf(j.Notes), text)
		}
	}
}

func TestAPauseIsNamed(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(2, 2, 1)...))
	file := File{Cases: []query.Case{{Position: fixture.Position(t, "x1/oo"), Distance: 1}}}
	for _, test := range []struct {
		ran   process.Result
		notes string
	}{
		{process.Result{Output: []byte("1\r\nPress any key to continue . . . \r\n")}, "pause"},
		{process.Result{Output: []byte("1\xc7\xeb\xb0\xb4\xc8\xce\xd2\xe2\xbc\xfc\xbc\xcc\xd0\xf8. . . ")}, "pause"}, // Chinese, in GBK
		{process.Result{Output: []byte("1\nAppuyez sur une touche pour continuer... ")}, "pause"},
		{process.Result{Output: []byte("1\n"), End: process.OverTime, Time: time.Second}, "pause idle"},
		{process.Result{Output: []byte("1\n"), Errors: []byte("sh: 1: pause: not found\n")}, "pause-on-windows"},
		{process.Result{Output: []byte("1\n. . .\n. x .\n. . .\n")}, ""}, // a board, printed for debugging
		{process.Result{Output: []byte("1\nx . . .\n")}, ""},
	} {
		solution := func(context.Context, File) (process.Result, error) { return test.ran, nil }
		trial, err := Judge{Solution: solution}.try(t.Context(), file)
		fixture.Check(t, err)
		text, decoded := failedAs(t, db, Options{Command: []string{"./solution"}}, trial, Shrunk{Trial: trial, Cause: OneCase})
		if !slices.Equal(kindsOf(decoded.Notes), strings.Fields(test.notes)) || strings.Contains(text, `system("pause")`) != (test.notes != "") {
			t.Errorf("with the notes %q, the report is:\n%s", kindsOf(decoded.Notes), text)
		}
	}
}

func TestACompileErrorLeavesNothingBehind(t *testing.T) {
	fixture.NeedCompilers(t, "gcc")
	path := filepath.Join(t.TempDir(), "broken.c")
	fixture.Check(t, os.WriteFile(path, []byte("__int64 main(void) { return }\n"), 0o666))
	t.Setenv("TMPDIR", t.TempDir())
	t.Setenv("TMP", os.Getenv("TMPDIR"))
	_, err := Options{Source: lone(t, path)}.Check(t.Context(), Tables(nil), Plan{})
	if _, ok := errors.AsType[*source.CompileError](err); !ok {
		t.Errorf("got %v", err)
	}
	if left, _ := filepath.Glob(filepath.Join(os.TempDir(), "exitgrid-*")); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestTheUsualLimitOnMemory(t *testing.T) {
	aSource, contest := &source.Submission{}, starts.Shape{Size: 6, Pieces: 4}
	for _, test := range []struct {
		options Options
		largest starts.Shape
		want    string
	}{
		{Options{Source: aSource, Timeout: DefaultTimeout}, contest, "3s and 256 MiB"},
		{Options{Source: aSource}, starts.Shape{Size: 7, Pieces: 4}, "2.0 GiB"},
		{Options{Source: aSource}, starts.Shape{Size: 5, Pieces: 5}, "2.0 GiB"},
		{Options{Source: aSource, Compile: source.Options{Sanitize: true}}, contest, "2.0 GiB"},
		{Options{Source: aSource, Memory: 32 << 20}, starts.Shape{Size: 8, Pieces: 9}, "32 MiB"},
		{Options{Source: aSource, Memory: NoMemoryLimit}, contest, "any memory"},
		{Options{Command: []string{"./a"}}, contest, "any memory"},
	} {
		if text := newReport(test.options, nil, Plan{Largest: test.largest}).Text(report.Style{}); !strings.Contains(text, test.want+" a file, not confined") {
			t.Errorf("%+v on %v:\n%s", test.options, test.largest, text)
		}
	}
}
