package api

import (
	"context"
	"errors"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/guided"
	"github.com/exitgrid/exitgrid/internal/app/oracle"
	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/solvers"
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

	path []game.Position // the start, and the position after each move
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

// gameState reads the parameter p, and moves that are written with nothing between them, as in "1L2R".
func (r Request) gameState() (*gameState, error) {
	start, err := r.position()
	if err != nil {
		return nil, err
	}
	g := &gameState{Start: start, Played: []game.Move{}, Position: start, Legal: []game.Move{}, Blocked: map[game.Move]int{}, path: []game.Position{start}}
	for text := range slices.Chunk([]rune(r.values.Get("moves")), len("1L")) {
		move, err := game.ParseMove(string(text))
		if err == nil {
			g.Position, err = g.Position.Play(move)
		}
		if err != nil {
			return nil, Refuse(statusInvalid, "move %d: %v", len(g.path), err)
		}
		g.Played, g.path = append(g.Played, move), append(g.path, g.Position)
	}
	for move := range g.Position.Moves() {
		g.Legal = append(g.Legal, move)
	}
	for _, b := range blockedMoves(g.Position) {
		g.Blocked[b.Move] = b.By
	}
	return g, nil
}

// evaluate gives a game its values, unless it fails.
func (g *gameState) evaluate(by oracle.Oracle, withMoves bool) (err error) {
	var v values
	if v.Start, err = by.Distance(g.Start); err != nil {
		return err
	}
	if v.Previous, err = by.Distance(g.path[max(len(g.path)-2, 0)]); err != nil {
		return err
	}
	if v.Distance, err = by.Distance(g.Position); err != nil {
		return err
	}
	if withMoves {
		now, err := oracle.Analyse(by, g.Position)
		if err != nil {
			return err
		}
		v.Line, v.After = now.Moves, map[game.Move]int{}
		for _, o := range now.Options {
			v.After[o.Move] = o.Distance
		}
	}
	v.Detours, g.Values = g.Start.Detours(v.Start), &v
	return nil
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
	db, err := r.Tables.Open(ctx)
	if err == nil {
		err = g.evaluate(db, true)
	}
	if errors.Is(err, store.ErrNoTable) {
		return g, nil
	}
	return g, err
}

func play(ctx context.Context, r Request) (any, error) { return r.lookUpGame(ctx) }

// solve is play with a search for the values that the tables at hand do not hold.
func solve(ctx context.Context, r Request) (any, error) {
	only := r.values.Get("only")
	if only != "" && only != "distance" {
		return nil, Refuse(statusInvalid, "only: it must be distance")
	}
	g, err := r.lookUpGame(ctx, "only")
	if err != nil || g.Values != nil {
		return g, err
	}
	withMoves, doing := true, "Searching each move"
	if only != "" {
		withMoves, doing = false, "Searching for the distance"
	}
	guide := oracle.GuideFor(g.Start.Size(), g.Start.Pieces(), g.Start.Exit())
	return g, r.Tables.Supply(ctx, []store.Table{guide}, func(db *query.DB) error {
		if guide.Pieces == g.Start.Pieces() {
			return g.evaluate(db, true)
		}
		return r.search(ctx, db, g.Start, func(by *solvers.Solver) error {
			var earlier int64 // positions, in the searches that have ended
			by.Progress = func(stats solver.Stats) {
				by.Recruit(stats)
				r.tell("%s: %s so far", doing, report.Count(earlier+stats.Expanded, "position"))
			}
			return g.evaluate(oracle.BySearch(ctx, &by.Solver, func(game.Position) { earlier += by.Stats().Expanded }), withMoves)
		})
	})
}

// search is solvers.Pool.Run with a guided solver.
func (r Request) search(ctx context.Context, db *query.DB, start game.Position, search func(*solvers.Solver) error) error {
	_, err := r.Solvers.Run(ctx, start, func(by *solvers.Solver) error {
		// Larger tables are left out, so that the work of a search depends only on its position.
		by.Guide(db, guided.Pieces)
		return search(by)
	})
	return err
}
