package misjudging

import "slices"

var mistakes = map[string]mistake{
	"boxed-leader":         {penalty: boxedLeader},
	"corner-plug":          {penalty: cornerPlug},
	"crowded-exit":         {penalty: crowdedExit},
	"parked-detour":        {penalty: parkedDetour},
	"reversed-queue":       {penalty: reversedQueue},
	"last-by-distance":     {fold: lastByDistance},
	"last-two-alike":       {fold: lastTwoAlike},
	"mirror-each-piece":    {fold: mirrorEachPiece},
	"traded-columns":       {fold: tradedColumns},
	"transpose-about-exit": {fold: transposeAboutExit},

	"linear-conflict": {penalty: linearConflict},
	"even-mirror":     {fold: evenMirror},
}

// boxedLeader assumes that a leader with no legal move costs 2 more, since
// somebody must step aside. But that step may be towards the exit.
//
// Witness: ooooo1/oooo3o/ooo4oo/2ooooo/oooooo/xooooo takes 26; this says 28.
func boxedLeader(p position) int {
	barred := barredTo(p, 0)
	free := func(c uint8) bool { return barred>>c&1 == 0 }
	if p[0] == gone || slices.ContainsFunc(steps[p[0]], free) {
		return 0
	}
	return 2
}

// cornerPlug assumes that a larger piece diagonal to a corner exit, where it
// bars both ways in, must back off two cells and return. One is often enough.
//
// Witness: 3o1x/o4oo/2ooo/oooo takes 14; this says 16.
func cornerPlug(p position) int {
	diagonal := func(c uint8) bool { return abs(dy[c]*dx[c]) == 1 }
	if len(steps[exit]) == 2 && slices.ContainsFunc(p[1:], diagonal) {
		return 4
	}
	return 0
}

// crowdedExit assumes that three larger pieces within two steps of the exit
// shut out a leader that is farther off, which costs 2. They may leave a way in.
//
// Witness: oooooo/ooo1oo/ox3ooo/2ooooo/oo4ooo/oooooo takes 11; this says 13.
func crowdedExit(p position) int {
	if p[3] != gone && dist[p[0]] > 2 && max(dist[p[1]], dist[p[2]], dist[p[3]]) <= 2 {
		return 2
	}
	return 0
}

// parkedDetour assumes that pieces third or fourth in turn, waiting two cells
// straight out from the exit, stay put, and charges the leader's way round them
// (2 if there is none). Moving one aside can be cheaper.
//
// Witness: ooooo/1ooo2/oo3oo/ooooo/4oxoo takes 16; this says 18.
func parkedDetour(p position) int {
	var walls uint64
	for _, c := range p[2:] {
		if dist[c] == 2 && dy[c]*dx[c] == 0 {
			walls |= reach[c]
		}
	}
	if walls == 0 {
		return 0
	}
	length := 0
	for seen := uint64(1) << p[0]; seen>>exit&1 == 0; length++ {
		before := seen
		for c := range reach {
			if before>>c&1 != 0 {
				seen |= reach[c] &^ walls
			}
		}
		if seen == before {
			return 2
		}
	}
	return length - dist[p[0]]
}

// reversedQueue assumes that four pieces in one quadrant of the exit, each
// nearer than the one due out before it, cannot all overtake without wasting 2.
//
// Witness: 1o2ooo/oooooo/oooooo/3ooo4o/oooooo/ooooxo takes 24; this says 26.
func reversedQueue(p position) int {
	if p[3] == gone || !oneQuadrant(p[:]...) {
		return 0
	}
	if dist[p[0]] > dist[p[1]] && dist[p[1]] > dist[p[2]] && dist[p[2]] > dist[p[3]] {
		return 2
	}
	return 0
}

// lastByDistance assumes that the last of four pieces is in nobody's way while
// it is over three steps from the exit, so that only its distance matters.
//
// Witness: ooo1o/oo4oo/ooooo/3oooo/xooo2 takes 19; this says 21.
func lastByDistance(p position) position {
	if d := dist[p[3]]; d > 3 {
		p[3] = uint8(slices.Index(dist[:], d))
	}
	return p
}

// lastTwoAlike assumes that, until piece 1 has left, pieces 3 and 4 are mere
// obstacles and may be swapped.
//
// Witness: oooooo/oooooo/1oooo2/oooo4o/ooo3ox/oooooo takes 19; this says 21.
func lastTwoAlike(p position) position {
	p[2], p[3] = min(p[2], p[3]), max(p[2], p[3])
	return p
}

// mirrorEachPiece starts from a true symmetry, the exit in the middle column of
// an odd board, but assumes that each piece may be mirrored by itself.
//
// Witness: oo3oo/ooxo2/o1ooo/4oooo/ooooo takes 11; this says 13.
func mirrorEachPiece(p position) position {
	if int(exit)%n*2 == n-1 {
		for i, c := range p[:count(p)] {
			p[i] = cell(dy[c], -abs(dx[c]))
		}
	}
	return p
}

// tradedColumns assumes that pieces 3 and 4, when in one quadrant and over
// two steps from the exit, may trade columns, since between them they have
// the same moves left to make.
//
// Witness: o3oo/oooo/1oo2/o4ox takes 18; this says 22.
func tradedColumns(p position) position {
	a, b := p[2], p[3]
	if b != gone && min(dist[a], dist[b]) > 2 && oneQuadrant(a, b) && dx[a] > dx[b] {
		p[2], p[3] = cell(dy[a], dx[b]), cell(dy[b], dx[a])
	}
	return p
}

// transposeAboutExit assumes that only offsets from the exit matter, so that a
// position equals its reflection in the diagonal through the exit whenever that
// fits on the board. It forgets that the walls are not reflected.
//
// Witness: ooooo/2oooo/o3ooo/oo4o1/oooxo takes 16; this says 18.
func transposeAboutExit(p position) position {
	q := p
	for i, c := range p[:count(p)] {
		if q[i] = cell(dx[c], dy[c]); q[i] == gone {
			return p
		}
	}
	if slices.Compare(q[:], p[:]) < 0 {
		return q
	}
	return p
}

// oneQuadrant reports whether no two cells are on opposite sides of the exit.
func oneQuadrant(cells ...uint8) bool {
	for i, a := range cells {
		for _, b := range cells[:i] {
			if dy[a]*dy[b] < 0 || dx[a]*dx[b] < 0 {
				return false
			}
		}
	}
	return true
}
