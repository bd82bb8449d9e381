package api

import (
	"context"
	"errors"
	"maps"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/solver"
	"github.com/exitgrid/exitgrid/store"
)

// A gameState is a game by the rules, which are quick, and its values, which may need a search.
type gameState struct {
	Start    game.Position     `json:"start"`
	Played   []game.Move       `json:"played"`
	Position game.Position     `json:"position"`
	Legal    []game.Move       `json:"legal"`
	Blocked  map[game.Move]int `json:"blocked"` // by which piece
	Values   *values           `json:"values"`

	previous game.Position // before the last move, or the start if there is none
}

// values are the distances of a game.
type values struct {
	Start    int `json:"start"`
	Detours  int `json:"detours"` // of the start
	Previous int `json:"previous"`
	Distance int `json:"distance"`
	// On a hard board these take a few times as long as the rest, so they may be left out.
	Line  []game.Move       `json:"line"`
	After map[game.Move]int `json:"after"` // each legal move
}

// gameState reads the parameters p and moves.
func (r Request) gameState() (*gameState, error) {
	start, err := r.position()
	if err != nil {
		return nil, err
	}
	played, _, err := play(start, r.values.Get("moves"))
	if err != nil {
		return nil, err
	}
	g := &gameState{Start: start, Played: []game.Move{}, Position: start, Legal: []game.Move{}, previous: start}
	for _, o := range played {
		g.Played, g.previous, g.Position = append(g.Played, o.Move), g.Position, o.Position
	}
	for move := range g.Position.Moves() {
		g.Legal = append(g.Legal, move)
	}
	g.Blocked = maps.Collect(blockedMoves(g.Position))
	return g, nil
}

// evaluate gives a game its values, unless it fails.
func (g *gameState) evaluate(by oracle.Oracle, withMoves bool) (err error) {
	var v values
	if v.Start, err = by.Distance(g.Start); err == nil {
		v.Previous, err = by.Distance(g.previous)
	}
	if err == nil {
		v.Distance, err = by.Distance(g.Position)
	}
	if err == nil && withMoves {
		err = v.addMoves(by, g.Position)
	}
	if err == nil {
		v.Detours, g.Values = g.Start.Detours(v.Start), &v
	}
	return err
}

func (v *values) addMoves(by oracle.Oracle, p game.Position) error {
	options, err := by.Options(p)
	if err != nil {
		return err
	}
	v.After = map[game.Move]int{}
	for _, o := range options {
		v.After[o.Move] = o.Distance
	}
	_, v.Line, err = by.Line(p)
	return err
}

// lookUpGame returns a request's game, with its values only if the tables hold them. The
// route may take other parameters.
func (r Request) lookUpGame(ctx context.Context, others ...string) (*gameState, error) {
	if err := r.refuseAllBut(append(others, "p", "moves")); err != nil {
		return nil, err
	}
	g, err := r.gameState()
	if err != nil || g.Start.Pieces() > store.MostPieces(g.Start.Size()) {
		return g, err
	}
	err = r.Tables.Use(ctx, func(db *query.DB) error { return g.evaluate(db, true) })
	if errors.Is(err, store.ErrNoTable) {
		return g, nil
	}
	return g, err
}

func playAtOnce(ctx context.Context, r Request) (Reply, error) {
	g, err := r.lookUpGame(ctx)
	if err != nil {
		return Reply{}, err
	}
	return marshal(g)
}

func playAndSolve(ctx context.Context, r Request) (Reply, error) {
	if only := r.values.Get("only"); only != "" && only != "distance" {
		return Reply{}, Refuse(statusInvalid, "only: it must be distance")
	}
	g, err := r.lookUpGame(ctx, "only")
	if err == nil && g.Values == nil {
		err = r.solve(ctx, g, r.values.Get("only") == "")
	}
	if err != nil {
		return Reply{}, err
	}
	return marshal(g)
}

// solve evaluates a game that the tables at hand do not hold.
func (r Request) solve(ctx context.Context, g *gameState, withMoves bool) error {
	guide := oracle.GuideFor(g.Start.Size(), g.Start.Pieces(), g.Start.Exit())
	return r.Tables.Supply(ctx, []store.Table{guide}, func(db *query.DB) error {
		if guide.Pieces == g.Start.Pieces() {
			return g.evaluate(db, true)
		}
		return r.Solvers.use(ctx, db, g.Start, func(s *solver.Solver) error {
			doing := "Searching for the distance"
			if withMoves {
				doing = "Searching each move"
			}
			var earlier int64 // positions, in the searches that have ended
			s.Progress = func(stats solver.Stats) {
				r.tell("%s: %s so far", doing, report.Count(earlier+stats.Expanded, "position"))
			}
			return g.evaluate(oracle.BySearch(ctx, s, func(game.Position) { earlier += s.Stats().Expanded }), withMoves)
		})
	})
}
