package api

import (
	"context"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/table/reader"
	"github.com/exitgrid/exitgrid/internal/table/scan"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

const (
	defaultTop = 10
	maxTop     = 100
)

// A search is a request about the tables that its size and pieces choose.
type search struct {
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

// searching makes a route that replies with what find returns from the newest database.
func searching(find func(context.Context, search) (any, error), parameters ...string) func(context.Context, Request) (Reply, error) {
	parameters = append(parameters, "size", "pieces")
	return func(ctx context.Context, r Request) (reply Reply, err error) {
		for name := range r.values {
			if !slices.Contains(parameters, name) {
				return reply, Refuse(statusInvalid, "there is no parameter %q; this route takes %s", name, strings.Join(parameters, ", "))
			}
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
				found, err = find(ctx, search{r, db, tables})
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

func stats(_ context.Context, s search) (any, error) { return report.TakeCensus(s.db, s.tables) }

func hardest(ctx context.Context, s search) (any, error) {
	top, err := s.number("top", maxTop, defaultTop)
	if err != nil {
		return nil, err
	}
	by, err := parameter(s.Request, "by", query.ByDistance, scope.ParseMeasure)
	if err != nil {
		return nil, err
	}
	starts := []any{}
	for c, err := range s.db.Hardest(ctx, s.tables, by) {
		if err != nil {
			return nil, err
		}
		if starts = append(starts, shown(c, by == query.ByDetours)); len(starts) == top {
			break
		}
	}
	return map[string]any{"starts": starts}, nil
}

func random(ctx context.Context, s search) (any, error) {
	entries, err := s.db.Entries(s.tables)
	if err != nil {
		return nil, err
	}
	filter, err := s.filter(entries)
	if err != nil {
		return nil, err
	}
	rng, err := s.random()
	if err != nil {
		return nil, err
	}
	if filter.Count(entries...) == 0 {
		return nil, Refuse(statusNotFound, "no start in those tables has that difficulty, distance or number of detours")
	}
	drawn, err := scan.QuickSample(ctx, (*reader.DB)(s.db), rng, s.tables, filter, 1)
	if err != nil {
		return nil, err
	}
	return shown(drawn[0], s.values.Has("detours")), nil
}

// filter reads a difficulty, or a span of distances or of detours.
func (s search) filter(entries []store.Entry) (query.Filter, error) {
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
	levels := []string{"easy", "medium", "hard", "expert"}
	level := slices.Index(levels, name)
	if level < 0 {
		return query.Filter{}, Refuse(statusInvalid, "difficulty: it must be easy, medium, hard or expert")
	}
	counts := query.ByDetours.Most(entries...) + 1
	least := counts * level / len(levels)
	return query.Filter{By: query.ByDetours, Min: least, Max: max(least, counts*(level+1)/len(levels)-1)}, nil
}
