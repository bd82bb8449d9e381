package api

import (
	"context"
	"errors"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/query"
)

// position reads the parameter p.
func (r Request) position() (game.Position, error) {
	text := r.values.Get("p")
	if text == "" {
		return game.Position{}, Refuse(statusInvalid, "the parameter p is missing; give it as in ?p=x2o/ooo/oo1")
	}
	return game.ParsePosition(text)
}

// tablesFor returns the database, if a table could hold so many pieces.
func (r Request) tablesFor(ctx context.Context, size, pieces int) (*query.DB, error) {
	if err := withinTables(size, pieces); err != nil {
		return nil, err
	}
	return r.Tables.Open(ctx)
}

// An analysis is a position's values, and the moves that it forbids.
type analysis struct {
	oracle.Analysis
	Blocked []blockedMove `json:"blocked"`
}

func analyse(db *query.DB, p game.Position) (analysis, error) {
	values, err := oracle.Analyse(db, p)
	return analysis{values, blockedMoves(p)}, err
}

func position(ctx context.Context, r Request) (any, error) {
	p, err := r.position()
	if err != nil {
		return nil, err
	}
	db, err := r.tablesFor(ctx, p.Size(), p.Pieces())
	if err != nil {
		return nil, err
	}
	return analyse(db, p)
}

// replay replies with a game: its start, each move played from it, and where they lead.
func replay(ctx context.Context, r Request) (any, error) {
	g, err := r.gameState()
	if err != nil {
		return nil, err
	}
	db, err := r.tablesFor(ctx, g.Start.Size(), g.Start.Pieces())
	if err != nil {
		return nil, err
	}
	distances := make([]int, len(g.path))
	if _, err := db.Distances(g.path, distances); err != nil {
		return nil, err
	}
	played := make([]query.Option, len(g.Played))
	for i, move := range g.Played {
		played[i] = query.Option{Move: move, Position: g.path[i+1], Distance: distances[i+1]}
	}
	now, err := analyse(db, g.Position)
	return struct {
		Start  rated          `json:"start"`
		Played []query.Option `json:"played"`
		Now    analysis       `json:"now"`
	}{rate(query.Case{Position: g.Start, Distance: distances[0]}), played, now}, err
}

// A blockedMove is one that another piece forbids.
type blockedMove struct {
	Move game.Move `json:"move"`
	By   int       `json:"by"`
}

func blockedMoves(p game.Position) []blockedMove {
	blocked := []blockedMove{}
	for i := range p.Pieces() {
		for direction := game.Up; direction <= game.Right; direction++ {
			move := game.Move{Piece: p.Label(i), Direction: direction}
			_, err := p.Play(move)
			if illegal, ok := errors.AsType[*game.MoveError](err); ok && illegal.Blocker != 0 {
				blocked = append(blocked, blockedMove{move, illegal.Blocker})
			}
		}
	}
	return blocked
}
