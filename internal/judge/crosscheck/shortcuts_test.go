package crosscheck

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck/testdata/shortcuts/astar"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck/testdata/shortcuts/blind"
	"github.com/exitgrid/exitgrid/internal/judge/crosscheck/testdata/shortcuts/misjudging"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

var (
	slowShortcuts = flag.Bool("shortcuts", false, "run and count every solver of testdata/shortcuts, which takes minutes")
	rounds        = flag.Int("rounds", 0, "how many default runs to give a right solver while the cores are kept busy")
)

// Each shortcut must be found within so many files, and its mistakes are counted in fewer.
const searchedFiles, countedFiles = 100, 50

// A shortcut is a wrong solution of testdata/shortcuts, called in this process.
type shortcut struct {
	name string
	run  func(name string, input io.Reader, output io.Writer)
}

func allShortcuts() (all []shortcut) {
	for _, name := range astar.Names() {
		all = append(all, shortcut{name, astar.Run})
	}
	for _, name := range blind.Names() {
		all = append(all, shortcut{name, blind.Run})
	}
	return all
}

// mistakes returns the indexes of the cases of a file that are answered wrongly.
func (s shortcut) mistakes(t *testing.T, file File) (wrong []int) {
	input, err := file.Input()
	fixture.Check(t, err)
	var output strings.Builder
	s.run(s.name, bytes.NewReader(input), &output)
	answers := strings.Fields(output.String())
	for i, c := range file.Cases {
		if answers[i] != strconv.Itoa(c.Distance) {
			wrong = append(wrong, i)
		}
	}
	return wrong
}

// defaultFiles returns the first n files of a default run that has all the time it needs.
func defaultFiles(t *testing.T, db *query.DB, n int) (files []File) {
	plan, err := Strong(t.Context(), db, db.Tables(), DefaultCases, time.Hour, 1)
	fixture.Check(t, err)
	for file, err := range plan.Files {
		fixture.Check(t, err)
		if files = append(files, file); len(files) == n {
			break
		}
	}
	return files
}

// likelyFile says which file to try first, for the shortcuts that are found late. It only
// saves time: if the cases change, the test goes on to the other files.
var likelyFile = map[string]int{
	"box": 9, "forgets-numbers": 7, "forgets-size": 12, "hash": 25, "hash-base-31": 21, "hash-multiply": 7,
	"keeps-its-distance": 24, "last-two-near-exit": 14, "no-zigzag": 27, "node-cap": 17, "queue": 12,
}

func TestTheDefaultFilesFailEveryShortcut(t *testing.T) {
	if testing.Short() {
		t.Skip("it is a long search, and the same on every system")
	}
	files := defaultFiles(t, fixture.Open(t, fixture.Build(t)), searchedFiles)
	for _, file := range files[:2] {
		if wrong := (shortcut{"none", astar.Run}).mistakes(t, file); len(wrong) > 0 {
			t.Fatalf("with no shortcut, it is wrong on %v", file.Cases[wrong[0]])
		}
	}
	for _, s := range allShortcuts() {
		fails := func(file File) bool { return len(s.mistakes(t, file)) > 0 }
		if n, known := likelyFile[s.name]; known && fails(files[n-1]) {
			continue
		}
		if !slices.ContainsFunc(files, fails) {
			t.Errorf("%s passes %d files", s.name, len(files))
		}
	}
}

func TestAClassesCasesFailHighEstimatesAndFalseSymmetries(t *testing.T) {
	if testing.Short() {
		t.Skip("it is a long search, and the same on every system")
	}
	db := fixture.Open(t, fixture.Build(t))
	// One of those written blind, transpose-about-exit, passes: docs/performance.md says so.
	names := slices.DeleteFunc(misjudging.Names(), func(name string) bool { return name == "transpose-about-exit" })
	for seed := range uint64(5) {
		plan, err := Strong(t.Context(), db, db.Tables(), 4000, 0, seed+1)
		fixture.Check(t, err)
		files := filesOf(t, plan)
		for _, name := range names {
			if !slices.ContainsFunc(files, func(f File) bool { return len(shortcut{name, misjudging.Run}.mistakes(t, f)) > 0 }) {
				t.Errorf("%s passes with seed %d", name, seed+1)
			}
		}
		names = []string{"linear-conflict", "even-mirror"}
	}
}

