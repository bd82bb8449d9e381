// Package plain is the obvious way to compute the tables: breadth-first search by
// moves, on one thread, with a byte for every way to set the pieces down. It shares
// no code with the builder or the rules. Tests hold the builder against it, and the
// benchmark takes it as the baseline.
package plain

// Unsolvable is the distance of a placement that the search does not reach.
const Unsolvable = 255

// A Table holds the distances of one number of pieces. Cells count from 0 in
// reading order, and the pieces' cells are the digits of an index, piece 1 highest.
type Table struct {
	cells     int
	distances []uint8
}

// Distance returns the distance with pieces 1, 2, ... on the given cells.
func (t Table) Distance(cells []int) int {
	at := 0
	for _, c := range cells {
		at = at*t.cells + c
	}
	return int(t.distances[at])
}

type board struct {
	exit   int
	beside [][]int
	halo   []uint64 // a cell and those beside it
}

// Search returns the tables of 0 to the given number of pieces, for one exit.
func Search(size, pieces, exit int) []Table {
	b := board{exit: exit, beside: make([][]int, size*size), halo: make([]uint64, size*size)}
	join := func(c, d int) {
		b.beside[c], b.beside[d] = append(b.beside[c], d), append(b.beside[d], c)
		b.halo[c] |= 1 << d
		b.halo[d] |= 1 << c
	}
	for c := range size * size {
		if b.halo[c] |= 1 << c; c%size > 0 {
			join(c, c-1)
		}
		if c >= size {
			join(c, c-size)
		}
	}
	tables := []Table{{size * size, []uint8{0}}}
	for n := 1; n <= pieces; n++ {
		tables = append(tables, b.search(n, tables[n-1]))
	}
	return tables
}

func (b board) search(pieces int, fewer Table) Table {
	t := Table{fewer.cells, make([]uint8, len(fewer.distances)*fewer.cells)}
	for i := range t.distances {
		t.distances[i] = Unsolvable
	}
	// With piece 1 on the exit, the game is that of the other pieces.
	var seeds [Unsolvable][]uint32
	for rest, distance := range fewer.distances {
		legal := distance != Unsolvable
		for i, digits := 1, rest; i < pieces && legal; i, digits = i+1, digits/t.cells {
			legal = b.halo[b.exit]>>(digits%t.cells)&1 == 0
		}
		if legal {
			at := b.exit*len(fewer.distances) + rest
			t.distances[at], seeds[distance] = distance, append(seeds[distance], uint32(at))
		}
	}
	var frontier, next []uint32
	for distance := range uint8(Unsolvable - 1) {
		for _, at := range append(frontier, seeds[distance]...) {
			next = b.expand(t, pieces, at, distance+1, next)
		}
		frontier, next = next, frontier[:0]
	}
	return t
}

// expand gives a distance to the placements one move away that have none.
func (b board) expand(t Table, pieces int, at uint32, distance uint8, next []uint32) []uint32 {
	var cells [8]uint32
	base := uint32(t.cells)
	for i, digits := 0, at; i < pieces; i, digits = i+1, digits/base {
		cells[i] = digits % base
	}
	for i, weight := 0, uint32(1); i < pieces; i, weight = i+1, weight*base {
		var denied uint64
		for j, c := range cells[:pieces] {
			if j != i {
				denied |= b.halo[c]
			}
		}
		for _, to := range b.beside[cells[i]] {
			if moved := at + (uint32(to)-cells[i])*weight; denied>>to&1 == 0 && t.distances[moved] == Unsolvable {
				t.distances[moved], next = distance, append(next, moved)
			}
		}
	}
	return next
}
