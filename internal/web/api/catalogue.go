package api

import (
	"context"
	"errors"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

const (
	defaultTop    = 10
	maxTop        = 100
	galleryStarts = 12
)

// A rated is a case with its difficulty.
type rated struct {
	query.Case
	Detours int `json:"detours"`
}

func rate(c query.Case) rated { return rated{c, c.Detours()} }

// shown returns a case with its detours if the request spoke of them.
func shown(c query.Case, withDetours bool) any {
	if withDetours {
		return rate(c)
	}
	return c
}

// survey returns the database, and its tables that a request's size and pieces choose. The
// route may take other parameters.
func (r Request) survey(ctx context.Context, others ...string) (*query.DB, []store.Table, error) {
	if err := r.refuseAllBut(append(others, "size", "pieces")); err != nil {
		return nil, nil, err
	}
	chosen, err := r.scope()
	if err != nil {
		return nil, nil, err
	}
	db, err := r.Tables.Open(ctx)
	if err != nil {
		return nil, nil, err
	}
	tables, err := chosen.Held(db)
	return db, tables, err
}

func (r Request) scope() (chosen scope.Scope, err error) {
	if chosen.Size, err = r.span("size", scope.Sizes, scope.Span{}); err != nil {
		return chosen, err
	}
	if chosen.Pieces, err = r.span("pieces", scope.Pieces, scope.Span{}); err != nil {
		return chosen, err
	}
	if err := chosen.Check(); err != nil {
		return chosen, Refuse(statusInvalid, "%v", err)
	}
	return chosen, nil
}

func stats(ctx context.Context, r Request) (any, error) {
	db, tables, err := r.survey(ctx)
	if err != nil {
		return nil, err
	}
	return report.TakeCensus(db, tables)
}

// table replies with the figures of one table.
func table(ctx context.Context, r Request) (any, error) {
	shape, err := r.shape("exit")
	if err != nil {
		return nil, err
	}
	exit, err := parameter(r, "exit", game.At(1, 1), func(text string) (game.Cell, error) { return scope.ParseCell(text, shape.Size) })
	if err != nil {
		return nil, err
	}
	db, err := r.tablesFor(ctx, shape.Size, shape.Pieces)
	if err != nil {
		return nil, err
	}
	census, err := report.TakeCensus(db, []store.Table{store.TableFor(shape.Size, shape.Pieces, exit)})
	if err != nil {
		return nil, err
	}
	return census.Tables[0], nil
}

func hardest(ctx context.Context, r Request) (any, error) {
	db, tables, err := r.survey(ctx, "top", "by")
	if err != nil {
		return nil, err
	}
	top, err := r.number("top", upTo(maxTop), defaultTop)
	if err != nil {
		return nil, err
	}
	by, err := parameter(r, "by", query.ByDistance, parseMeasure)
	if err != nil {
		return nil, err
	}
	return hardestStarts(ctx, db, tables, by, top)
}

func parseMeasure(text string) (query.Measure, error) {
	by, ok := map[string]query.Measure{"distance": query.ByDistance, "detours": query.ByDetours}[text]
	if !ok {
		return 0, errors.New("it must be distance or detours")
	}
	return by, nil
}

// gallery replies with the starts of the most detours, which only tables can tell.
func gallery(ctx context.Context, r Request) (any, error) {
	return r.fromDeck(ctx, func(d deck) (any, error) {
		if d.db == nil {
			return nil, Refuse(statusNotFound, "no table tells the hardest starts of that size and so many pieces")
		}
		return hardestStarts(ctx, d.db, d.tables, query.ByDetours, galleryStarts)
	})
}

func hardestStarts(ctx context.Context, db *query.DB, tables []store.Table, by query.Measure, top int) (any, error) {
	starts := []any{}
	for c, err := range db.Hardest(ctx, tables, by) {
		if err != nil {
			return nil, err
		}
		if starts = append(starts, shown(c, by == query.ByDetours)); len(starts) == top {
			break
		}
	}
	return map[string]any{"starts": starts}, nil
}

func random(ctx context.Context, r Request) (any, error) {
	db, tables, err := r.survey(ctx, "difficulty", "distance", "detours", "seed")
	if err != nil {
		return nil, err
	}
	entries, err := db.Entries(tables)
	if err != nil {
		return nil, err
	}
	filter, err := r.filter(entries)
	if err != nil {
		return nil, err
	}
	seed, err := r.seed()
	if err != nil {
		return nil, err
	}
	if filter.Count(entries...) == 0 {
		return nil, Refuse(statusNotFound, "no start in those tables has that difficulty, distance or number of detours")
	}
	drawn, err := db.QuickSample(ctx, seeded(seed), tables, filter, 1)
	if err != nil {
		return nil, err
	}
	return shown(drawn[0], r.values.Has("detours")), nil
}

// filter reads a difficulty, or a span of distances or of detours.
func (r Request) filter(entries []store.Entry) (query.Filter, error) {
	given := slices.DeleteFunc([]string{"difficulty", "distance", "detours"}, func(name string) bool { return !r.values.Has(name) })
	name, by := "distance", query.ByDistance
	switch {
	case len(given) > 1:
		return query.Filter{}, Refuse(statusInvalid, "give %s or %s, not both", given[0], given[1])
	case r.values.Has("difficulty"):
		return difficulty(r.values.Get("difficulty"), entries)
	case r.values.Has("detours"):
		name, by = "detours", query.ByDetours
	}
	span, err := r.span(name, scope.Distances, scope.Distances)
	return span.Filter(by), err
}

// difficulty returns a quarter of the range of detours that some tables have.
func difficulty(name string, entries []store.Entry) (query.Filter, error) {
	level, err := parseLevel(name)
	if err != nil {
		return query.Filter{}, Refuse(statusInvalid, "difficulty: %v", err)
	}
	return band(level, len(levelNames), query.ByDetours.Most(entries...)).Filter(query.ByDetours), nil
}
