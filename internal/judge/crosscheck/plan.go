package crosscheck

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/internal/judge/climb"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A File is what one run of a solution is given.
type File struct {
	Name  string // if it is the user's
	Cases []query.Case
	Text  []byte // if not nil, it is given in place of the clean judge file
}

// Input returns the file as the solution gets it.
func (f File) Input() (input []byte, err error) {
	if input = f.Text; input == nil {
		input, _, err = report.JudgeFiles(f.Cases)
	}
	return input, err
}

// A Plan is the files to try, in order.
type Plan struct {
	Files   iter.Seq2[File, error]
	Cases   int64         // in all, but for those that there may be time for
	Starts  int64         // in the tables that they are drawn from; 0 if they are the user's, or climbed
	Tables  []store.Table // those tables
	Largest starts.Shape  // the most size and pieces that a case may have
}

// Range says how large the cases may be, as in "up to 6×6 with 4 pieces".
func (p Plan) Range() string {
	return fmt.Sprintf("up to %d×%[1]d with %s", p.Largest.Size, report.Count(p.Largest.Pieces, "piece"))
}

// planOver returns a plan that is to draw from some tables.
func planOver(db *query.DB, tables []store.Table) (p Plan, _ error) {
	entries, err := db.Entries(tables)
	if err != nil {
		return p, err
	}
	if p.Starts = (query.Filter{}).Count(entries...); p.Starts == 0 {
		return p, errors.New("those tables have no start to try")
	}
	p.Tables = tables
	for _, t := range tables {
		p.Largest = p.Largest.Around(starts.Shape{Size: t.Size, Pieces: t.Pieces})
	}
	return p, nil
}

// inFiles cuts cases into files of the contest's length.
func inFiles(cases iter.Seq2[query.Case, error]) iter.Seq2[File, error] {
	return cut(cases, game.ContestCases)
}

// cut is inFiles with another length for the first file.
func cut(cases iter.Seq2[query.Case, error], first int) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		file, length := File{}, first
		for c, err := range cases {
			if file.Cases = append(file.Cases, c); len(file.Cases) < length && err == nil {
				continue
			}
			if !yield(file, err) || err != nil {
				return
			}
			file, length = File{}, game.ContestCases
		}
		if len(file.Cases) > 0 {
			yield(file, nil)
		}
	}
}

// MostCases bounds a Strong plan, whose cases are held in memory to be kept distinct.
const MostCases = 10_000_000

// Strong plans up to count cases of package suite, and then more for some time. The
// seed fixes the files; the time says only how many of them are tried.
func Strong(ctx context.Context, db *query.DB, tables []store.Table, count int, more time.Duration, seed uint64) (Plan, error) {
	p, err := planOver(db, tables)
	p.Cases = min(int64(count), p.Starts)
	p.Files = strongFiles(suite.Stream(ctx, db, suite.Request{Tables: tables, Seed: seed}), count, more, seed)
	return p, err
}

// Climbed is Strong for the cases of package climb, which no table need hold.
func Climbed(ctx context.Context, by *answer.Searcher, chosen scope.Scope, count int, more time.Duration, seed uint64) (Plan, error) {
	g, err := climb.New(ctx, by, chosen, suite.Request{Seed: seed})
	if err != nil {
		return Plan{}, err
	}
	chosen = climb.Scope(chosen)
	return Plan{Files: strongFiles(g.Stream(ctx, count), count, more, seed), Cases: int64(count), Largest: starts.Shape{Size: chosen.Size.Max, Pieces: chosen.Pieces.Max}}, nil
}

// strongFiles yields the files of so many cases, and then more for some time.
func strongFiles(cases iter.Seq2[query.Case, error], count int, more time.Duration, seed uint64) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		var deadline time.Time
		tried := 0
		for file, err := range cut(cases, count) {
			var goOn bool
			if tried == 0 && err == nil {
				goOn = yieldOpening(file.Cases, seed, yield)
				deadline = time.Now().Add(more)
			} else {
				goOn = yield(file, err)
			}
			if tried += len(file.Cases); !goOn || tried >= MostCases || !time.Now().Before(deadline) {
				return
			}
		}
	}
}

