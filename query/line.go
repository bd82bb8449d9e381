package query

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/store"
)

// An Option is a legal move with its value: the distance of the position after it.
type Option struct {
	Move     game.Move     `json:"move"`
	Position game.Position `json:"position"`
	Distance int           `json:"distance"`
}

// Options returns every legal move, the best first and any that lose last. Equals
// are in the order of game.Position.Moves.
func (db *DB) Options(p game.Position) ([]Option, error) {
	// A position with no moves still needs its table, like any other.
	if _, err := db.Distance(p); err != nil {
		return nil, err
	}
	options := make([]Option, 0, 4*p.Pieces())
	for move, next := range p.Moves() {
		distance, err := db.Distance(next)
		if err != nil {
			return nil, err
		}
		options = append(options, Option{move, next, distance})
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(uint(a.Distance), uint(b.Distance)) })
	return options, nil
}

// Line returns the distance and a best line: at each step, the first best move in
// the order of game.Position.Moves. The line is empty if there is no win.
func (db *DB) Line(p game.Position) (distance int, line []game.Move, err error) {
	if distance, err = db.Distance(p); err != nil {
		return 0, nil, err
	}
	line = make([]game.Move, 0, max(distance, 0))
	for left := distance; left > 0; left-- {
		var move game.Move
		if move, p, err = db.moveTo(p, left-1); err != nil {
			return 0, nil, err
		}
		line = append(line, move)
	}
	return distance, line, nil
}

func (db *DB) moveTo(p game.Position, goal int) (game.Move, game.Position, error) {
	for move, next := range p.Moves() {
		if distance, err := db.Distance(next); err != nil || distance == goal {
			return move, next, err
		}
	}
	return game.Move{}, p, &store.Error{
		Path: db.Path(), Table: store.TableFor(p.Size(), p.Pieces(), p.Exit()), Reason: store.ErrDamaged,
		Cause: fmt.Errorf("no move from %v leads to distance %d", p, goal),
	}
}
