package astar

import "slices"

// A shortcut changes the search in one of these ways.
type shortcut struct {
	noDetour, noStep, noMove pruning         // a step is a free one, toward the exit
	key                      func(cells) int // states with one key are taken for the same
	givesUp                  func(sum, detours, expanded int) bool
	keeps                    int // the most states put off for one more detour
	closesEarly              func(*node) bool
	unsolvable               func(sum int) int
	remembers                func() any // cases of a file with one key get one answer
}

// A pruning picks the moves that are not tried.
type pruning func(n *node, piece int, to uint8) bool

func (p pruning) drops(n *node, piece int, to uint8) bool { return p != nil && p(n, piece, to) }

var shortcuts = map[string]shortcut{
	// Pruned detours.
	"six-steps":           {noDetour: func(_ *node, _ int, to uint8) bool { return steps(to) > 6 }},
	"eight-steps":         {noDetour: func(_ *node, _ int, to uint8) bool { return steps(to) > 8 }},
	"lonely-piece":        {noDetour: func(n *node, piece int, _ uint8) bool { return nearest(n, piece) > 2 }},
	"far-from-smallest":   {noDetour: func(n *node, piece int, _ uint8) bool { return apart[n.at[piece]][n.at[n.first]] > 4 }},
	"largest-stays-out":   {noDetour: func(_ *node, piece int, to uint8) bool { return piece == 3 && steps(to) > 4 }},
	"smallest-near-exit":  {noDetour: func(n *node, piece int, to uint8) bool { return piece == int(n.first) && steps(to) > 6 }},
	"not-into-corners":    {noDetour: func(_ *node, _ int, to uint8) bool { return size > 4 && len(beside[to]) == 2 && steps(to) > 2 }},
	"not-past-the-last":   {noDetour: func(n *node, piece int, to uint8) bool { return steps(to) > farthest(start)+1 }},
	"backs-off-little":    {noDetour: func(_ *node, piece int, to uint8) bool { return steps(to) > steps(start[piece])+2 }},
	"short-retreats":      {noDetour: func(n *node, piece int, _ uint8) bool { return int(n.mover) == piece && int(n.streak) >= 1 }},
	"detours-each":        {noDetour: func(n *node, piece int, _ uint8) bool { return int(n.detours[piece]) >= 2 }},
	"detours-of-smallest": {noDetour: func(n *node, piece int, _ uint8) bool { return piece == int(n.first) && int(n.detours[piece]) >= 1 }},
	"one-goes-straight": {noDetour: func(n *node, piece int, _ uint8) bool {
		made := n.detours
		made[piece]++
		return min(made[0], made[1], made[2], made[3]) > 0
	}},
	"last-two-near-exit": {noDetour: func(n *node, _ int, to uint8) bool { return pieces-int(n.first) == 2 && steps(to) > 3 }},

	// Bounded regions.
	"box-with-margin": {noDetour: func(_ *node, _ int, to uint8) bool { return outside(to) > 1 }},
	"window-round-exit": {noDetour: func(n *node, piece int, to uint8) bool {
		return reach(to) > 3 && reach(to) > reach(n.at[piece])
	}},
	"far-pieces-wait": {noMove: func(n *node, piece int, _ uint8) bool {
		return apart[n.at[piece]][n.at[n.first]] > 4 && steps(n.at[piece]) > 4
	}},
	"crosses-exit-at-once": {noMove: func(n *node, piece int, _ uint8) bool {
		return n.at[n.mover] == exit && piece != int(n.mover)
	}},

	// Pruned free steps.
	"row-first": {noStep: func(n *node, piece int, to uint8) bool {
		return piece != int(n.first) && nearest(n, piece) > 3 && row(to) == row(n.at[piece]) && row(to) != row(exit)
	}},
	"longer-side-first": {noStep: func(n *node, piece int, to uint8) bool {
		return nearest(n, piece) > 4 && reach(to) == reach(n.at[piece]) && 2*reach(to) > steps(n.at[piece])
	}},
	"smallest-hurries": {noMove: func(n *node, piece int, _ uint8) bool {
		return piece != int(n.first) && nearest(n, int(n.first)) > 3
	}},
	"no-zigzag": {noStep: func(n *node, piece int, to uint8) bool {
		turns := n.vertical != (column(to) == column(n.at[piece]))
		return n.at != start && int(n.mover) == piece && turns && row(n.at[piece]) != row(exit) && column(n.at[piece]) != column(exit) &&
			nearest(n, piece) > 3
	}},
	"stays-parked": {noStep: func(n *node, piece int, _ uint8) bool {
		return piece > int(n.first)+1 && n.detours[piece] >= 2
	}},
	"last-in-line-waits": {noStep: func(n *node, piece int, _ uint8) bool {
		return piece != int(n.first) && steps(n.at[piece]) > steps(n.at[n.first])+3
	}},
	"leaves-the-wall": {noStep: func(n *node, piece int, to uint8) bool {
		from := n.at[piece]
		return nearest(n, piece) > 3 && len(beside[to]) < 4 &&
			slices.ContainsFunc(beside[from], func(c uint8) bool { return len(beside[c]) == 4 && steps(c) < steps(from) })
	}},
	"largest-keeps-off-exit": {noStep: func(n *node, piece int, to uint8) bool {
		return size == 6 && piece == 3 && n.first == 0 && to == exit && len(beside[exit]) == 2
	}},
	"no-early-approach": {noStep: func(n *node, piece int, to uint8) bool {
		return piece != int(n.first) && steps(to) == 1 && steps(n.at[n.first]) > 6
	}},
	"keeps-its-distance": {noStep: func(n *node, piece int, to uint8) bool {
		from, smallest := n.at[piece], n.at[n.first]
		return nearest(n, piece) > 2 && apart[to][smallest] < apart[from][smallest] &&
			slices.ContainsFunc(beside[from], func(c uint8) bool { return steps(c) < steps(from) && apart[c][smallest] > apart[from][smallest] })
	}},

	// Answers remembered under too short a key.
	"forgets-size": {remembers: func() any {
		return [2]any{placeOf(exit), each(placeOf)}
	}},
	"cell-numbers":     {remembers: func() any { return [2]any{exit, start} }},
	"forgets-exit-row": {remembers: func() any { return [3]any{size, column(exit), start} }},
	"forgets-walls": {remembers: func() any {
		return [2]any{size, each(func(c uint8) [2]int { return [2]int{row(c) - row(exit), column(c) - column(exit)} })}
	}},
	"forgets-largest": {remembers: func() any { return [3]any{size, exit, [3]uint8(start[:3])} }},
	"forgets-numbers": {remembers: func() any {
		sorted := start
		slices.Sort(sorted[1:])
		return [3]any{size, exit, sorted}
	}},
	"five-bit-cells": {remembers: func() any { return [3]any{size, exit, each(func(c uint8) uint8 { return c % 32 })} }},

	// Weak hashes.
	"hash-modulo":   {key: func(at cells) int { return exactKey(at) % 100003 }},
	"hash-multiply": {key: func(at cells) int { return int(uint32(exactKey(at)) * 2654435761 >> (32 - 18)) }},
	"hash-base-31":  {key: func(at cells) int { return ((int(at[0])*31+int(at[1]))*31+int(at[2]))*31 + int(at[3]) }},

	// Caps.
	"detour-cap":    {givesUp: func(_, detours, _ int) bool { return detours > 5 }},
	"depth-cap":     {givesUp: func(sum, detours, _ int) bool { return sum+2*detours > 30 }},
	"node-cap":      {givesUp: func(_, _, expanded int) bool { return expanded > 5000 }},
	"twice-the-sum": {givesUp: func(sum, detours, _ int) bool { return 2*detours > sum }},
	"short-queue":   {keeps: 2000},
	"large-is-solvable": {unsolvable: func(sum int) int {
		if size > 3 {
			return sum
		}
		return -1
	}},

	// A* that closes a state when it is reached, not when it is taken.
	"closes-deep": {closesEarly: func(n *node) bool { return n.made() >= 3 }},
}

