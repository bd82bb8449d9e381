package api

import (
	"math/rand/v2"
	"net/url"
	"strconv"

	"github.com/exitgrid/exitgrid/internal/app/scope"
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

// span reads a parameter, and returns otherwise if it is absent.
func (r Request) span(name string, limits, otherwise scope.Span) (scope.Span, error) {
	if !r.values.Has(name) {
		return otherwise, nil
	}
	s, err := scope.ParseSpan(r.values.Get(name), limits)
	if err != nil {
		return s, Refuse(statusInvalid, "%s: %v", name, err)
	}
	return s, nil
}

// number is span for one number, from 1 up.
func (r Request) number(name string, most, otherwise int) (int, error) {
	s, err := r.span(name, scope.Span{Min: 1, Max: most}, scope.Span{Min: otherwise, Max: otherwise})
	if err != nil || s.Min != s.Max {
		return 0, Refuse(statusInvalid, "%s: it must be a number from 1 to %d", name, most)
	}
	return s.Min, nil
}

// chance returns the random numbers of the parameter seed, or of any seed without it.
func (r Request) chance() (_ *rand.Rand, err error) {
	seed := rand.Uint64()
	if r.values.Has("seed") {
		if seed, err = strconv.ParseUint(r.values.Get("seed"), 10, 64); err != nil {
			return nil, Refuse(statusInvalid, "seed: it must be a whole number, 0 or more")
		}
	}
	return rand.New(rand.NewPCG(seed, 0)), nil
}
