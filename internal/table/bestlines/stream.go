package bestlines

import "github.com/exitgrid/exitgrid/game"

// A stream yields the keys after one move, from each position of a layer that has the piece.
// Whether two pieces are then adjacent is for its reader to see.
type stream struct {
	start game.Position
	piece int
	cells uint64 // from which the move stays on the board
	step  uint64 // what the move adds to a key
	// Once the piece has left, the part of a key under leftMask is leftKey.
	leftMask, leftKey uint64

	at   int // the parent's place in the layer
	next uint64
}

func streamsOf(start game.Position, from *layer) (streams []stream) {
	var leftMask, leftKey uint64
	for piece := range start.Pieces() {
		shift := cellBits * piece
		leftMask, leftKey = leftMask|cellMask<<shift, leftKey|uint64(start.Exit())<<shift
		for _, by := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			s := stream{start: start, piece: piece, leftMask: leftMask, leftKey: leftKey}
			for cell := range game.Cell(cellMask + 1) {
				if to := game.At(cell.Row()+by[0], cell.Column()+by[1]); to.On(start.Size()) {
					s.cells, s.step = s.cells|1<<cell, (uint64(to)-uint64(cell))<<shift
				}
			}
			s.seek(from, 0)
			streams = append(streams, s)
		}
	}
	return streams
}

// seek goes to the first parent, from some place on, that can make the move.
func (s *stream) seek(from *layer, at int) {
	for s.at = at; s.at < len(from.words); s.at += 1 + from.width {
		key := from.words[s.at]
		if s.cells>>cellOf(key, s.piece)&1 == 0 || s.hasLeft(key) {
			continue
		}
		if s.next = key + s.step; !s.hasLeft(s.next) || s.isExitClear(key) {
			return
		}
	}
	s.next = noKey
}

func (s *stream) hasLeft(key uint64) bool { return key&s.leftMask == s.leftKey }

// isExitClear reports whether no larger piece is beside the exit. The key after a piece has
// left cannot show that.
func (s *stream) isExitClear(key uint64) bool {
	for i := s.piece + 1; i < s.start.Pieces(); i++ {
		if cellOf(key, i).Steps(s.start.Exit()) == 1 {
			return false
		}
	}
	return true
}
