package builder

import (
	"cmp"
	"slices"

	"github.com/exitgrid/exitgrid/builder/internal/bfs"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/store"
)

const (
	// hugePageBytes is how much of a region the system may supply at its first touch.
	hugePageBytes = 2 << 20
	// smallChainBytes is the most memory that a chain takes if it is built beside others.
	smallChainBytes = 64 << 20
)

// A stage builds some chains with so many bfs.Builders, each on so many threads.
type stage struct {
	chains            []*bfs.Chain
	builders, threads int
	region            int64 // the bytes that each builder works in
}

// schedule builds small chains side by side, which needs no waiting between threads,
// and then large ones one at a time, with all threads inside each table. The base is the
// memory that the build takes besides.
func (p *Plan) schedule(chains []*bfs.Chain, jobs int, base int64) {
	var small, large []*bfs.Chain
	// The longest come first, so that no thread is left with one at the end.
	slices.SortStableFunc(chains, func(a, b *bfs.Chain) int { return cmp.Compare(b.Effort(), a.Effort()) })
	for _, c := range chains {
		if _, inMemory := c.RegionBytes(1); inMemory <= smallChainBytes {
			small = append(small, c)
		} else {
			large = append(large, c)
		}
	}
	slices.Reverse(large) // an interrupted build then has the most tables to show
	for _, s := range []stage{{chains: small, builders: min(jobs, len(small))}, {chains: large, builders: 1}} {
		if len(s.chains) == 0 {
			continue
		}
		s.fit(jobs, p.MaxMemory-base)
		p.stages = append(p.stages, s)
		for _, c := range s.chains {
			p.Streamed = max(p.Streamed, c.Layout(s.region, s.threads).Streamed)
		}
		if bytes := base + s.bytes(s.region); bytes > p.Memory {
			p.Memory, p.largest = bytes, s.largest()
		}
	}
}

// fit gives up builders to stay within some memory, then streams, and at last gives up
// threads. If even that is too much, it leaves the least that would do.
func (s *stage) fit(jobs int, allowed int64) {
	for s.threads = jobs / s.builders; ; {
		var least, inMemory int64
		for _, c := range s.chains {
			itsLeast, itsInMemory := c.RegionBytes(s.threads)
			least, inMemory = max(least, itsLeast), max(inMemory, itsInMemory)
		}
		excess := max(s.bytes(inMemory)-allowed, 0)
		switch {
		case excess > 0 && s.builders > 1:
			s.builders--
		case inMemory-excess < least && s.threads > 1:
			s.threads--
		default:
			s.region = max(inMemory-excess, least)
			return
		}
	}
}

// bytes bounds the memory of a stage's builders, given the size of each one's region.
func (s stage) bytes(region int64) int64 {
	var heap int64
	for _, c := range s.chains {
		// A finished table makes as much garbage again while it is saved, and the next
		// is being built meanwhile.
		copies := int64(min(len(s.chains)+1, 3))
		heap = max(heap, c.HeapBytes(s.threads)+copies*codedBytes(c.Top, c.Positions[c.Top.Pieces]))
	}
	return int64(s.builders) * (region + hugePageBytes + heap)
}

func (s stage) largest() store.Table {
	return slices.MaxFunc(s.chains, func(a, b *bfs.Chain) int { return cmp.Compare(a.ArenaBytes(1, 1), b.ArenaBytes(1, 1)) }).Top
}

// baseBytes bounds the memory of a build that only writes a database of some size. Writing
// holds several copies of a transaction, which is the whole database or 4 MiB of it, and reads ahead.
func baseBytes(database int64) int64 {
	const transactionBytes, copies = 4 << 20, 7
	return budget.Process + copies*min(database, transactionBytes)
}

// codedBytes estimates a table's share of the file, a little on the high side.
// The more crowded the board, the less the smaller tables predict.
func codedBytes(t store.Table, positions int64) int64 {
	const catalogueBytes = 256
	centibits := [game.MaxSize + 1]int64{2: 1600, 3: 1600, 4: 1600, 5: 130, 6: 32, 7: 16, 8: 7}[t.Size]
	for pieces := 5; pieces < t.Pieces && t.Size < game.MaxSize; pieces++ {
		centibits += centibits * 3 / 4
	}
	return catalogueBytes + positions*centibits/800
}
