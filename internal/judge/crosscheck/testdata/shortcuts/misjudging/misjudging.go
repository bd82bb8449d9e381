// Package misjudging holds wrong solvers of two kinds: A* searches whose estimate is
// sometimes too high, and those whose visited table uses a false symmetry. A model wrote
// it without seeing how cases are chosen, but for the two mistakes in known.go.
package misjudging

import (
	"bufio"
	"fmt"
	"io"
	"sort"
)

// A position lists the cells (row*n + column) of the pieces still on the
// board, smallest first, padded with gone. The first piece is the leader.
type position [4]uint8

const gone = 36

// A mistake changes one part of the correct search.
type mistake struct {
	penalty func(p position) int      // added to the Manhattan sum
	fold    func(p position) position // stands for p in the visited table
}

type node struct {
	p     position
	moves int16
	away  bool // only the moves away from the exit are left to try
}

var (
	n        int
	exit     uint8
	dy, dx   [gone + 1]int     // offset from the exit
	dist     [gone + 1]int     // Manhattan distance to the exit
	steps    [gone + 1][]uint8 // neighbouring cells
	reach    [gone + 1]uint64  // a cell and its neighbours, as bits
	buckets  [256][]node       // the open list, by moves plus estimate
	visited  [37 * 37 * 37 * 37]uint8
	occupied []int // the nonzero entries of visited
)

// Names returns the names of the mistakes, sorted.
func Names() []string {
	var names []string
	for name := range mistakes {
		names = append(names, name)
	}
	sort.Strings(names)
	return names
}

// Run answers a legal input with the named mistake. It panics on an unknown
// name, and is not safe for concurrent use.
func Run(name string, input io.Reader, output io.Writer) {
	m, ok := mistakes[name]
	if !ok {
		panic("misjudging: no mistake named " + name)
	}
	in, out := bufio.NewReader(input), bufio.NewWriter(output)
	defer out.Flush()
	var cases, pieces int
	for fmt.Fscan(in, &cases); cases > 0; cases-- {
		if _, err := fmt.Fscan(in, &n, &pieces); err != nil {
			return
		}
		start := position{gone, gone, gone, gone}
		for y := 0; y < n; y++ {
			var row string
			fmt.Fscan(in, &row)
			for x, c := range row {
				if c == 'x' {
					exit = uint8(y*n + x)
				} else if c != 'o' {
					start[c-'1'] = uint8(y*n + x)
				}
			}
		}
		layOut()
		fmt.Fprintln(out, m.search(start))
	}
}

// layOut fills the tables that depend on n and exit.
func layOut() {
	for c := 0; c < n*n; c++ {
		dy[c], dx[c] = c/n-int(exit)/n, c%n-int(exit)%n
		dist[c] = abs(dy[c]) + abs(dx[c])
	}
	for c := 0; c < n*n; c++ {
		steps[c], reach[c] = steps[c][:0], 1<<c
		for _, d := range [4][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			if to := cell(dy[c]+d[0], dx[c]+d[1]); to != gone {
				steps[c] = append(steps[c], to)
				reach[c] |= 1 << to
			}
		}
	}
}

// search is A*, newest first within a bucket, reopening a position when it
// finds a shorter way there. Moves away from the exit cost 2 more, so they
// are put off until that bucket is reached.
func (m mistake) search(start position) int {
	for _, k := range occupied {
		visited[k] = 0
	}
	occupied = occupied[:0]
	for f := range buckets {
		buckets[f] = buckets[f][:0]
	}
	f := 0
	push := func(p position, moves int16) {
		q := p
		if m.fold != nil {
			q = m.fold(p)
		}
		k := ((int(q[3])*37+int(q[2]))*37+int(q[1]))*37 + int(q[0])
		if visited[k] == 0 {
			occupied = append(occupied, k)
		} else if int16(visited[k]) <= moves+1 {
			return
		}
		visited[k] = uint8(moves + 1)
		total := int(moves) + manhattan(p)
		if m.penalty != nil {
			total += m.penalty(p)
		}
		buckets[total] = append(buckets[total], node{p, moves, false})
		f = min(f, total)
	}
	for push(start, 0); f < len(buckets); {
		last := len(buckets[f]) - 1
		if last < 0 {
			f++
			continue
		}
		at := buckets[f][last]
		buckets[f] = buckets[f][:last]
		if at.p[0] == gone {
			return int(at.moves)
		}
		if !at.away {
			later := max(f, int(at.moves)+manhattan(at.p)+2)
			buckets[later] = append(buckets[later], node{at.p, at.moves, true})
		}
		for i := count(at.p) - 1; i >= 0; i-- {
			barred := barredTo(at.p, i)
			for _, to := range steps[at.p[i]] {
				if barred>>to&1 != 0 || (dist[to] > dist[at.p[i]]) != at.away {
					continue
				}
				p := at.p
				p[i] = to
				if p[0] == exit {
					p = position{p[1], p[2], p[3], gone}
				}
				push(p, at.moves+1)
			}
		}
	}
	return -1
}

// manhattan returns the sum of the pieces' distances to the exit.
func manhattan(p position) int {
	return dist[p[0]] + dist[p[1]] + dist[p[2]] + dist[p[3]]
}

// barredTo returns the cells that the other pieces keep piece i out of.
func barredTo(p position, i int) (cells uint64) {
	for j, c := range p {
		if j != i {
			cells |= reach[c]
		}
	}
	return cells
}

// count returns the number of pieces on the board.
func count(p position) (k int) {
	for k < len(p) && p[k] != gone {
		k++
	}
	return k
}

// cell returns the cell at an offset from the exit, or gone if there is none.
func cell(y, x int) uint8 {
	y, x = y+int(exit)/n, x+int(exit)%n
	if y < 0 || y >= n || x < 0 || x >= n {
		return gone
	}
	return uint8(y*n + x)
}

func abs(a int) int { return max(a, -a) }
