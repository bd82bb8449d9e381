package suite

// A WrongRule is a mistake about which moves are legal. It sets one of its functions.
// Pieces still slide as they should, so the Manhattan sum still bounds a win.
type WrongRule struct {
	Name, Text string

	Forbids func(Step) bool              // a legal step
	ignores func(s Step, other int) bool // another piece that the step ends beside
	leaves  func(Step) bool              // on reaching the exit, in place of the smallest piece
}

// These wrong rules are also those of solutions in the problem package.
var (
	CornersTouch = WrongRule{
		Name: "corners-touch", Text: "it keeps pieces from touching at a corner, though only a shared edge counts",
		Forbids: func(s Step) bool {
			return s.meets(func(rows, columns int) bool { return rows*rows == 1 && columns*columns == 1 })
		},
	}
	ExitIsPrivate = WrongRule{
		Name: "exit-is-private", Text: "it lets only the smallest piece onto the exit, though any may stand there or cross it",
		Forbids: func(s Step) bool { return s.piece > 0 && s.to == s.exit },
	}
	SmallestGoesStraight = WrongRule{
		Name: "smallest-goes-straight", Text: "it never moves the smallest piece away from the exit, though that one may have to make way too",
		Forbids: func(s Step) bool { return s.piece == 0 && s.IsDetour() },
	}
	LeavesUnchecked = WrongRule{
		Name: "leaves-unchecked", Text: "it lets the smallest piece leave with another beside the exit, though that last move must keep them apart too",
		ignores: func(s Step, _ int) bool { return s.piece == 0 && s.to == s.exit },
	}
)

// Misreadings are the wrong rules that every file has cases for, and that a report can name.
var Misreadings = []WrongRule{
	CornersTouch, ExitIsPrivate, SmallestGoesStraight, LeavesUnchecked,
	{
		Name: "only-smallest-moves", Text: "it moves only the smallest piece, though any may move at any time",
		Forbids: func(s Step) bool { return s.piece > 0 },
	},
	{
		Name: "row-ends-touch", Text: "it takes the end of a row to be beside the start of the next",
		Forbids: func(s Step) bool {
			return s.meets(func(rows, columns int) bool { gap := rows*s.size + columns; return gap*gap == 1 })
		},
	},
	{
		Name: "exit-unchecked", Text: "it lets any piece onto the exit with another beside it, though pieces must be apart there too",
		ignores: func(s Step, _ int) bool { return s.to == s.exit },
	},
	{
		Name: "exit-hides", Text: "it overlooks a piece that stands on the exit, though the others must keep apart from that one too",
		ignores: func(s Step, other int) bool { return s.cells[other] == s.exit },
	},
	{
		Name: "only-smaller-block", Text: "it keeps a moving piece apart only from smaller ones",
		ignores: func(s Step, other int) bool { return other > s.piece },
	},
	{
		Name: "only-larger-block", Text: "it keeps a moving piece apart only from larger ones",
		ignores: func(s Step, other int) bool { return other < s.piece },
	},
	{
		Name: "only-next-blocks", Text: "it keeps apart only pieces whose numbers are adjacent, though no two may be",
		ignores: func(s Step, other int) bool { return max(other-s.piece, s.piece-other) > 1 },
	},
	{
		Name: "any-leaves", Text: "it lets the pieces leave in any order, though the smallest must go first",
		leaves: func(Step) bool { return true },
	},
	{
		Name: "largest-first", Text: "it has the largest piece leave first, though the smallest must",
		leaves: func(s Step) bool { return s.piece == s.pieces-1 },
	},
}
