package api

import (
	"bufio"
	"context"
	"errors"
	"io"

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
func deal(ctx context.Context, r Request) (any, error) {
	o, err := r.order()
	if err != nil {
		return nil, err
	}
	return r.fromDeck(ctx, func(d deck) (_ any, err error) {
		if len(d.levels) == 0 {
			return nil, Refuse(statusNotFound, "no start of %d×%[1]d with %d pieces can be won", d.shape.Size, d.shape.Pieces)
		}
		var dealt []puzzle
		l := d.levels[min(o.level, len(d.levels)-1)]
		if d.db == nil {
			dealt, err = r.climb(ctx, o, d.shape, l)
		} else {
			dealt, err = o.draw(ctx, d, l)
		}
		return map[string]any{"level": l.Name, "puzzles": dealt}, err
	}, "level", "count", "seed")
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

// draw deals from tables. It returns fewer than were ordered only if there are no more.
func (o order) draw(ctx context.Context, d deck, l level) ([]puzzle, error) {
	var s selection
	if err := s.fill(ctx, d.db, d.tables, seeded(o.seed), query.Filter{By: query.ByDetours, Min: l.Least, Max: l.Most}, o); err != nil {
		return nil, err
	}
	return s.answered(d.db)
}
