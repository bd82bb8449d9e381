// Package astar is a fast solution of the contest's range that can take one plausible
// shortcut. Like a contestant's program it keeps its state in globals, so only one
// call of Run may be under way at a time.
package astar

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
)

const (
	mostCells = 36
	gone      = mostCells // the cell of a piece that has left, or never was
)

type cells [4]uint8

// A node is a state, with what some shortcuts remember of the way to it.
type node struct {
	at       cells
	detours  [4]uint8 // by each piece
	first    uint8    // the smallest piece left
	mover    uint8    // of the last move
	streak   uint8    // how many detours that piece has just made in a row
	vertical bool     // the last move was up or down
	closed   bool     // it was marked as seen when it was reached
}

var (
	size, pieces int
	exit         uint8
	start        cells
	apart        [mostCells + 1][mostCells + 1]int
	beside       [mostCells][]uint8
	halo         [mostCells + 1]uint64

	seen  [1 << 21]uint8
	stamp uint8
	pairs *pairTable
	queue [hopeless][]node // by the detours made and still needed
)

func row(c uint8) int    { return int(c) / size }
func column(c uint8) int { return int(c) % size }
func steps(c uint8) int  { return apart[c][exit] }

func layOut() {
	for a := range uint8(size * size) {
		beside[a], halo[a] = beside[a][:0], 1<<a
		for b := range uint8(size * size) {
			rows, columns := row(a)-row(b), column(a)-column(b)
			if apart[a][b] = max(rows, -rows) + max(columns, -columns); apart[a][b] == 1 {
				beside[a], halo[a] = append(beside[a], b), halo[a]|1<<b
			}
		}
	}
}

func exactKey(at cells) int {
	const base = mostCells + 1
	return ((int(at[0])*base+int(at[1]))*base+int(at[2]))*base + int(at[3])
}

// solve is A*, which goes deeper by one detour at a time.
func (s *shortcut) solve() int {
	if stamp++; stamp == 0 {
		clear(seen[:])
		stamp++
	}
	sum, expanded := 0, 0
	for _, c := range start[:pieces] {
		sum += steps(c)
	}
	for i := range queue {
		queue[i] = queue[i][:0]
	}
	pairs = pairsOfBoard()
	push(node{at: start})
	for detours := range queue {
		now := &queue[detours]
		if s.keeps > 0 {
			*now = (*now)[:min(len(*now), s.keeps)]
		}
		for len(*now) > 0 {
			n := (*now)[len(*now)-1]
			*now = (*now)[:len(*now)-1]
			if int(n.first) == pieces {
				return sum + 2*detours
			}
			mark := &seen[s.key(n.at)]
			if *mark == stamp && !n.closed {
				continue
			}
			*mark = stamp
			if expanded++; s.givesUp != nil && s.givesUp(sum, detours, expanded) {
				return -1
			}
			s.expand(&n)
		}
	}
	return s.unsolvable(sum)
}

func (n *node) made() int { return int(n.detours[0] + n.detours[1] + n.detours[2] + n.detours[3]) }

func push(n node) {
	if detours := n.made() + pairs.bound(n.at); detours < len(queue) {
		queue[detours] = append(queue[detours], n)
	}
}

func (s *shortcut) expand(n *node) {
	for piece := pieces - 1; piece >= int(n.first); piece-- {
		from, others := n.at[piece], n.at
		others[piece] = gone
		denied := halo[others[0]] | halo[others[1]] | halo[others[2]] | halo[others[3]]
		for _, to := range beside[from] {
			away := steps(to) > steps(from)
			if denied>>to&1 != 0 || away && s.noDetour.drops(n, piece, to) || !away && s.noStep.drops(n, piece, to) || s.noMove.drops(n, piece, to) {
				continue
			}
			next := *n
			next.at[piece], next.vertical = to, column(to) == column(from)
			for int(next.first) < pieces && next.at[next.first] == exit {
				next.at[next.first] = gone
				next.first++
			}
			if seen[s.key(next.at)] == stamp {
				continue
			}
			if next.mover = uint8(piece); !away || n.mover != next.mover {
				next.streak = 0
			}
			if next.closed = s.closesEarly != nil && s.closesEarly(&next); next.closed {
				seen[s.key(next.at)] = stamp
			}
			if away {
				next.detours[piece]++
				next.streak++
			}
			push(next)
		}
	}
}

// Names lists the shortcuts.
func Names() []string { return slices.Sorted(maps.Keys(shortcuts)) }

// Run answers a judge file, with the named shortcut. With "none" it is right.
func Run(name string, input io.Reader, output io.Writer) {
	s, known := shortcuts[name]
	if !known && name != "none" {
		panic("no such shortcut")
	}
	if s.key == nil {
		s.key = exactKey
	}
	if s.unsolvable == nil {
		s.unsolvable = func(int) int { return -1 }
	}
	in, out := bufio.NewScanner(input), bufio.NewWriter(output)
	defer out.Flush()
	in.Split(bufio.ScanWords)
	word := func() string { in.Scan(); return in.Text() }
	word()
	answers := map[any]int{}
	for header := word(); header != ""; header = word() {
		size, pieces, start = int(header[0]-'0'), int(word()[0]-'0'), cells{gone, gone, gone, gone}
		for r := range size {
			for c, letter := range word() {
				if letter == 'x' {
					exit = uint8(r*size + c)
				} else if letter != 'o' {
					start[letter-'1'] = uint8(r*size + c)
				}
			}
		}
		layOut()
		fmt.Fprintln(out, s.answer(answers))
	}
}

// answer remembers only the slow cases, and those only if the shortcut does.
func (s *shortcut) answer(answers map[any]int) int {
	if s.remembers == nil || size < 5 || pieces < 4 {
		return s.solve()
	}
	key := s.remembers()
	if _, known := answers[key]; !known {
		answers[key] = s.solve()
	}
	return answers[key]
}
