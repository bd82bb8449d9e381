package crosscheck

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
)

// A Claim is an answer as query --moves writes it: "3 1L 1U 1U", or "-1". The
// distance may be left out before moves.
type Claim struct {
	Stated   bool // there is a distance
	Distance int
	Moves    []game.Move
}

// ParseClaim reads words that are set apart by white space or commas.
func ParseClaim(text string) (c Claim, _ error) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '，' }) {
		if distance, err := strconv.Atoi(word); err == nil && !c.Stated && len(c.Moves) == 0 {
			c.Stated, c.Distance = true, distance
			continue
		}
		move, err := game.ParseMove(word)
		if err != nil {
			return c, fmt.Errorf("move %d: %w", len(c.Moves)+1, err)
		}
		c.Moves = append(c.Moves, move)
	}
	return c, nil
}

// NoWin reports whether the claim is just that the position is unsolvable.
func (c Claim) NoWin() bool { return c.Stated && c.Distance == game.Unsolvable && len(c.Moves) == 0 }

// holds is Review.Right without a lookup for each move.
func (c Claim) holds(of query.Case) bool {
	if of.Distance == game.Unsolvable {
		return c.NoWin()
	}
	p := of.Position
	for _, move := range c.Moves {
		var err error
		if p, err = p.Play(move); err != nil {
			return false
		}
	}
	return p.Won() && len(c.Moves) == of.Distance && (!c.Stated || c.Distance == of.Distance)
}
