package game

// A Step is where a move takes its piece.
type Step struct {
	Index    int // of the piece; 0 is the smallest
	From, To Cell
	IsDetour bool // it leads away from the exit
}

// Step returns the step of a legal move.
func (p Position) Step(m Move) Step {
	i, _ := p.indexOf(m.Piece)
	from := p.Cell(i)
	to, _ := from.step(m.Direction, p.Size())
	return Step{i, from, to, to.Steps(p.exit) > from.Steps(p.exit)}
}
