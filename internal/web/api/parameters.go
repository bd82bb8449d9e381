package api

import (
	"math/rand/v2"
	"net/url"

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

// number is span for one number, from 1 up.
func (r Request) number(name string, most, otherwise int) (int, error) {
	s, err := r.span(name, scope.Span{Min: 1, Max: most}, scope.Span{Min: otherwise, Max: otherwise})
	if err != nil || s.Min != s.Max {
		return 0, Refuse(statusInvalid, "%s: it must be a number from 1 to %d", name, most)
	}
	return s.Min, nil
}

// random returns the random numbers of the parameter seed, or of any seed without it.
func (r Request) random() (*rand.Rand, error) {
	seed, err := parameter(r, "seed", rand.Uint64(), scope.ParseSeed)
	return rand.New(rand.NewPCG(seed, 0)), err
}
