package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

const (
	defaultTop = 10
	maxTop     = 100
)

// A survey is a request about the tables that its size and pieces choose.
type survey struct {
	Request
	db     *query.DB
	tables []store.Table
}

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

// surveying makes a route that replies with what find returns from the newest database.
func surveying(find func(context.Context, survey) (any, error), parameters ...string) func(context.Context, Request) (Reply, error) {
	parameters = append(parameters, "size", "pieces")
	return func(ctx context.Context, r Request) (reply Reply, err error) {
		if err := r.refuseAllBut(parameters); err != nil {
			return reply, err
		}
		chosen, err := r.scope()
		if err != nil {
			return reply, err
		}
		if err := r.Tables.Refresh(ctx); err != nil {
			return reply, err
		}
		var found any
		err = r.Tables.Use(ctx, func(db *query.DB) error {
			tables, err := chosen.Held(db)
			if err == nil {
				found, err = find(ctx, survey{r, db, tables})
			}
			return err
		})
		if err != nil {
			return reply, err
		}
		return marshal(found)
	}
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

func stats(_ context.Context, s survey) (any, error) { return report.TakeCensus(s.db, s.tables) }

// table replies with the figures of one table.
func table(ctx context.Context, r Request) (Reply, error) {
	shape, err := r.shape("exit")
	if err != nil {
		return Reply{}, err
	}
	exit, err := parameter(r, "exit", game.At(1, 1), func(text string) (game.Cell, error) { return scope.ParseCell(text, shape.Size) })
	if err == nil {
		err = cmp.Or(withinTables(shape.Size, shape.Pieces), r.Tables.Refresh(ctx))
	}
	if err != nil {
		return Reply{}, err
	}
	var census report.Census
	err = r.Tables.Use(ctx, func(db *query.DB) (err error) {
		census, err = report.TakeCensus(db, []store.Table{store.TableFor(shape.Size, shape.Pieces, exit)})
		return err
	})
	if err != nil {
		return Reply{}, err
	}
	return marshal(census.Tables[0])
}

func hardest(ctx context.Context, s survey) (any, error) {
	top, err := s.number("top", upTo(maxTop), defaultTop)
	if err != nil {
		return nil, err
	}
	by, err := parameter(s.Request, "by", query.ByDistance, scope.ParseMeasure)
	if err != nil {
		return nil, err
	}
	starts, err := hardestStarts(ctx, s.db, s.tables, by, top)
	return map[string]any{"starts": starts}, err
}

func hardestStarts(ctx context.Context, db *query.DB, tables []store.Table, by query.Measure, top int) ([]any, error) {
	starts := []any{}
	for c, err := range db.Hardest(ctx, tables, by) {
		if err != nil {
			return nil, err
		}
		if starts = append(starts, shown(c, by == query.ByDetours)); len(starts) == top {
			break
		}
	}
	return starts, nil
}

func random(ctx context.Context, s survey) (any, error) {
	entries, err := s.db.Entries(s.tables)
	if err != nil {
		return nil, err
	}
	filter, err := s.filter(entries)
	if err != nil {
		return nil, err
	}
	seed, err := s.seed()
	if err != nil {
		return nil, err
	}
	if filter.Count(entries...) == 0 {
		return nil, Refuse(statusNotFound, "no start in those tables has that difficulty, distance or number of detours")
	}
	drawn, err := s.db.QuickSample(ctx, seeded(seed), s.tables, filter, 1)
	if err != nil {
		return nil, err
	}
	return shown(drawn[0], s.values.Has("detours")), nil
}

// filter reads a difficulty, or a span of distances or of detours.
func (s survey) filter(entries []store.Entry) (query.Filter, error) {
	given := slices.DeleteFunc([]string{"difficulty", "distance", "detours"}, func(name string) bool { return !s.values.Has(name) })
	name, by := "distance", query.ByDistance
	switch {
	case len(given) > 1:
		return query.Filter{}, Refuse(statusInvalid, "give %s or %s, not both", given[0], given[1])
	case s.values.Has("difficulty"):
		return difficulty(s.values.Get("difficulty"), entries)
	case s.values.Has("detours"):
		name, by = "detours", query.ByDetours
	}
	span, err := s.span(name, scope.Distances, scope.Distances)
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
