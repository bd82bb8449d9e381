// Package blind is an A* on the Manhattan sum, with ten shortcuts. A model wrote it
// without seeing how cases are chosen. Half of the shortcuts depend on the order of
// this very search, so they cannot be moved to package astar. Only one call of Run may
// be under way at a time.
package blind

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
)

const gone = 36 // the cell of a piece that has left or never was

// state holds each piece's cell, row*6+column.
type state [4]uint8

func (s state) key() int { return ((int(s[0])*37+int(s[1]))*37+int(s[2]))*37 + int(s[3]) }

// first is the index of the smallest piece on the board, or 4.
func (s state) first() int {
	i := 0
	for i < 4 && s[i] == gone {
		i++
	}
	return i
}

type board struct {
	n, m  int
	exit  uint8
	start state
}

type node struct {
	s state
	g uint8
}

// hooks are the places where a mistake enters. All are nil in the right solver.
type hooks struct {
	key    func(s state) int                    // the visited key
	forbid func(s state, i int, to uint8) bool  // prunes a move
	extra  func(s state) int                    // added to the heuristic
	drop   func(s state, f int, left bool) bool // prunes a child; left: a piece just left
	giveUp func(open int) bool                  // answers -1
}

var (
	dist    [37][37]int // Manhattan; 99 to or from gone
	stamp   [1 << 24]uint16
	best    [1 << 24]uint8
	now     uint16
	buckets [300][]node
)

func init() {
	for a := range dist {
		for b := range dist {
			dist[a][b] = max(a/6-b/6, b/6-a/6) + max(a%6-b%6, b%6-a%6)
			if a == gone || b == gone {
				dist[a][b] = 99
			}
		}
	}
}

func (b *board) manhattan(s state) (h int) {
	for _, c := range s {
		if c != gone {
			h += dist[c][b.exit]
		}
	}
	return h
}

// nearest is the distance from cell c to the closest piece other than i.
func nearest(s state, i int, c uint8) int {
	d := 99
	for j, o := range s {
		if j != i {
			d = min(d, dist[c][o])
		}
	}
	return d
}

func (b *board) away(from, to uint8) bool { return dist[to][b.exit] > dist[from][b.exit] }

func search(b *board, k hooks) int {
	if now++; now == 0 {
		clear(stamp[:])
		now = 1
	}
	for f := range buckets {
		buckets[f] = buckets[f][:0]
	}
	key := state.key
	if k.key != nil {
		key = k.key
	}
	f, open := b.manhattan(b.start), 1
	buckets[f] = append(buckets[f], node{b.start, 0})
	stamp[key(b.start)], best[key(b.start)] = now, 0
	for open > 0 {
		if k.giveUp != nil && k.giveUp(open) {
			break
		}
		for len(buckets[f]) == 0 {
			f++
		}
		u := buckets[f][len(buckets[f])-1]
		buckets[f] = buckets[f][:len(buckets[f])-1]
		open--
		if best[key(u.s)] < u.g {
			continue
		}
		lo := u.s.first()
		if lo == 4 {
			return int(u.g)
		}
		for i := b.m - 1; i >= lo; i-- {
			for _, d := range [4][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				r, c := int(u.s[i]/6)+d[0], int(u.s[i]%6)+d[1]
				if r < 0 || c < 0 || r >= b.n || c >= b.n {
					continue
				}
				to := uint8(r*6 + c)
				if nearest(u.s, i, to) < 2 || k.forbid != nil && k.forbid(u.s, i, to) {
					continue
				}
				v := node{u.s, u.g + 1}
				v.s[i] = to
				left := i == lo && to == b.exit
				if left {
					v.s[i] = gone
				}
				id := key(v.s)
				if stamp[id] == now && best[id] <= v.g {
					continue
				}
				vf := int(v.g) + b.manhattan(v.s)
				if k.extra != nil {
					vf += k.extra(v.s)
				}
				if k.drop != nil && k.drop(v.s, vf, left) {
					continue
				}
				stamp[id], best[id] = now, v.g
				buckets[vf] = append(buckets[vf], v)
				f = min(f, vf)
				open++
			}
		}
	}
	return -1
}

// Names lists the shortcuts.
func Names() []string { return slices.Sorted(maps.Keys(solvers)) }

// Run answers a judge file, with the named shortcut.
func Run(name string, input io.Reader, output io.Writer) {
	clear(answers)
	in := bufio.NewScanner(input)
	in.Split(bufio.ScanWords)
	word := func() string { in.Scan(); return in.Text() }
	number := func() int { v, _ := strconv.Atoi(word()); return v }
	out := bufio.NewWriter(output)
	defer out.Flush()
	for t := number(); t > 0; t-- {
		b := board{n: number(), m: number(), start: state{gone, gone, gone, gone}}
		for r := 0; r < b.n; r++ {
			for c, ch := range word() {
				if ch == 'x' {
					b.exit = uint8(r*6 + c)
				} else if ch >= '1' && ch <= '4' {
					b.start[ch-'1'] = uint8(r*6 + c)
				}
			}
		}
		fmt.Fprintln(out, solvers[name](&b))
	}
}