func placeOf(c uint8) [2]int { return [2]int{row(c), column(c)} }

// each returns something of each piece's first cell.
func each[T any](of func(uint8) T) [4]T {
	return [4]T{of(start[0]), of(start[1]), of(start[2]), of(start[3])}
}

// nearest returns the steps from a piece to the nearest other.
func nearest(n *node, piece int) int {
	least := 2 * size
	for other := int(n.first); other < pieces; other++ {
		if other != piece {
			least = min(least, apart[n.at[piece]][n.at[other]])
		}
	}
	return least
}

func farthest(at cells) (most int) {
	for _, c := range at[:pieces] {
		most = max(most, steps(c))
	}
	return most
}

// reach returns a king's moves from a cell to the exit.
func reach(c uint8) int {
	rows, columns := row(c)-row(exit), column(c)-column(exit)
	return max(rows, -rows, columns, -columns)
}

// outside returns how far a cell is outside the rectangle round the start and the exit.
func outside(c uint8) int {
	up, down, left, right := row(exit)-row(c), row(c)-row(exit), column(exit)-column(c), column(c)-column(exit)
	for _, s := range start[:pieces] {
		up, down = min(up, row(s)-row(c)), min(down, row(c)-row(s))
		left, right = min(left, column(s)-column(c)), min(right, column(c)-column(s))
	}
	return max(up, down, left, right)
}
