package guided

import "github.com/exitgrid/exitgrid/game"

// groups reads the detours of the groups of one position at a time.
type groups struct {
	tables
	position game.Position
	// A group's key is put together from that of its share of the smallest pieces, and
	// that of its share of the others.
	low  [1 << lowPieces]key
	high [1 << (game.MaxOnBoard - lowPieces)]key
}

const lowPieces = 4

// place makes p the position whose groups are read.
func (g *groups) place(p game.Position) {
	g.position = p
	g.pack(g.low[:], p, 0, min(p.Pieces(), lowPieces))
	g.pack(g.high[:], p, lowPieces, p.Pieces())
}

// pack works out the keys of all the groups of the pieces from one to before another.
func (g *groups) pack(keys []key, p game.Position, from, to int) {
	base := g.powers[1]
	for i := to - 1; i >= from; i-- {
		digit, bit := g.digit(p.Cell(i)), 1<<(i-from)
		for larger := 0; larger < 1<<(to-from); larger += 2 * bit {
			keys[larger+bit] = keys[larger]*base + digit
		}
	}
}

// sum adds up a split's detours.
func (g *groups) sum(s *split) (sum int) {
	for _, members := range s.groups[:s.n] {
		low := members % (1 << lowPieces)
		k := g.high[int(members>>lowPieces)%len(g.high)]*g.powers[low.pieces()] + g.low[low]
		if k < key(len(g.unpacked)) {
			sum += int(g.unpacked[k])
		} else {
			sum += int(g.cached(k, g.position, members))
		}
	}
	return sum
}
