// Solution is a contestant's program with one fault, which its argument names.
package main

import (
	"bufio"
	"container/heap"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"time"
)

var (
	fault      = os.Args[1]
	size, exit int
	seen       = map[state]bool{}
)

// A state holds each piece's cell, or gone.
type state [6]int8

const gone = -1

func gap(a, b int) (rows, columns int) {
	rows, columns = a/size-b/size, a%size-b%size
	return max(rows, -rows), max(columns, -columns)
}

func clashes(s state, mover, to int, leaving bool) bool {
	for other, at := range s {
		if at == gone || other == mover {
			continue
		}
		rows, columns := gap(to, int(at))
		touch := rows+columns == 1
		switch fault {
		case "diagonals-touch":
			touch = max(rows, columns) == 1
		case "row-ends-touch":
			touch = touch || to-int(at) == 1 || int(at)-to == 1
		case "never-adjacent":
			touch = false
		case "only-rows-touch":
			touch = touch && rows == 0
		case "leaving-unchecked":
			touch = touch && !leaving
		case "exit-unchecked":
			touch = touch && to != exit
		case "exit-hides":
			touch = touch && int(at) != exit
		case "only-smaller-block":
			touch = touch && other < mover
		case "only-larger-block":
			touch = touch && other > mover
		case "only-next-blocks":
			touch = touch && (other == mover+1 || other == mover-1)
		}
		if touch || int(at) == to {
			return true
		}
	}
	return fault == "private-exit" && to == exit && !leaving
}

func steps(from int) (cells []int) {
	for to := range size * size {
		rows, columns := gap(from, to)
		if rows+columns == 1 || fault == "diagonal-moves" && rows == 1 && columns == 1 || fault == "moves-wrap" && (to == from+1 || to == from-1) {
			cells = append(cells, to)
		}
	}
	return cells
}

func estimate(s state) (sum int) {
	for _, at := range s {
		if at != gone {
			rows, columns := gap(int(at), exit)
			sum += rows + columns
		}
	}
	return sum
}

type node struct {
	state
	moves, bound int
}

type queue []node

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(n any)   { *q = append(*q, n.(node)) }

func (q queue) Less(i, j int) bool {
	return q[i].bound < q[j].bound || q[i].bound == q[j].bound && q[i].moves > q[j].moves
}

func (q *queue) Pop() any {
	n := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return n
}

// turn returns the piece that is to leave next, or gone.
func turn(s state) int {
	next := gone
	for piece, at := range s {
		if at != gone && (next == gone || fault == "largest-first") {
			next = piece
		}
	}
	return next
}

func solve(start state) int {
	if fault != "stale-seen" {
		seen = map[state]bool{} // to clear one that has grown would be slower
	}
	var beside [][]int
	for c := range size * size {
		beside = append(beside, steps(c))
	}
	q, weight := &queue{{start, 0, 0}}, 1
	if fault == "overestimate" {
		weight = 2
	}
	for q.Len() > 0 {
		n := heap.Pop(q).(node)
		next := turn(n.state)
		if next == gone {
			return n.moves
		}
		if seen[n.state] || fault == "depth-limit" && n.bound > 33 || fault == "node-limit" && len(seen) > 5000 ||
			fault == "detour-limit" && n.bound > estimate(start)+12 {
			continue
		}
		seen[n.state] = true
		for piece, from := range n.state {
			if from == gone || fault == "one-at-a-time" && piece != next {
				continue
			}
			for _, to := range beside[from] {
				leaving := to == exit && (piece == next || fault == "any-order")
				if clashes(n.state, piece, to, leaving) {
					continue
				}
				after := node{n.state, n.moves + 1, 0}
				if after.state[piece] = int8(to); leaving {
					after.state[piece] = gone
				}
				if fault == "smallest-goes-straight" && piece == next && estimate(after.state) > estimate(n.state) {
					continue
				}
				if !seen[after.state] {
					after.bound = after.moves + weight*estimate(after.state)
					heap.Push(q, after)
				}
			}
		}
	}
	if fault == "zero-for-unsolvable" {
		return 0
	}
	return -1
}

// misbehave is for the faults that are not wrong answers. Most need three pieces.
func misbehave(out *bufio.Writer, pieces, before int) {
	switch {
	case fault == "crash-after-three" && before == 3 && pieces == 2, fault == "crash" && pieces >= 3:
		panic("index out of range \x1b[31m\xff")
	case pieces < 3:
	case fault == "hang":
		child := exec.Command(os.Args[0], "child")
		child.Stdout = os.Stdout
		if child.Start() == nil {
			_ = os.WriteFile(os.Args[2]+"/"+strconv.Itoa(child.Process.Pid), nil, 0o666)
		}
		time.Sleep(time.Hour)
	case fault == "flood":
		for {
			fmt.Fprintln(out, "debug \xfe")
		}
	case fault == "hog":
		hoard := make([]byte, 128<<20)
		for i := range hoard {
			hoard[i] = 1
		}
	case fault == "extra-answer":
		fmt.Fprintln(out, 0)
	}
}

func main() {
	if fault == "child" {
		time.Sleep(time.Minute)
	}
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	format := "%d\n"
	if fault == "no-newline" {
		format = "%d"
	}
	if fault == "untidy" {
		format = " %d \x00\r\n\r\n"
		fmt.Fprint(out, "\ufeff")
		fmt.Fprintln(os.Stderr, "debugging \xff")
	}
	var count, pieces int
	fmt.Fscan(in, &count)
	for range count {
		before := pieces
		fmt.Fscan(in, &size, &pieces)
		start := state{gone, gone, gone, gone, gone, gone}
		for row := range size {
			var cells string
			fmt.Fscan(in, &cells)
			for column, cell := range cells {
				if cell == 'x' {
					if exit = row*size + column; fault == "last-exit-is-first" && exit == 35 {
						exit = 0
					}
				} else if cell != 'o' {
					start[cell-'1'] = int8(row*size + column)
				}
			}
		}
		misbehave(out, pieces, before)
		answer := solve(start)
		if fault == "leaving-costs" && answer > 0 {
			answer += pieces
		}
		if fault != "missing-answer" || pieces < 3 {
			fmt.Fprintf(out, format, answer)
		}
	}
}