func TestALineWithNoDetourPointsAtItsOnlyBestMove(t *testing.T) {
	db := fixture.Open(t, fixture.Build(t, store.Tables(3, 4, 2)...))
	for board, want := range map[string]string{
		"xoo/1oo/o2o":         "move 1, 1U, from 2,1 to 1,1, 0 steps from the exit",
		"xooo/oooo/2ooo/ooo1": "move 4",
		"x2o/ooo/oo1":         "", // its detour is shown
		"x1o/ooo/ooo":         "move 1, 1L",
	} {
		p := fixture.Position(t, board)
		distance, err := db.Distance(p)
		fixture.Check(t, err)
		wrong := Trial{File: File{Cases: []query.Case{{Position: p, Distance: distance}}}, Verdict: WrongAnswer, Answers: []string{"99"}}
		text, j := failedAs(t, db, Options{}, wrong, Shrunk{Trial: wrong, Cause: OneCase})
		shown := j.Failure.Shown[0]
		if want == "" && (shown.OnlyBest != nil || len(shown.Detours) == 0 || strings.Contains(text, "only best")) ||
			want != "" && (!strings.Contains(text, "  the only best move: "+want) || !strings.HasPrefix(fmt.Sprint(shown.OnlyBest), want)) {
			t.Errorf("the JSON has %v, and the report is:\n%s", shown.OnlyBest, text)
		}
	}
}

// withDefaults does what crosscheck does with no flags, up to the first failure.
func withDefaults(t *testing.T, db *query.DB, seed uint64, words ...string) *Report {
	plan, err := Strong(t.Context(), db, db.Tables(), DefaultCases, DefaultTime, seed)
	fixture.Check(t, err)
	o, err := untilFailure(t.Context(), Judge{Solution: command(DefaultTimeout, 0, words...), Jobs: runtime.GOMAXPROCS(0)}, plan)
	fixture.Check(t, err)
	return o
}

func TestADefaultRunFindsEveryShortcutInTime(t *testing.T) {
	if !*slowShortcuts {
		t.Skip("it needs -shortcuts")
	}
	db, program := fixture.Open(t, fixture.Build(t)), compiled(t, "./testdata/shortcuts")
	for _, s := range allShortcuts() {
		if o := withDefaults(t, db, 1, program, s.name); o.Failure == nil || o.Verdict != WrongAnswer {
			t.Errorf("%s gets no wrong answer in %d cases", s.name, o.Accepted)
		} else {
			t.Logf("%s is found on file %d", s.name, o.Failure.File.Number)
		}
	}
}

// It prints, for each, its first wrong case, and its wrong answers among strong and uniform cases.
func TestEveryShortcutIsRarelyWrong(t *testing.T) {
	if !*slowShortcuts {
		t.Skip("it needs -shortcuts")
	}
	const rarerThan = 500
	db := fixture.Open(t, fixture.Build(t))
	strong, uniform := defaultFiles(t, db, searchedFiles), []File(nil)
	request := suite.Request{Tables: db.Tables(), Count: game.ContestCases, Seed: 1, Uniform: true}
	for cases, err := range suite.Files(t.Context(), db, request, countedFiles) {
		fixture.Check(t, err)
		uniform = append(uniform, File{Cases: cases})
	}
	for _, s := range allShortcuts() {
		t.Run(s.name, func(t *testing.T) {
			inStrong, inUniform := s.mistakesInAll(t, strong[:countedFiles]), s.mistakesInAll(t, uniform)
			found := inStrong
			if len(found) == 0 {
				found = s.mistakesInAll(t, strong)
			}
			if len(found) == 0 || len(inUniform)*rarerThan >= countedFiles*game.ContestCases {
				t.Fatalf("it is wrong on %d strong cases and %d uniform ones", len(found), len(inUniform))
			}
			fmt.Printf("| `%s` | %d | %d | %d |\n", s.name, found[0], len(inStrong), len(inUniform))
		})
	}
}

// mistakesInAll returns the numbers of the cases that are answered wrongly, from 1.
func (s shortcut) mistakesInAll(t *testing.T, files []File) (numbers []int) {
	for n, file := range files {
		for _, i := range s.mistakes(t, file) {
			numbers = append(numbers, n*game.ContestCases+i+1)
		}
	}
	return numbers
}

func TestARightSolverPassesOnABusyMachine(t *testing.T) {
	if *rounds == 0 {
		t.Skip("it needs -rounds")
	}
	db, program := fixture.Open(t, fixture.Build(t)), compiled(t, "./testdata/shortcuts")
	var load sync.WaitGroup
	defer load.Wait()
	busy, rest := context.WithCancel(t.Context())
	defer rest()
	// These are programs, since busy goroutines would starve only the judge.
	for range 2 * runtime.NumCPU() {
		load.Go(func() { _ = exec.CommandContext(busy, "sh", "-c", "while :; do :; done").Run() })
	}
	for round := range *rounds {
		o := withDefaults(t, db, uint64(round+1), program, "none")
		if o.Failure != nil {
			t.Errorf("seed %d: %s", round+1, o.Verdict)
		}
		t.Logf("seed %d: %d cases are accepted", round+1, o.Accepted)
	}
}
