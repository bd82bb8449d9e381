package climb

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/internal/system/inorder"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Generator yields the cases of a request, from a scope in place of its tables.
type Generator struct {
	searcher *answer.Searcher
	request  suite.Request
	shapes   []starts.Shape
}

// Scope fills in what a scope leaves open: the contest's sizes that have room for more
// than its pieces, and those pieces.
func Scope(chosen scope.Scope) scope.Scope {
	return chosen.Or(scope.Scope{
		Size:   scope.Span{Min: 4, Max: game.ContestSize},
		Pieces: scope.Span{Min: game.ContestPieces + 1, Max: game.MaxOnBoard},
	})
}

// New returns a generator, once the database has the tables that guide its searches. It
// refuses a filter that is known to take nothing, over which climbs would fail only slowly.
func New(ctx context.Context, searcher *answer.Searcher, chosen scope.Scope, r suite.Request) (*Generator, error) {
	chosen = Scope(chosen)
	shapes := shapesOf(chosen)
	if len(shapes) == 0 {
		size := chosen.Size.Max
		return nil, fmt.Errorf("there is no start of --pieces %v: a %d×%[2]d board holds at most %d", chosen.Pieces, size, scope.MostApart(size))
	}
	if err := checkReach(shapes, r.Filter); err != nil {
		return nil, err
	}
	chosen.Size.Min = shapes[len(shapes)-1].Size
	// One build, or one error, covers every table that is lacking.
	db, err := searcher.Tables.Supply(ctx, store.Tables(chosen.Size.Min, chosen.Size.Max, min(chosen.Pieces.Max, guided.Pieces))...)
	if err != nil {
		return nil, err
	}
	return &Generator{searcher, r, shapes}, checkCatalogue(db, chosen, r.Filter)
}

// climbsPerJob is how many climbs a job has in each round, so that it seldom waits for another.
const climbsPerJob = 8

// patience is how many climbs in a row may find nothing new before a stream ends.
const patience = 100

// Stream yields distinct cases until it finds no more. It works only while it is asked for
// one. Up to the wanted number it uses every job and shows its progress; after that it uses
// one thread, since solutions may be running against a time limit. An error is the last
// thing that it yields.
func (g *Generator) Stream(ctx context.Context, wanted int) iter.Seq2[query.Case, error] {
	return func(yield func(query.Case, error) bool) {
		progress := g.searcher.Log.Progress("choosing", "case")
		defer g.searcher.Log.ClearStatus()
		seen := map[game.Position]bool{}
		for number, fruitless := 0, 0; ; {
			jobs, climbs := 1, 1
			if len(seen) < wanted {
				progress.Update(nil, int64(len(seen)), int64(wanted))
				jobs = g.searcher.Jobs()
				climbs = min(climbsPerJob*jobs, max(wanted-len(seen), jobs))
			}
			for _, r := range g.runClimbs(ctx, jobs, number, climbs) {
				if err := cmp.Or(ctx.Err(), r.err); err != nil {
					yield(query.Case{}, err)
					return
				}
				number++
				if c, ok := g.takeBest(r.trail, seen); ok {
					if fruitless = 0; !yield(c, nil) {
						return
					}
				} else if fruitless++; fruitless == patience {
					return
				}
			}
		}
	}
}

// takeBest returns the last case of a trail that has not been seen, and notes it.
func (g *Generator) takeBest(trail []query.Case, seen map[game.Position]bool) (query.Case, bool) {
	for _, c := range slices.Backward(trail) {
		key := c.Position
		if g.request.NoTwins {
			key = key.Canonical()
		}
		if !seen[key] {
			seen[key] = true
			return c, true
		}
	}
	return query.Case{}, false
}

type result struct {
	number int
	trail  []query.Case
	err    error
}

// runClimbs runs so many climbs side by side, numbered from first.
func (g *Generator) runClimbs(ctx context.Context, jobs, first, climbs int) []result {
	results := make([]result, climbs)
	for i := range results {
		results[i].number = first + i
	}
	inorder.Each(ctx, jobs, results, 1, func(_ int, one []result) {
		one[0].trail, one[0].err = g.runClimb(ctx, one[0].number)
	})
	return results
}

func (g *Generator) runClimb(ctx context.Context, number int) ([]query.Case, error) {
	// Each shape has each goal in turn, and neighbouring shapes have different ones.
	round, place := number/len(g.shapes), number%len(g.shapes)
	c := climb{
		random: rand.New(rand.NewPCG(g.request.Seed, uint64(number))), filter: g.request.Filter,
		shape: g.shapes[place], goal: goals[(round+place)%len(goals)],
		searcher: g.searcher,
	}
	switch {
	case g.request.Uniform:
		return c.draw(ctx, g.shapes)
	case needsWin(c.filter) && !c.shape.IsWinnable():
		return nil, nil
	case c.filter == query.Only(query.ByDistance, game.Unsolvable):
		c.goal = unsolvable
	case c.goal == unsolvable && c.filter != query.Filter{}:
		c.goal = mostDetours
	}
	return c.run(ctx)
}

// Files yields n shuffled files of the request's count, with no case twice. An error is the
// last thing that it yields.
func (g *Generator) Files(ctx context.Context, n int) iter.Seq2[[]query.Case, error] {
	return func(yield func([]query.Case, error) bool) {
		random, count, found := suite.Seeded(g.request.Seed), g.request.Count, 0
		var file []query.Case
		for c, err := range g.Stream(ctx, n*count) {
			if err != nil {
				yield(nil, err)
				return
			}
			if file, found = append(file, c), found+1; len(file) < count {
				continue
			}
			g.searcher.Log.ClearStatus()
			if suite.Shuffle(random, file); !yield(file, nil) || found == n*count {
				return
			}
			file = nil
		}
		err := fmt.Errorf("the search found %s, and %d are wanted; it gave up after %d tries in a row that found no other", report.Count(found, "case"), n*count, patience)
		yield(nil, report.Advise(err, "Widen the filter, --size or --pieces, or ask for fewer. Without --guided, gen finds every start that a table holds."))
	}
}

// shapesOf returns the shapes of a scope that have a start, the largest first.
func shapesOf(chosen scope.Scope) (shapes []starts.Shape) {
	for size := chosen.Size.Max; size >= chosen.Size.Min; size-- {
		for pieces := min(chosen.Pieces.Max, scope.MostApart(size)); pieces >= chosen.Pieces.Min; pieces-- {
			shapes = append(shapes, starts.Shape{Size: size, Pieces: pieces})
		}
	}
	return shapes
}
