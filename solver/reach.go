package solver

import (
	"slices"

	"github.com/exitgrid/exitgrid/game"
)

// A reachSearch decides whether there is any win, which is a far smaller question than
// how long it is. Moves can be taken back, so there is one exactly when the smallest
// piece can reach the exit, and there is one without that piece. While the smallest is
// on its way the others' numbers do not matter, which spares up to 8! orders of them.
type reachSearch struct {
	*run
	seen notes
	// waiting holds the positions to expand, by the smallest piece's steps from the exit.
	waiting [2*game.MaxSize - 1]stack
	next    byCost
}

type outlook int

const (
	undecided outlook = iota
	solvable
	unsolvable
)

// leastEffort is the fewest expansions that are worth beginning for.
const leastEffort = 256

// decide gives up after so many expansions.
func (s *reachSearch) decide(effort int64) (outlook, error) {
	until := s.stats.Expanded + effort
	for at := s.settled(s.start); at.key != won; at = s.settled(s.node(keyOf(at.Without(0)))) {
		if found, err := s.leaves(at.key, until); found != solvable || err != nil {
			return found, err
		}
	}
	return solvable, nil
}

// leaves decides whether the smallest piece can get out.
func (s *reachSearch) leaves(from key, until int64) (outlook, error) {
	if err := s.seen.reset(&s.pool); err != nil {
		return undecided, err
	}
	defer s.release()
	err := s.add(from)
	for err == nil && s.stats.Expanded < until {
		nearest := slices.IndexFunc(s.waiting[:], func(keys stack) bool { return keys.n > 0 })
		if nearest < 0 {
			return unsolvable, nil
		}
		at := s.waiting[nearest].pop(&s.pool)
		if s.isOpen(at) {
			return solvable, nil
		}
		err = s.expand(at)
	}
	return undecided, err
}

// expand takes a position with no open way out, so no move from it takes a piece off.
func (s *reachSearch) expand(at key) error {
	s.sort(at, &s.next)
	// Detours go on top: what the smallest piece needs of the others is room.
	for cost := range uint8(2) {
		for _, k := range s.next.of(cost) {
			if err := s.add(k); err != nil {
				return err
			}
		}
	}
	return s.count()
}

func (s *reachSearch) add(k key) error {
	k = k.unlabelled()
	if isNew, err := s.seen.add(k, 0); !isNew || err != nil {
		return err
	}
	return s.waiting[k.smallest().Steps(s.exit)].push(&s.pool, k)
}

// release gives the pages back for the deepening to use.
func (s *reachSearch) release() {
	s.pool.give(s.seen.pages...)
	for i := range s.waiting {
		s.waiting[i].release(&s.pool)
	}
}
