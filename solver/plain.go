package solver

import (
	"cmp"
	"slices"

	"github.com/exitgrid/exitgrid/game"
)

// A plainSearch is A* with the Manhattan sum. The estimate stays the same on a move
// toward the exit and grows by two on a detour, so the priority queue is two buckets:
// this many detours, and one more. A position's detours are made only when the next
// bucket gets to it, so most never are.
type plainSearch struct {
	*run
	// seen has the fewest detours known to reach each position, marked once a line was
	// tried through it.
	seen notes
	// now holds the positions to move toward the exit from. This bucket's positions
	// go on to later; before holds the last bucket's, whose detours are yet to be made.
	now, later, before stack
	next               byCost
}

func (s *plainSearch) detours() (int, error) {
	s.now.forget()
	s.later.forget()
	s.before.forget()
	err := s.seen.reset(&s.pool)
	if err == nil {
		err = s.reach(s.start.key, 0)
	}
	for detours := 0; err == nil; {
		// Stacks go deep first, so the last bucket is seldom searched through.
		switch {
		case s.now.n > 0:
			at := s.now.pop(&s.pool)
			if at == won {
				return detours, nil
			}
			if err = s.later.push(&s.pool, at); err == nil {
				err = s.expand(at, detours, 0)
			}
		case s.before.n > 0:
			err = s.expand(s.before.pop(&s.pool), detours, 1)
		case s.later.n > 0:
			s.before, s.later, detours = s.later, s.before, detours+1
			s.proved(detours)
		default:
			return game.Unsolvable, nil
		}
	}
	return 0, err
}

// expand makes a position's moves of one cost. The smallest piece's go on top: getting
// it out leaves fewer ways to go wrong.
func (s *plainSearch) expand(at key, detours int, cost uint8) error {
	s.sort(at, &s.next)
	for _, k := range slices.Backward(s.next.of(cost)) {
		if err := s.reach(k, detours); err != nil {
			return err
		}
	}
	return s.count()
}

func (s *plainSearch) reach(k key, detours int) error {
	isNew, err := s.seen.add(k, noteOf(min(detours, mostDetours)))
	if !isNew || err != nil {
		return err
	}
	return s.now.push(&s.pool, k)
}

// line goes depth first, within the detours now known to be enough. What the search
// has learnt stays: no best line takes more detours to a position than it did.
func (s *plainSearch) line(allowed int) ([]game.Move, error) {
	line := make([]game.Move, s.stats.LowerBound)
	var follow func(at node, depth, detours int) (bool, error)
	follow = func(at node, depth, detours int) (bool, error) {
		if at.key == won {
			return true, nil
		}
		if known, found := s.seen.get(at.key); found && (known.detours() < detours || known == noteOf(detours)|marked) {
			return false, nil
		}
		if err := cmp.Or(s.seen.set(at.key, noteOf(detours)|marked), s.count()); err != nil {
			return false, err
		}
		var buffer [mostMoves]child
		children, _ := s.children(at, 0, &buffer)
		for i := range children {
			if c := &children[i]; detours+int(c.cost) <= allowed {
				line[depth] = c.move()
				if wins, err := follow(c.node, depth+1, detours+int(c.cost)); wins || err != nil {
					return wins, err
				}
			}
		}
		return false, nil
	}
	_, err := follow(s.start, 0, 0)
	return line, err
}
