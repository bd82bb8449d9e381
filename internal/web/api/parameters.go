package api

import (
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/app/starts"
)

// parseParameters refuses whatever would otherwise be dropped in silence.
func parseParameters(text string) (url.Values, error) {
	values, err := url.ParseQuery(text)
	if err != nil {
		return nil, Refuse(statusInvalid, "the parameters are malformed: %v", err)
	}
	for name, given := range values {
		if len(given) > 1 {
			return nil, Refuse(statusInvalid, "the parameter %q is given more than once", name)
		}
	}
	return values, nil
}

// refuseAllBut refuses a parameter that a route does not take.
func (r Request) refuseAllBut(parameters []string) error {
	for name := range r.values {
		if !slices.Contains(parameters, name) {
			return Refuse(statusInvalid, "there is no parameter %q; this route takes %s", name, strings.Join(parameters, ", "))
		}
	}
	return nil
}

// parameter parses a parameter, and returns otherwise if it is absent.
func parameter[T any](r Request, name string, otherwise T, parse func(string) (T, error)) (T, error) {
	if !r.values.Has(name) {
		return otherwise, nil
	}
	value, err := parse(r.values.Get(name))
	if err != nil {
		return value, Refuse(statusInvalid, "%s: %v", name, err)
	}
	return value, nil
}

func (r Request) span(name string, limits, otherwise scope.Span) (scope.Span, error) {
	return parameter(r, name, otherwise, func(text string) (scope.Span, error) { return scope.ParseSpan(text, limits) })
}

func upTo(most int) scope.Span { return scope.Span{Min: 1, Max: most} }

// number is span for one number.
func (r Request) number(name string, limits scope.Span, otherwise int) (int, error) {
	s, err := r.span(name, limits, scope.Span{Min: otherwise, Max: otherwise})
	if err != nil || s.Min != s.Max {
		return 0, Refuse(statusInvalid, "%s: it must be a number from %d to %d", name, limits.Min, limits.Max)
	}
	return s.Min, nil
}

// shape reads one size and one number of pieces, for a route that takes those and some others.
func (r Request) shape(others ...string) (s starts.Shape, err error) {
	if err := r.refuseAllBut(append(others, "size", "pieces")); err != nil {
		return s, err
	}
	if !r.values.Has("size") || !r.values.Has("pieces") {
		return s, Refuse(statusInvalid, "give both size and pieces, as in ?size=5&pieces=4")
	}
	if s.Size, err = r.number("size", scope.Sizes, 0); err == nil {
		s.Pieces, err = r.number("pieces", upTo(game.MaxOnBoard), 0)
	}
	return s, err
}

// seed returns the parameter seed, or any seed without it.
func (r Request) seed() (uint64, error) { return parameter(r, "seed", rand.Uint64(), scope.ParseSeed) }

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }
