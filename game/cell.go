package game

import "strconv"

// A Cell is a square of the board. Its value is 8×(row-1) + (column-1) at every
// size, so a set of cells fits in the bits of a uint64.
type Cell uint8

// offBoard is what At gives for a square that no board has.
const offBoard Cell = 0xff

// At returns the cell at a row and column, counted from 1 at the top left. Past
// MaxSize it returns a cell that is on no board.
func At(row, column int) Cell {
	if row < 1 || row > MaxSize || column < 1 || column > MaxSize {
		return offBoard
	}
	return Cell((row-1)*8 + column - 1)
}

// Row returns the cell's row, counted from 1 at the top.
func (c Cell) Row() int { return int(c>>3) + 1 }

// Column returns the cell's column, counted from 1 at the left.
func (c Cell) Column() int { return int(c&7) + 1 }

// On reports whether a board of the given size has this cell.
func (c Cell) On(size int) bool { return c.Row() <= size && c.Column() <= size }

// Steps returns the Manhattan distance between two cells.
func (c Cell) Steps(to Cell) int {
	rows, columns := c.Row()-to.Row(), c.Column()-to.Column()
	return max(rows, -rows) + max(columns, -columns)
}

// String returns the cell as "row,column".
func (c Cell) String() string { return strconv.Itoa(c.Row()) + "," + strconv.Itoa(c.Column()) }

// The outer columns of the largest board, as sets of cells.
const firstColumn, lastColumn = 0x0101010101010101, 0x8080808080808080

func (c Cell) bit() uint64 { return 1 << (c & 63) }

// halo returns the cells that a piece on c denies to others: its own and the
// four beside it.
func (c Cell) halo() uint64 { return halos[c&cellMask] }

var halos = func() (all [1 << cellBits]uint64) {
	for c := range all {
		all[c] = 1<<c | Beside(1<<c)
	}
	return all
}()

// Beside returns the cells that share an edge with any of a set, on the largest
// board. A set has the bit 1<<c for each of its cells c.
func Beside(cells uint64) uint64 {
	return cells<<8 | cells>>8 | cells<<1&^firstColumn | cells>>1&^lastColumn
}
