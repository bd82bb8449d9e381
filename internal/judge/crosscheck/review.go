package crosscheck

import (
	"errors"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
)

// A Review is what is found of a line of moves.
type Review struct {
	Claim    Claim
	Distance int // of the first position
	Played   int // the moves up to the first illegal one
	Illegal  *game.MoveError
	Wasted   []Waste
	End      game.Position
	Left     int // End's distance
}

// A Waste is a move that is not a best one.
type Waste struct {
	Number int // from 1
	Move   game.Move
	Lost   int // how many moves longer it makes the win
	Better game.Move
}

// Shortest reports whether the line is a legal win in the fewest moves.
func (r Review) Shortest() bool { return r.Illegal == nil && r.End.Won() && r.Played == r.Distance }

// Misstated reports whether the claim gives a distance, and the wrong one.
func (r Review) Misstated() bool { return r.Claim.Stated && r.Claim.Distance != r.Distance }

// Right reports whether all that is claimed is so.
func (r Review) Right() bool {
	return !r.Misstated() && (r.Shortest() || r.Claim.NoWin())
}

// Replay plays a claim's moves from a position.
func Replay(db oracle.Oracle, p game.Position, claim Claim) (r Review, err error) {
	r.Claim = claim
	if r.Distance, err = db.Distance(p); err != nil {
		return Review{}, err
	}
	r.End, r.Left = p, r.Distance
	for _, move := range claim.Moves {
		next, illegal := r.End.Play(move)
		if errors.As(illegal, &r.Illegal) {
			break
		}
		options, err := db.Options(r.End)
		if err != nil {
			return Review{}, err
		}
		if r.Left, err = db.Distance(next); err != nil {
			return Review{}, err
		}
		r.End, r.Played = next, r.Played+1
		// No move turns a win into none: it can be taken back, or a piece has left.
		if best := options[0]; r.Left > best.Distance {
			r.Wasted = append(r.Wasted, Waste{r.Played, move, r.Left - best.Distance, best.Move})
		}
	}
	return r, nil
}
