package api

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math/rand/v2"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
)

// maxSeen bounds the starts that a deal is told to avoid, since it may draw as many.
const maxSeen = 1000

// An order says what to deal.
type order struct {
	level, count int
	seed         uint64
	seen         map[game.Position]bool // starts that must not be dealt
	seenClasses  map[game.Position]bool // their images come only when nothing else is left
}

// deal replies with puzzles of one level, but none of those in the body.
func deal(ctx context.Context, r Request) (Reply, error) {
	// The order is read once, since a deck may be dealt from again after a failure.
	o, err := r.order()
	if err != nil {
		return Reply{}, err
	}
	return dealing(o.deal, "level", "count", "seed")(ctx, r)
}

func (r Request) order() (o order, err error) {
	if o.level, err = parameter(r, "level", 0, parseLevel); err != nil {
		return o, err
	}
	if o.count, err = r.number("count", upTo(maxPuzzles), 1); err != nil {
		return o, err
	}
	if o.seed, err = r.seed(); err != nil {
		return o, err
	}
	o.seen, o.seenClasses = map[game.Position]bool{}, map[game.Position]bool{}
	body := bufio.NewReader(r.Body)
	if _, err := body.Peek(1); errors.Is(err, io.EOF) {
		return o, nil
	}
	_, err = eachCase(body, func(p game.Position) error {
		if o.seen[p], o.seenClasses[p.Canonical()] = true, true; len(o.seen) > maxSeen {
			return Refuse(statusInvalid, "the body has more than %d starts", maxSeen)
		}
		return nil
	})
	return o, err
}

func (o order) deal(ctx context.Context, d deck) (_ any, err error) {
	if len(d.levels) == 0 {
		return nil, Refuse(statusNotFound, "no start of %d×%[1]d with %d pieces can be won", d.shape.Size, d.shape.Pieces)
	}
	dealt := struct {
		Level   string   `json:"level"`
		Puzzles []puzzle `json:"puzzles"`
	}{}
	l, draw := d.levels[min(o.level, len(d.levels)-1)], o.draw
	if d.db == nil {
		draw = o.climb
	}
	dealt.Level = l.Name
	dealt.Puzzles, err = draw(ctx, d, l, seeded(o.seed))
	return dealt, err
}

// draw deals from tables. It returns fewer than were ordered only if there are no more.
func (o order) draw(ctx context.Context, d deck, l level, rng *rand.Rand) ([]puzzle, error) {
	filter := query.Filter{By: query.ByDetours, Min: l.Least, Max: l.Most}
	var s selection
	var drawn []query.Case
	// The first draw nearly always does, and reads the fewest tables. The second is so large
	// that it holds enough, however many are seen or are images of each other.
	for _, n := range []int{o.count, int(game.Symmetries) * (len(o.seenClasses) + o.count)} {
		var err error
		if drawn, err = drawShuffled(ctx, d.db, rng, d.tables, filter, n); err != nil {
			return nil, err
		}
		if o.take(&s, drawn, func(p game.Position) bool { return o.seenClasses[p.Canonical()] }) {
			break
		}
	}
	o.take(&s, drawn, func(p game.Position) bool { return o.seen[p] })
	return s.answered(d.db)
}

// take adds starts that are not stale until the order is met, and reports whether it is.
func (o order) take(s *selection, drawn []query.Case, isStale func(game.Position) bool) bool {
	for _, c := range drawn {
		if len(s.cases) < o.count && !isStale(c.Position) {
			s.add(c)
		}
	}
	return len(s.cases) == o.count
}
