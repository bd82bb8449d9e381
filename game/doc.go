// Package game holds the rules of the puzzle and the text it is written in.
//
// Numbered pieces stand on a square board with one exit. A move slides one
// piece one cell, and no two pieces may ever share an edge. The smallest piece
// leaves when it reaches the exit; the others may stand there or cross it. The
// game is won when the board is empty.
//
// A [Position] is a small comparable value that obeys the rules by
// construction. Its one-line notation joins the rows with slashes:
//
//	x2o/ooo/oo1      x 2 o
//	                 o o o
//	                 o o 1
//
// A [Reader] reads positions from judge files, however they were saved or typed.
package game

// The boards that a Position can be.
const (
	MinSize = 2
	MaxSize = 8
	// MaxOnBoard is the most pieces of a Position: one for each digit.
	MaxOnBoard = 9
)

// MaxPieces is the most pieces that have tables at every size; see store.MostPieces.
const MaxPieces = 6

// The limits of the contest problem.
const (
	ContestSize   = 6
	ContestPieces = 4
	ContestCases  = 200
)

// Unsolvable is the distance of a position that cannot be won.
const Unsolvable = -1
