package proof

import (
	"context"
	"fmt"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/query"
)

// unsolvable is game.Unsolvable as a byte, and above every distance.
const unsolvable = 255

// A prover proves one group after another.
type prover struct {
	// distances spares a lookup for each move within the group; see place.
	distances *[1 << (6 * groupPieces)]uint8

	positions int64
	kept      []byte // the distances of the kept slabs, for the digest
	slabs     []figures
}

func place(p game.Position) int {
	at := 0
	for i := min(p.Pieces(), groupPieces) - 1; i >= 0; i-- {
		at = at<<6 | int(p.Cell(i))
	}
	return at
}

func (p *prover) prove(ctx context.Context, db *query.DB, g group) error {
	if p.distances == nil {
		p.distances = new([1 << (6 * groupPieces)]uint8)
	}
	p.positions, p.kept, p.slabs = 0, p.kept[:0], append(p.slabs[:0], make([]figures, len(g.slabs))...)
	for i, slab := range g.slabs {
		for at := range g.board.Positions(g.table.Pieces, slab) {
			distance, err := db.Distance(at)
			if err != nil {
				return err
			}
			if distance >= unsolvable {
				return &Fault{g.table, at, fmt.Sprintf("it holds %d, which no position needs", distance)}
			}
			p.distances[place(at)] = uint8(distance)
			p.slabs[i].count(at, distance)
			if slab.Weight > 0 {
				p.kept = append(p.kept, uint8(distance))
			}
		}
	}
	for _, slab := range g.slabs {
		for at := range g.board.Positions(g.table.Pieces, slab) {
			if err := p.provePosition(db, g, at); err != nil {
				return err
			}
			p.positions++
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (p *prover) provePosition(db *query.DB, g group, at game.Position) error {
	best := uint8(unsolvable)
	for move, next := range at.Moves() {
		if move.Piece <= groupPieces && next.Pieces() == g.table.Pieces {
			best = min(best, p.distances[place(next)])
			continue
		}
		distance, err := db.Distance(next)
		if err != nil {
			return err
		}
		best = min(best, uint8(min(distance, unsolvable)))
	}
	held := p.distances[place(at)]
	if held == unsolvable && best == unsolvable || held != unsolvable && int(held) == int(best)+1 {
		return nil
	}
	return &Fault{g.table, at, fmt.Sprintf("it holds %s, but its best move leads to %s", describe(held), describe(best))}
}

func describe(distance uint8) string {
	if distance == unsolvable {
		return `"unsolvable"`
	}
	return fmt.Sprint("distance ", distance)
}
