package climb

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/answer"
	"github.com/exitgrid/exitgrid/internal/app/database"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/terminal"
	"github.com/exitgrid/exitgrid/internal/dev/fixture"
	"github.com/exitgrid/exitgrid/internal/judge/suite"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

func searcherOf(t *testing.T, path string, jobs int) *answer.Searcher {
	tables := database.Find(path, func(string) {})
	t.Cleanup(tables.Close)
	return (&answer.Source{Tables: tables, Log: terminal.NewLog(io.Discard)}).Searcher(jobs)
}

func only(size, pieces int) scope.Scope {
	return scope.Scope{Size: scope.Span{Min: size, Max: size}, Pieces: scope.Span{Min: pieces, Max: pieces}}
}

func firstFile(ctx context.Context, s *answer.Searcher, chosen scope.Scope, r suite.Request) ([]query.Case, error) {
	g, err := New(ctx, s, chosen, r)
	if err != nil {
		return nil, err
	}
	for file, err := range g.Files(ctx, 1) {
		return file, err
	}
	return nil, errors.New("there is no file")
}

func mustFirstFile(t *testing.T, s *answer.Searcher, chosen scope.Scope, r suite.Request) []query.Case {
	t.Helper()
	file, err := firstFile(t.Context(), s, chosen, r)
	if err != nil || len(file) != r.Count {
		t.Fatalf("%+v: %d cases, %v", r, len(file), err)
	}
	return file
}

func TestCases(t *testing.T) {
	five, six := fixture.Build(t, store.Tables(2, 5, 5)...), fixture.Build(t, store.Tables(5, 5, 6)...)
	searcher, whole := searcherOf(t, five, 2), fixture.Open(t, six)
	request := suite.Request{Count: 48, Seed: 3}
	strong := mustFirstFile(t, searcher, only(5, 6), request)

	t.Run("have the answers of the whole table, and are stronger than its starts", func(t *testing.T) {
		entries, err := whole.Entries(slices.DeleteFunc(whole.Tables(), func(t store.Table) bool { return t.Pieces != 6 }))
		fixture.Check(t, err)
		many, rare, unsolvable := query.Filter{By: query.ByDetours, Min: 7, Max: 99}, 0, 0
		for _, c := range strong {
			if want, err := whole.Distance(c.Position); err != nil || want != c.Distance || !c.Position.IsStart() {
				t.Errorf("%v: got %d, want %d, %v", c.Position, c.Distance, want, err)
			}
			if many.Meets(c) {
				rare++
			} else if c.Distance == game.Unsolvable {
				unsolvable++
			}
		}
		share := float64(many.Count(entries...)) / float64(query.Filter{}.Count(entries...))
		if share > 0.05 || rare < len(strong)/2 || unsolvable < 3 || unsolvable > len(strong)/4 {
			t.Errorf("of %d, %d are unsolvable, and %d have the detours of %.3f of all starts", len(strong), unsolvable, rare, share)
		}
	})
	t.Run("are fixed by the seed alone", func(t *testing.T) {
		for _, other := range []*answer.Searcher{searcherOf(t, five, 1), searcherOf(t, six, 5)} {
			if !slices.Equal(mustFirstFile(t, other, only(5, 6), request), strong) {
				t.Errorf("%d jobs give other cases", other.Jobs())
			}
		}
		if slices.Equal(mustFirstFile(t, searcher, only(5, 6), suite.Request{Count: 48, Seed: 4}), strong) {
			t.Error("another seed gives the same cases")
		}
	})
	t.Run("past the tables have the answers of A*", func(t *testing.T) {
		for _, c := range mustFirstFile(t, searcher, scope.Scope{Size: scope.Span{Min: 4, Max: 4}}, suite.Request{Count: 12}) {
			if want, err := new(solver.Solver).Distance(t.Context(), c.Position); err != nil || want != c.Distance {
				t.Errorf("%v: got %d, want %d, %v", c.Position, c.Distance, want, err)
			}
		}
	})
	t.Run("meet the filter", func(t *testing.T) {
		for _, f := range []query.Filter{
			query.Only(query.ByDistance, game.Unsolvable), query.Only(query.ByDetours, 0), query.Only(query.ByDetours, 9),
			{By: query.ByDistance, Min: 33, Max: 35}, {By: query.ByDistance, Min: 0, Max: 16},
		} {
			for _, c := range mustFirstFile(t, searcher, only(5, 6), suite.Request{Count: 8, Filter: f}) {
				if want, _ := whole.Distance(c.Position); !f.Meets(c) || want != c.Distance {
					t.Errorf("%+v took %v, whose distance is %d", f, c, want)
				}
			}
		}
	})
	t.Run("run out with an error that counts them", func(t *testing.T) {
		for want, r := range map[string]suite.Request{
			"found 12 cases, and 13":    {Count: 13, Uniform: true},
			"found 2 cases, and 3":      {Count: 3, NoTwins: true},
			"no start meets the filter": {Count: 1, Filter: query.Only(query.ByDetours, 1)},
		} {
			if _, err := firstFile(t.Context(), searcher, only(2, 1), r); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v: got %v, want %q", r, err, want)
			}
		}
	})
	t.Run("end with their context", func(t *testing.T) {
		g, err := New(t.Context(), searcher, only(5, 6), request)
		fixture.Check(t, err)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		for _, err = range g.Stream(ctx, 1000) {
			cancel()
		}
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestALimitOnWorkIsExact(t *testing.T) {
	p := fixture.Position(t, "x9o4o/7o6o1/o5o8o/3o2oo/ooooo")
	searcher := searcherOf(t, fixture.Build(t, store.TableFor(5, 5, p.Exit())), 1)
	want, work, err := searcher.Within(t.Context(), p, math.MaxInt64)
	fixture.Check(t, err)
	if got, again, err := searcher.Within(t.Context(), p, work); err != nil || got != want || again != work {
		t.Errorf("within %d positions: got %d after %d, %v; want %d", work, got, again, err, want)
	}
	for _, limit := range []int64{work - 1, work / 10} {
		if _, _, err := searcher.Within(t.Context(), p, limit); !errors.Is(err, answer.ErrTooHard) {
			t.Errorf("within %d of %d positions: got %v", limit, work, err)
		}
	}
	if bound, err := searcher.LowerBound(t.Context(), p); err != nil || bound <= p.Manhattan() || bound > want {
		t.Errorf("the lower bound of distance %d is %d, %v", want, bound, err)
	}
}
