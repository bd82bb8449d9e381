// Package bestlines counts the shortest wins of a position, exactly.
//
// It goes forward a move at a time. A layer holds the positions that best lines pass
// through after so many moves, each with the number of lines that lead to it. The last
// layer is the won board, and its number is the answer.
//
// A layer may have millions of positions, so it is a sorted array and not a map. One move,
// such as 2R, adds the same amount to every key. So the next layer is a merge of one
// sorted stream for each move, and each of its positions is looked up only once.
package bestlines

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/exitgrid/exitgrid/game"
)

// The errors for a count that passes one of its limits.
var (
	ErrMemory = errors.New("counting the best lines needs more memory than it is allowed")
	ErrWork   = errors.New("the best lines pass through more positions than the count is allowed")
)

// A Counter counts by some source of exact distances.
type Counter struct {
	Distance func(game.Position) (int, error)
	// LayerBytes bounds one layer. Two are held at a time.
	LayerBytes int64
	// MostPositions bounds those on all the best lines, and so the work; 0 means no bound.
	MostPositions int64
	// Progress, if not nil, is told of the moves done, and the positions met so far.
	Progress func(moves int, positions int64)
}

// Count returns the number of shortest wins: 0 if p is unsolvable, and 1 if it is won.
func (c Counter) Count(ctx context.Context, p game.Position) (*big.Int, error) {
	distance, err := c.Distance(p)
	if err != nil {
		return nil, err
	}
	if distance == game.Unsolvable {
		return new(big.Int), nil
	}
	from, to := &layer{width: 1, words: []uint64{keyOf(p), 1}}, new(layer)
	positions := int64(0)
	for moves := 1; moves <= distance; moves++ {
		if err := c.advance(ctx, p, from, to, distance-moves); err != nil {
			return nil, err
		}
		if len(to.words) == 0 {
			return nil, fmt.Errorf("the distances are wrong: no line from %v reaches distance %d", p, distance-moves)
		}
		from, to = to, from
		if positions += int64(len(from.words) / (1 + from.width)); c.MostPositions > 0 && positions > c.MostPositions {
			return nil, ErrWork
		}
		if c.Progress != nil {
			c.Progress(moves, positions)
		}
	}
	return from.firstCount(), nil
}

// advance fills a layer with the positions at some distance that follow those of another.
func (c Counter) advance(ctx context.Context, start game.Position, from, to *layer, distance int) error {
	to.reset(from)
	streams := streamsOf(start, from)
	for looked := 0; ; looked++ {
		key := uint64(noKey)
		for i := range streams {
			key = min(key, streams[i].next)
		}
		if key == noKey {
			return nil
		}
		var count []uint64
		isBest, err := c.isAt(start, key, distance)
		if looked%(1<<12) == 0 {
			err = cmp.Or(err, ctx.Err())
		}
		switch {
		case err != nil:
			return err
		case isBest && int64(8*len(to.words)) > c.LayerBytes:
			return ErrMemory
		case isBest:
			count = to.add(key)
		}
		for i := range streams {
			if s := &streams[i]; s.next == key {
				if isBest {
					addTo(count, from.words[s.at+1:][:from.width])
				}
				s.seek(from, s.at+1+from.width)
			}
		}
	}
}

// A key has the cell of each of the start's pieces, the smallest lowest. A piece that has
// left stays on the exit.
const (
	cellBits = 6
	cellMask = 1<<cellBits - 1
	noKey    = math.MaxUint64
)

func keyOf(p game.Position) (key uint64) {
	for i := range p.Pieces() {
		key |= uint64(p.Cell(i)) << (cellBits * i)
	}
	return key
}

func cellOf(key uint64, piece int) game.Cell { return game.Cell(key >> (cellBits * piece) & cellMask) }

// isAt reports whether a key is a legal position with the given distance.
func (c Counter) isAt(start game.Position, key uint64, distance int) (bool, error) {
	var all [game.MaxOnBoard]game.Cell
	cells, steps, denied := all[:0], 0, uint64(0)
	for i := range start.Pieces() {
		cell := cellOf(key, i)
		if cell == start.Exit() && len(cells) == 0 {
			continue
		}
		if denied>>cell&1 != 0 {
			return false, nil
		}
		cells, steps, denied = append(cells, cell), steps+cell.Steps(start.Exit()), denied|1<<cell|game.Beside(1<<cell)
	}
	if steps > distance {
		return false, nil
	}
	p, err := game.NewPosition(start.Size(), start.Exit(), cells...)
	if err != nil {
		return false, err
	}
	found, err := c.Distance(p)
	return found == distance, err
}
