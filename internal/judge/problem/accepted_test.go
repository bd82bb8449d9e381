package problem

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck"
	"github.com/exitgrid/exitgrid/store"
)

// tried makes a version with a solution, which has mine.h beside it, and runs that.
func tried(t *testing.T, v Version, name, text string) (*Package, error) {
	folder := t.TempDir()
	v.Solution, v.TimeLimit = filepath.Join(folder, name), cmp.Or(v.TimeLimit, time.Minute)
	fixture.Check(t, errors.Join(os.WriteFile(v.Solution, []byte(text), 0o666), os.WriteFile(filepath.Join(folder, "mine.h"), nil, 0o666)))
	db := database(t, v)
	p, err := Make(t.Context(), db, v)
	if err == nil {
		err = p.TryAccepted(t.Context(), db, terminal.NewLog(io.Discard))
	}
	return p, err
}

func TestACoachsSolutionOpensALargerRange(t *testing.T) {
	needCompiler(t)
	astar := string(fixture.Read(t, "testdata/astar.cpp"))
	p, err := tried(t, Version{Scope: within(2, 4, 1, 6)}, "my A＊ (2).CC", astar)
	fixture.Check(t, err)
	if got := named(p, "submissions/", ""); len(got) != 1 || got[0] != "submissions/accepted/my_A_2.cpp" || string(p.Files[got[0]]) != astar {
		t.Errorf("the submissions are %v", got)
	}
	if p.tried.Accepted != int64(p.Cases+len(p.data[0].cases)) {
		t.Errorf("it was run on %d cases, and the secret ones alone are %d", p.tried.Accepted, p.Cases)
	}
	for _, want := range []string{"of the time limit of 60 s here", "the wrong solutions are left out"} {
		if summary := strings.Join(p.Summary("game"), "\n"); !strings.Contains(summary, want) {
			t.Errorf("the summary lacks %q:\n%s", want, summary)
		}
	}
}

func TestASolutionIsRefusedUnlessAJudgeWouldAcceptIt(t *testing.T) {
	needCompiler(t)
	v := Version{Scope: within(3, 3, 1, 2), Moves: true}
	changed := func(edits ...edit) string {
		text, err := editSource("deepen.cpp", true, edits)
		fixture.Check(t, err)
		return text
	}
	_, err := tried(t, v, "wrong.cpp", changed(edit{"int total = 2 *", "int total = 3 *"}))
	if refusal, ok := errors.AsType[*SolutionError](err); !ok || refusal.Report.Verdict != crosscheck.WrongAnswer {
		t.Errorf("a wrong solution gives %v", err)
	}
	for want, text := range map[string]string{
		"not in the form that a judge takes": changed(edit{"    std::cout << total;\n", ""}),
		"a judge gets only the one file":     "#include \"mine.h\"\nint main() {}\n",
		"compiles only as C++14":             "#include <iterator>\nusing namespace std;\nint data;\nint main() { return data; }\n",
	} {
		if _, err := tried(t, v, "mine.cpp", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestASolutionIsCompiledAsItsJudgeDoes(t *testing.T) {
	fixture.NeedCompilers(t, "g++", "rustc")
	for _, test := range []struct{ judge, name, text, want string }{
		{"hydro", "a.cpp", "#include <optional>\nstd::optional<int> n; int main() {}", "compiles it with -std=c++14 -O0"},
		{"domjudge", "a.rs", "fn main() { let _: u8 = 1u32.try_into().unwrap(); }", "compiles it with --edition=2015"},
	} {
		v := Version{Scope: within(2, 2, 1, 1), Judge: test.judge, TimeLimit: 20 * time.Second}
		if _, err := tried(t, v, test.name, test.text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: %v", test.judge, err)
		}
	}
}

func TestHydroRunsOnlyTheClassMain(t *testing.T) {
	fixture.NeedCompilers(t, "javac")
	v := Version{Scope: within(2, 2, 1, 1), Judge: "hydro", TimeLimit: 20 * time.Second}
	_, err := tried(t, v, "Main.java", "public class Game { public static void main(String[] a) {} }")
	if err == nil || !strings.Contains(err.Error(), "runs only the class Main, so rename Game") {
		t.Error(err)
	}
}

func TestOtherSubmissionsAreKeptOnlyWhereTheirVerdictsHold(t *testing.T) {
	small := Version{Scope: within(2, 3, 1, 3), Solution: "mine.cpp"}
	if !small.suitsWrongSolutions() {
		t.Error("a coach's solution costs the wrong ones")
	}
	if small.TimeLimit = 100 * time.Millisecond; small.suitsWrongSolutions() {
		t.Error("the wrong solutions are kept under a limit that nothing shows them to meet")
	}

	contest := Version{Scope: scope.Contest}
	entries, err := database(t, contest).Entries(contest.All())
	fixture.Check(t, err)
	m := &maker{Version: contest, entries: entries}
	if !m.plainSearchTimesOut() {
		t.Error("the contest has no slow solution")
	}
	if m.TimeLimit = time.Minute; m.plainSearchTimesOut() {
		t.Error("the slow solution is kept under a limit that it may meet")
	}
	m.TimeLimit, m.entries = 0, append(entries, store.Entry{Table: store.Table{Size: 6, Pieces: 6}})
	if m.plainSearchTimesOut() {
		t.Error("the slow solution is kept where it would run out of memory")
	}
}
