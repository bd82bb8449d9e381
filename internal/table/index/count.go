package index

import "github.com/exitgrid/exitgrid/game"

// Counts holds a number for each count of pieces.
type Counts [MaxPieces + 1]int64

func (c *Counts) add(other *Counts) {
	for n := range c {
		c[n] += other[n]
	}
}

// Placements counts the ways to set numbered pieces on some cells of a board with
// none adjacent. It goes down the rows, carrying a count for each way to fill the
// last one.
func Placements(size int, cells Set) Counts {
	var room [55]Set // the ways to fill a row of eight
	rows := room[:0]
	for row := range Set(1) << size {
		if row&(row<<1) == 0 {
			rows = append(rows, row)
		}
	}
	var ways [len(room)]Counts
	ways[0][0] = 1
	for r := range size {
		var next [len(room)]Counts
		for i, row := range rows {
			if row&^(cells>>(8*r)) != 0 {
				continue
			}
			var below Counts
			for j, above := range rows {
				if row&above == 0 {
					below.add(&ways[j])
				}
			}
			copy(next[i][row.Len():], below[:])
		}
		ways = next
	}
	var total Counts
	labellings := int64(1)
	for n := range total {
		labellings *= int64(max(n, 1))
		for i := range rows {
			total[n] += ways[i][n] * labellings
		}
	}
	return total
}

// Positions counts the positions of a board, given its placements: all of them
// but those with the smallest piece on the exit.
func Positions(size int, exit game.Cell, placements Counts) Counts {
	others := Placements(size, Cells(size).Apart(exit))
	for n := 1; n < len(placements); n++ {
		placements[n] -= others[n-1]
	}
	return placements
}
