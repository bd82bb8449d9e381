package misjudging

import "slices"

// linearConflict adds 2 for each pair on the exit's row or column with the larger piece
// nearer. One piece that steps aside can clear several pairs.
//
// Witness: oox4o3/oooooo/oo1ooo/oooooo/oo2ooo/oooooo takes 14; this says 16.
func linearConflict(p position) (penalty int) {
	for i, larger := range p[:count(p)] {
		for _, smaller := range p[:i] {
			inLine := dy[smaller] == 0 && dy[larger] == 0 || dx[smaller] == 0 && dx[larger] == 0
			if inLine && dist[larger] < dist[smaller] && oneQuadrant(smaller, larger) {
				penalty += 2
			}
		}
	}
	return penalty
}

// evenMirror takes left-right mirror images for one position when the exit's column is n/2,
// which is the middle only of an odd size.
func evenMirror(p position) position {
	q := p
	for i, c := range p[:count(p)] {
		q[i] = uint8(int(c)/n*n + n - 1 - int(c)%n)
	}
	if int(exit)%n == n/2 && slices.Compare(q[:], p[:]) < 0 {
		return q
	}
	return p
}