// yieldOpening gives the smallest boards the first file to themselves, where a fault
// is quick to show and easy to read. The cases keep their order until they are in
// files, so that near twins stay together.
func yieldOpening(cases []query.Case, seed uint64, yield func(File, error) bool) (more bool) {
	order := make([]int, len(cases))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cases[i].Position.Size() - cases[j].Position.Size() })
	split, random := min(game.ContestCases, len(cases)/5), suite.Seeded(seed)
	for _, group := range [][]int{order[:split], order[split:]} {
		slices.Sort(group)
		for part := range slices.Chunk(group, game.ContestCases) {
			var file File
			for _, i := range part {
				file.Cases = append(file.Cases, cases[i])
			}
			if suite.ShuffleFile(random, file.Cases); !yield(file, nil) {
				return false
			}
		}
	}
	return true
}

// Every plans every start of some tables, at every exit.
func Every(ctx context.Context, db *query.DB, tables []store.Table) (Plan, error) {
	p, err := planOver(db, tables)
	p.Cases = p.Starts
	p.Files = inFiles(func(yield func(query.Case, error) bool) {
		for _, t := range tables {
			for _, t.Exit = range t.Exits() {
				for c, err := range db.Starts(ctx, t, query.Filter{}) {
					if !yield(c, err) {
						return
					}
				}
			}
		}
	})
	return p, err
}

// Answer returns a file of the user's own positions, with their answers.
func Answer(ctx context.Context, reference Reference, name string, positions []game.Position) (File, error) {
	if len(positions) == 0 {
		return File{}, fmt.Errorf("%s has no case to try", name)
	}
	numbered := make([]game.Position, len(positions))
	for i, p := range positions {
		if !p.IsStart() {
			return File{}, fmt.Errorf("%s: case %d (%v) has a piece on the exit, which a judge file cannot show", name, i+1, p)
		}
		numbered[i], _ = game.NewPosition(p.Size(), p.Exit(), starts.Cells(p)...) // the same board, with its pieces numbered from 1
	}
	distances, err := reference.Distances(ctx, numbered)
	if err != nil {
		return File{}, err
	}
	f := File{Name: name}
	for i, p := range numbered {
		f.Cases = append(f.Cases, query.Case{Position: p, Distance: distances[i]})
	}
	return f, nil
}

// Given plans some files, in their order. It cuts those that are longer than the
// contest's, unless they are to be given as they are.
func Given(files ...File) (p Plan) {
	var parts []File
	for _, f := range files {
		p.Cases += int64(len(f.Cases))
		for _, c := range f.Cases {
			p.Largest = p.Largest.Around(starts.ShapeOf(c.Position))
		}
		if f.Text != nil || len(f.Cases) <= game.ContestCases {
			parts = append(parts, f)
			continue
		}
		for first := 0; first < len(f.Cases); first += game.ContestCases {
			end := min(first+game.ContestCases, len(f.Cases))
			parts = append(parts, File{Name: fmt.Sprintf("%s, cases %d-%d", f.Name, first+1, end), Cases: f.Cases[first:end]})
		}
	}
	p.Files = func(yield func(File, error) bool) {
		for _, f := range parts {
			if !yield(f, nil) {
				return
			}
		}
	}
	return p
}

// Held returns the plan with its files in memory, so that they are chosen only once. Those of
// some further cases that it does not have already become its last file.
func (p Plan) Held(further File) (Plan, error) {
	var files []File
	for file, err := range p.Files {
		if err != nil {
			return p, err
		}
		files = append(files, file)
		further.Cases = slices.DeleteFunc(further.Cases, func(c query.Case) bool { return slices.Contains(file.Cases, c) })
	}
	if len(further.Cases) > 0 {
		files = append(files, further)
	}
	given := Given(files...)
	p.Files, p.Cases = given.Files, given.Cases
	return p, nil
}
