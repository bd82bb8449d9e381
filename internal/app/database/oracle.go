package database

import (
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
)

// An Oracle gives exact answers as a *query.DB does: by lookup, or by guided search.
type Oracle interface {
	Distance(p game.Position) (int, error)
	Line(p game.Position) (distance int, line []game.Move, err error)
	Options(p game.Position) ([]query.Option, error)
}
