package game

// A Symmetry is one of the eight ways to turn or mirror a square. None of them
// changes a position's distance. The zero value changes nothing.
type Symmetry uint8

// Symmetries is their number: each value below it is a Symmetry.
const Symmetries Symmetry = 8

const (
	flipRows Symmetry = 1 << iota
	flipColumns
	transpose
)

// Cell returns the image of a cell on a board of the given size.
func (s Symmetry) Cell(c Cell, size int) Cell {
	row, column := c.Row(), c.Column()
	if s&flipRows != 0 {
		row = size + 1 - row
	}
	if s&flipColumns != 0 {
		column = size + 1 - column
	}
	if s&transpose != 0 {
		row, column = column, row
	}
	return At(row, column)
}

// Then returns the one symmetry that does s and then t.
func (s Symmetry) Then(t Symmetry) Symmetry {
	// Each flips first and transposes last. After a transposition, t's rows are s's columns.
	if s&transpose != 0 {
		t = t&transpose | t&flipRows<<1 | t&flipColumns>>1
	}
	return s ^ t
}

// Position returns the image of a position.
func (s Symmetry) Position(p Position) Position {
	image := p
	image.exit, image.cells = s.Cell(p.exit, p.Size()), 0
	for i := range p.Pieces() {
		image.cells |= uint64(s.Cell(p.Cell(i), p.Size())) << (cellBits * i)
	}
	return image
}

// Canonical returns the one image that p shares with all its images: that with
// the first exit in reading order, then the first largest piece, and so on down.
func (p Position) Canonical() Position {
	least := p
	for s := range Symmetries {
		if image := s.Position(p); image.exit < least.exit || image.exit == least.exit && image.cells < least.cells {
			least = image
		}
	}
	return least
}
