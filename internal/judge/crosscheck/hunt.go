package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/judge/effort"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A search that is right can still be rejected for time, and strong cases are not slow ones. So a
// hunt times the solution on a few boards of each kind, goes on with the kinds that were slowest,
// and makes one legal file of the slowest boards and their images.
const (
	huntTime    = 1500 * time.Millisecond // for all but that file
	probeCases  = 4                       // enough to outweigh the noise of starting a program
	boardsEach  = 40                      // of a kind
	slowestFew  = 4                       // kinds that a later round goes on with
	nearlyLimit = 0.5                     // the share of the limit from which the file is saved
)

// A Hunt is how the slowest file that was found went.
type Hunt struct {
	Cases   int      `json:"cases"`
	Seconds float64  `json:"seconds"`
	Saved   []string `json:"saved,omitempty"`

	file File
}

// A probe is a few boards of one kind, with the rest of that kind.
type probe struct {
	cases, rest []query.Case
	each        time.Duration // a board
}

func nextProbe(cases []query.Case) *probe {
	n := min(len(cases), probeCases)
	return &probe{cases: cases[:n], rest: cases[n:]}
}

func slowestFirst(a, b *probe) int { return cmp.Compare(b.each, a.each) }

// hunt adds a Hunt to the report, or else a Failure.
func (r *Report) hunt(ctx context.Context, judge Judge, db *query.DB, probing time.Duration) error {
	r.options.Log.Progress("hunting for slow boards", "file").Update(nil, 0, 1)
	defer r.options.Log.ClearStatus()
	first, err := firstProbes(ctx, db, r.plan.Tables, r.options.Seed)
	if err != nil {
		return err
	}
	timed, err := r.timeProbes(ctx, judge, first, probing)
	if err != nil || r.Failure != nil || len(timed) == 0 {
		return err
	}
	file := File{Cases: slowestBoards(timed)}
	suite.Shuffle(suite.Seeded(r.options.Seed), file.Cases)
	// Nothing else runs now. A time-out is believed only if it comes again.
	t, err := judge.try(ctx, file)
	if err == nil && t.Verdict == TimeLimit {
		t, err = judge.try(ctx, file)
	}
	if err != nil {
		return err
	}
	r.Hunt, r.Memory = &Hunt{Cases: len(file.Cases), Seconds: t.Time.Seconds(), file: file}, max(r.Memory, t.Memory)
	if t.Verdict != Accepted {
		r.add(t)
	}
	if t.Verdict == TimeLimit {
		r.shrunk = Shrunk{Trial: t, Cause: SlowBoards}
	}
	return nil
}

// firstProbes has one for each kind, the likeliest to be slow first.
func firstProbes(ctx context.Context, db *query.DB, tables []store.Table, seed uint64) (probes []*probe, _ error) {
	random := suite.Seeded(seed)
	kinds, err := effort.Survey(ctx, db, random, tables, boardsEach)
	if err != nil {
		return nil, err
	}
	for _, kind := range kinds {
		cases := make([]query.Case, len(kind))
		for i, s := range kind {
			cases[i] = suite.RandomImage(random, s.Case)
		}
		probes = append(probes, nextProbe(cases))
	}
	// A search that deepens may never learn that there is no win.
	unsolvable, err := db.QuickSample(ctx, random, tables, query.Only(query.ByDistance, game.Unsolvable), boardsEach)
	if suite.Shuffle(random, unsolvable); len(unsolvable) > 0 {
		probes = slices.Insert(probes, min(len(probes), slowestFew), nextProbe(unsolvable))
	}
	return probes, err
}

// timeProbes runs rounds of probes until the time is up or one fails, and returns those that it has
// timed. The first round may take half of the time.
func (r *Report) timeProbes(ctx context.Context, judge Judge, round []*probe, limit time.Duration) (timed []*probe, _ error) {
	began, lastEnded := time.Now(), time.Now()
	// Only a first probe may run past the time: without it there would be no file.
	limited, stop := context.WithCancel(ctx)
	defer stop()
	var waiting []*probe // timed, and with more of their kind
	for until := limit / 2; len(round) > 0 && r.Failure == nil && limited.Err() == nil; until = limit {
		var files []File
		for _, p := range round {
			files = append(files, File{Cases: p.cases})
		}
		err := judge.Run(limited, Given(files...), func(t Trial) bool {
			if t.Verdict != Accepted {
				r.add(t)
				return false
			}
			if len(timed) == 0 {
				time.AfterFunc(limit-time.Since(began), stop)
			}
			p := round[0]
			p.each, round, lastEnded = t.Time/time.Duration(len(p.cases)), round[1:], time.Now()
			if timed = append(timed, p); len(p.rest) > 0 {
				waiting = append(waiting, p)
			}
			return time.Since(began) < until
		})
		if err != nil && (ctx.Err() != nil || !errors.Is(err, context.Canceled)) {
			return nil, err
		}
		if limited.Err() != nil && len(round) > 0 {
			// The probe that was stopped may well be the slowest of all.
			round[0].each = time.Since(lastEnded) / time.Duration(len(round[0].cases))
			timed = append(timed, round[0])
		}
		slices.SortStableFunc(waiting, slowestFirst)
		for round = nil; len(round) < slowestFew && len(waiting) > 0; waiting = waiting[1:] {
			round = append(round, nextProbe(waiting[0].rest))
		}
	}
	return timed, nil
}

// slowestBoards fills a file with distinct boards: those of the slowest probes, turned every way.
func slowestBoards(timed []*probe) (cases []query.Case) {
	slices.SortStableFunc(timed, slowestFirst)
	for _, p := range timed {
		for _, c := range p.cases {
			for s := range game.Symmetries {
				image := query.Case{Position: s.Position(c.Position), Distance: c.Distance}
				if len(cases) < game.ContestCases && !slices.Contains(cases, image) {
					cases = append(cases, image)
				}
			}
		}
	}
	return cases
}
