package web

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

const (
	defaultTop = 10
	maxTop     = 100
)

// A search is a request about the tables that its size and pieces choose.
type search struct {
	values url.Values
	db     *query.DB
	tables []store.Table
}

// span reads a parameter, and returns otherwise if it is absent.
func span(values url.Values, name string, limits, otherwise scope.Span) (scope.Span, error) {
	if !values.Has(name) {
		return otherwise, nil
	}
	s, err := scope.ParseSpan(values.Get(name), limits)
	if err != nil {
		return s, refuse(http.StatusBadRequest, "%s: %v", name, err)
	}
	return s, nil
}

// search replies with what find returns, from the newest database and within workTime.
func (s server) search(w http.ResponseWriter, r *http.Request, parameters []string, find func(context.Context, search) (any, error)) (err error) {
	ctx, cancel := context.WithTimeout(r.Context(), workTime)
	defer cancel()
	var chosen scope.Scope
	values := r.URL.Query()
	parameters = append(parameters, "size", "pieces")
	for name := range values {
		if !slices.Contains(parameters, name) {
			return refuse(http.StatusBadRequest, "there is no parameter %q; this route takes %s", name, strings.Join(parameters, ", "))
		}
	}
	if chosen.Size, err = span(values, "size", scope.Sizes, scope.Span{}); err != nil {
		return err
	}
	if chosen.Pieces, err = span(values, "pieces", scope.Pieces, scope.Span{}); err != nil {
		return err
	}
	if _, err := s.tables.Latest(ctx); err != nil {
		return err
	}
	return s.tables.UseScope(ctx, chosen, func(db *query.DB, tables []store.Table) error {
		found, err := find(ctx, search{values, db, tables})
		if err != nil {
			return err
		}
		return sendJSON(w, found)
	})
}

func (s server) stats(w http.ResponseWriter, r *http.Request) error {
	return s.search(w, r, nil, func(_ context.Context, q search) (any, error) { return report.TakeCensus(q.db, q.tables) })
}

func (s server) hardest(w http.ResponseWriter, r *http.Request) error {
	return s.search(w, r, []string{"top"}, func(ctx context.Context, q search) (any, error) {
		top, err := span(q.values, "top", scope.Span{Min: 1, Max: maxTop}, scope.Span{Min: defaultTop, Max: defaultTop})
		if err != nil || top.Min != top.Max {
			return nil, refuse(http.StatusBadRequest, "top: it must be a number from 1 to %d", maxTop)
		}
		longest := []query.Case{}
		for c, err := range q.db.Hardest(ctx, q.tables, query.ByDistance) {
			if err != nil {
				return nil, err
			}
			if longest = append(longest, c); len(longest) == top.Max {
				break
			}
		}
		return map[string]any{"starts": longest}, nil
	})
}

func (s server) random(w http.ResponseWriter, r *http.Request) error {
	return s.search(w, r, []string{"difficulty", "distance", "seed"}, func(ctx context.Context, q search) (any, error) {
		entries, err := q.db.Entries(q.tables)
		if err != nil {
			return nil, err
		}
		filter, err := q.filter(entries)
		if err != nil {
			return nil, err
		}
		seed := rand.Uint64()
		if q.values.Has("seed") {
			if seed, err = strconv.ParseUint(q.values.Get("seed"), 10, 64); err != nil {
				return nil, refuse(http.StatusBadRequest, "seed: it must be a whole number, 0 or more")
			}
		}
		if filter.Count(entries...) == 0 {
			return nil, refuse(http.StatusNotFound, "no start in those tables has that difficulty or distance")
		}
		drawn, err := q.db.Sample(ctx, rand.New(rand.NewPCG(seed, 0)), q.tables, filter, 1)
		if err != nil {
			return nil, err
		}
		return drawn[0], nil
	})
}

// filter reads a difficulty or a span of distances. The difficulties are the
// quarters of the range of detours that the chosen tables have.
func (q search) filter(entries []store.Entry) (query.Filter, error) {
	if !q.values.Has("difficulty") {
		distances, err := span(q.values, "distance", scope.Distances, scope.Distances)
		return distances.Filter(query.ByDistance), err
	}
	if q.values.Has("distance") {
		return query.Filter{}, refuse(http.StatusBadRequest, "give a difficulty or a distance, not both")
	}
	levels := []string{"easy", "medium", "hard", "expert"}
	level := slices.Index(levels, q.values.Get("difficulty"))
	if level < 0 {
		return query.Filter{}, refuse(http.StatusBadRequest, "difficulty: it must be easy, medium, hard or expert")
	}
	counts := query.ByDetours.Most(entries...) + 1
	least := counts * level / len(levels)
	return query.Filter{By: query.ByDetours, Min: least, Max: max(least, counts*(level+1)/len(levels)-1)}, nil
}
