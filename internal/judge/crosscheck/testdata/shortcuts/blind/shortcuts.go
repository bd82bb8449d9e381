package blind

// box: two cells of room around the pieces and the exit are enough.
func box(b *board) int {
	r0, c0 := b.exit/6, b.exit%6
	r1, c1 := r0, c0
	for _, p := range b.start[:b.m] {
		r0, r1, c0, c1 = min(r0, p/6), max(r1, p/6), min(c0, p%6), max(c1, p%6)
	}
	return search(b, hooks{forbid: func(_ state, _ int, to uint8) bool {
		return to/6+2 < r0 || to/6 > r1+2 || to%6+2 < c0 || to%6 > c1+2
	}})
}

// leash: the piece whose turn it is never gets more than one step
// farther from the exit than it started.
func leash(b *board) int {
	return search(b, hooks{forbid: func(s state, i int, to uint8) bool {
		return i == s.first() && dist[to][b.exit] > dist[b.start[i]][b.exit]+1
	}})
}

// frozen: a piece third or fourth in line, and far from both the exit
// and the smallest piece, can wait.
func frozen(b *board) int {
	return search(b, hooks{forbid: func(s state, i int, _ uint8) bool {
		lo := s.first()
		return i > lo+1 && dist[s[i]][b.exit] > 4 && dist[s[i]][s[lo]] > 4
	}})
}

// twins: while piece 1 is on the board, 3 and 4 are mere obstacles,
// so the visited key need not tell them apart.
func twins(b *board) int {
	return search(b, hooks{key: func(s state) int {
		if s[0] != gone && s[2] > s[3] {
			s[2], s[3] = s[3], s[2]
		}
		return s.key()
	}})
}

// phase: when a piece leaves, keep only states within one detour of
// the best seen at that stage.
func phase(b *board) int {
	least := [5]int{999, 999, 999, 999, 999}
	return search(b, hooks{drop: func(s state, f int, left bool) bool {
		if !left {
			return false
		}
		lo := s.first()
		least[lo] = min(least[lo], f)
		return f > least[lo]+2
	}})
}

// lane: when the smallest piece is in line with the exit, each piece
// on or beside the cells between them costs a detour of its own.
func lane(b *board) int {
	return search(b, hooks{extra: func(s state) (h int) {
		lo, e := s.first(), b.exit
		if lo == 4 || s[lo]/6 != e/6 && s[lo]%6 != e%6 {
			return 0
		}
		for _, p := range s[lo+1:] {
			if p != gone && dist[s[lo]][p]+dist[p][e] <= dist[s[lo]][e]+2 {
				h += 2
			}
		}
		return h
	}})
}

// mirror: if transposing the start keeps the exit, piece 1 and the set
// of occupied cells, the first move may be taken to be vertical. It forgets
// that the other pieces may have changed labels.
func mirror(b *board) int {
	flip := func(p uint8) uint8 { return p%6*6 + p/6 }
	same := flip(b.exit) == b.exit && flip(b.start[0]) == b.start[0]
	for _, p := range b.start[:b.m] {
		same = same && nearest(b.start, -1, flip(p)) == 0
	}
	return search(b, hooks{forbid: func(s state, i int, to uint8) bool {
		return same && s == b.start && to/6 == s[i]/6
	}})
}

// hash: the visited table is indexed by 24 bits of a hash and stores no keys.
func hash(b *board) int {
	return search(b, hooks{key: func(s state) int {
		h := uint32(s.key()) * 0x9e3779b1
		h = (h ^ h>>15) * 0x85ebca6b
		return int((h ^ h>>13) & (1<<24 - 1))
	}})
}

// queue: the heap holds 50000 nodes; a search that fills it is hopeless.
func queue(b *board) int {
	return search(b, hooks{giveUp: func(open int) bool { return open > 50000 }})
}

// memo: answers are kept between cases under the coordinates of the
// exit and the pieces, without the size.
var answers = map[board]int{}

func memo(b *board) int {
	k := board{exit: b.exit, start: b.start}
	if _, ok := answers[k]; !ok {
		answers[k] = search(b, hooks{})
	}
	return answers[k]
}

var solvers = map[string]func(b *board) int{
	"box": box, "leash": leash, "frozen": frozen, "twins": twins, "phase": phase,
	"lane": lane, "mirror": mirror, "hash": hash, "queue": queue, "memo": memo,
}
