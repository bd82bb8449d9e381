package starts

import (
	"math/rand/v2"

	"github.com/exitgrid/exitgrid/game"
)

// A Climb is a hill climb: it changes a start a little, and keeps the change unless it scores
// worse. Its caller scores each start, and decides when to stop.
type Climb struct {
	At    game.Position // the last start that was kept
	Score int           // of that start

	random *rand.Rand
	fresh  func() game.Position
	floor  int
}

// NewClimb returns a climb that tries fresh starts until one scores above a floor.
func NewClimb(r *rand.Rand, fresh func() game.Position, floor int) *Climb {
	return &Climb{Score: floor, random: r, fresh: fresh, floor: floor}
}

// Next returns the start to score.
func (c *Climb) Next() game.Position {
	if c.Score == c.floor {
		return c.fresh()
	}
	return changed(c.random, c.At)
}

// Offer reports whether a start is kept.
func (c *Climb) Offer(p game.Position, score int) bool {
	if score < c.Score {
		return false
	}
	c.At, c.Score = p, score
	return true
}

// changed returns a start with two pieces swapped, or one moved a little or anywhere.
func changed(r *rand.Rand, p game.Position) game.Position {
	for {
		cells := Cells(p)
		i, j := r.IntN(len(cells)), r.IntN(len(cells))
		switch r.IntN(3) {
		case 0:
			cells[i], cells[j] = cells[j], cells[i]
		case 1:
			cells[i] = game.At(cells[i].Row()+r.IntN(3)-1, cells[i].Column()+r.IntN(3)-1)
		default:
			cells[i] = randomCell(r, p.Size())
		}
		if next, ok := startOf(p.Size(), p.Exit(), cells); ok && next != p {
			return next
		}
	}
}
