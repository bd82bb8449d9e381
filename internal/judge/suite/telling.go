package suite

import (
	"slices"
	"sync"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/starts"
	"github.com/exitgrid/exitgrid/query"
)

// A TellingCase is a small one whose answer depends on how the rules are read.
type TellingCase struct {
	query.Case
	Misread []int // its answer under each of the Misreadings
}

// TellingCases returns cases on which any two readings of the rules differ several times, the
// simplest first. A solution whose answers are all those of one reading has made that mistake.
var TellingCases = sync.OnceValue(func() (cases []TellingCase) {
	const timesApart, mostTried = 6, 2000
	random, shapes := Seeded(0), []starts.Shape{{Size: 3, Pieces: 2}, {Size: 3, Pieces: 3}, {Size: 4, Pieces: 2}, {Size: 4, Pieces: 3}}
	apart, readings := map[[2]int]int{}, len(Misreadings)+1
	lacking := timesApart * readings * (readings - 1) / 2
	for i := 0; i < mostTried && lacking > 0; i++ {
		p := starts.Uniform(random, shapes[i%len(shapes)])
		if slices.ContainsFunc(cases, func(c TellingCase) bool { return c.Position == p }) {
			continue
		}
		c := TellingCase{Case: query.Case{Position: p, Distance: WrongRule{}.distance(placementOf(p))}}
		for _, rule := range Misreadings {
			c.Misread = append(c.Misread, rule.distance(placementOf(p)))
		}
		answers, before := append([]int{c.Distance}, c.Misread...), lacking
		for a := range answers {
			for b := range a {
				if pair := [2]int{a, b}; answers[a] != answers[b] && apart[pair] < timesApart {
					apart[pair], lacking = apart[pair]+1, lacking-1
				}
			}
		}
		if lacking < before {
			cases = append(cases, c)
		}
	}
	slices.SortStableFunc(cases, func(a, b TellingCase) int { return rankOf(a.Position) - rankOf(b.Position) })
	return cases
})

func rankOf(p game.Position) int { return p.Pieces()<<16 | p.Size()<<8 | p.Manhattan() }

// An Effect is what a wrong rule makes of a move that the right ones treat otherwise.
type Effect string

// The effects.
const (
	Allows   Effect = "allows"    // an illegal move
	Forbids  Effect = "forbids"   // a legal one
	TakesOff Effect = "takes-off" // a piece that should stay on the exit
	KeepsOn  Effect = "keeps-on"  // a piece that should leave
)

// A Parting is the move at which a game under a wrong rule parts from the real one.
type Parting struct {
	Position game.Position `json:"position"`
	Move     game.Move     `json:"move"`
	Effect   Effect        `json:"effect"`
}

// Parting shows why a small start has another answer under the rule. It follows the shorter of
// the two wins, which the other reading cannot play to its end.
func (r WrongRule) Parting(p game.Position) Parting {
	guide, other := r, WrongRule{}
	if uint(other.distance(placementOf(p))) < uint(r.distance(placementOf(p))) { // unsolvable is the longest
		guide = other
	}
	for {
		at := placementOf(p)
		step, direction := guide.bestStep(at)
		found := Parting{Position: p, Move: game.Move{Piece: p.Label(step.piece), Direction: direction}}
		misread, allowed := r.play(step)
		next, illegal := p.Play(found.Move)
		switch {
		case illegal != nil:
			found.Effect = Allows
		case !allowed:
			found.Effect = Forbids
		case misread.pieces < next.Pieces():
			found.Effect = TakesOff
		case misread.pieces > next.Pieces():
			found.Effect = KeepsOn
		default:
			p = next
			continue
		}
		return found
	}
}

// bestStep returns the first step of a shortest win, which there must be.
func (r WrongRule) bestStep(at placement) (Step, game.Direction) {
	distance := r.distance(at)
	for s, direction := range at.steps {
		if next, allowed := r.play(s); allowed && r.distance(next) == distance-1 {
			return s, direction
		}
	}
	return Step{}, 0
}
