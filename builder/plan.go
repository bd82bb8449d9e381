package builder

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/internal/table/index"
	"github.com/exitgrid/exitgrid/store"
)

// A Plan is what a build would do, and what that would take.
type Plan struct {
	Tables    []PlannedTable // to build, in order
	Skipped   int
	Positions int64
	// Memory is a bound on the build's peak, and MaxMemory what it is allowed.
	Memory, MaxMemory int64
	// Bytes estimates the finished database, and Disk the most room in use at once:
	// the old file, the side folder and the new file.
	Bytes, Disk int64
	// Streamed estimates the most that a table too large for the memory puts in the
	// side folder while it is built. It is part of Disk, and 0 if every table fits.
	Streamed int64

	path    string // the database's, for its side folder
	stages  []stage
	largest store.Table
}

// A PlannedTable is one table of a Plan.
type PlannedTable struct {
	store.Table
	Positions int64
}

// A stage builds some chains, so many at a time, each on so many threads.
type stage struct {
	chains         []*chain
	lanes, threads int
	region         int64 // the bytes that a lane works in
}

// maxJobs is far more threads than any table has work for at once.
const maxJobs = 512

// Check returns a *MemoryError if the plan does not fit.
func (p Plan) Check() error {
	if p.Memory > p.MaxMemory {
		return &MemoryError{p.largest, p.Memory, p.MaxMemory}
	}
	return nil
}

// wanted returns the tables asked for and those below them, in order.
func (o Options) wanted() ([]store.Table, error) {
	if o.Jobs < 0 || o.MaxMemory < 0 || o.Wait < 0 {
		return nil, fmt.Errorf("%w: jobs, memory and wait cannot be negative", ErrOptions)
	}
	if o.Tables == nil {
		return store.Tables(game.MinSize, game.ContestSize, game.ContestPieces), nil
	}
	if len(o.Tables) == 0 {
		return nil, fmt.Errorf("%w: no table is wanted", ErrOptions)
	}
	for _, t := range o.Tables {
		if t.Size < game.MinSize || t.Size > game.MaxSize || t.Pieces < 1 || t.Pieces > store.MostPieces(t.Size) || !t.Exit.On(t.Size) {
			return nil, fmt.Errorf("%w: there is no table %v; the limits are sizes %d to %d, and store.MostPieces", ErrOptions, t, game.MinSize, game.MaxSize)
		}
	}
	return withSmaller(o.Tables), nil
}

func withSmaller(tables []store.Table) []store.Table {
	var all []store.Table
	for _, t := range tables {
		for t = store.TableFor(t.Size, t.Pieces, t.Exit); t.Pieces > 0; t.Pieces-- {
			all = append(all, t)
		}
	}
	slices.SortFunc(all, store.Table.Compare)
	return slices.Compact(all)
}

func newPlan(wanted []store.Table, stock *store.Stock, options Options) Plan {
	var p Plan
	for _, t := range wanted {
		if stock.Has(t) {
			p.Skipped++
		}
	}
	lost, _ := stock.Damage()
	if options.DropDamaged {
		for _, t := range lost {
			if !slices.Contains(wanted, t) {
				options.note("dropping the damaged table (%v); build it again if you need it", t)
			}
		}
	} else if len(lost) > 0 {
		wanted = withSmaller(append(lost, wanted...))
	}
	chains := p.chain(slices.DeleteFunc(wanted, stock.Has))

	if p.MaxMemory = options.MaxMemory; p.MaxMemory == 0 {
		p.MaxMemory = cmp.Or(memory.Free()/10*9, math.MaxInt64)
	}

	var added int64
	for _, t := range p.Tables {
		added += codedBytes(t.Table, t.Positions)
	}
	p.Bytes, p.Disk = stock.Bytes()+added, stock.Bytes()
	p.schedule(chains, min(cmp.Or(options.Jobs, runtime.GOMAXPROCS(0)), maxJobs))
	if added > 0 {
		p.Disk += added + max(p.Bytes, p.Streamed)
	}
	return p
}

// chain groups the missing tables by board, and counts their positions.
func (p *Plan) chain(missing []store.Table) []*chain {
	var chains []*chain
	var placements [game.MaxSize + 1]index.Counts
	for _, t := range missing {
		if placements[t.Size][0] == 0 {
			placements[t.Size] = index.Placements(t.Size, index.Cells(t.Size))
		}
		if n := len(chains); n == 0 || chains[n-1].top.Size != t.Size || chains[n-1].top.Exit != t.Exit {
			chains = append(chains, &chain{
				board: index.NewBoard(t.Size, t.Exit), placements: placements[t.Size], positions: index.Positions(t.Size, t.Exit, placements[t.Size]),
			})
		}
		c := chains[len(chains)-1]
		c.top, c.stored[t.Pieces] = t, true
		p.Tables = append(p.Tables, PlannedTable{t, c.positions[t.Pieces]})
		p.Positions += c.positions[t.Pieces]
	}
	for _, c := range chains {
		for pieces := 1; pieces <= c.top.Pieces; pieces++ {
			c.footprints[pieces] = newFootprint(c.board, pieces, pieces == c.top.Pieces)
		}
	}
	return chains
}

// schedule runs small chains side by side, which needs no waiting between threads,
// and then large ones in turn with all threads inside each table.
func (p *Plan) schedule(chains []*chain, jobs int) {
	const smallChain = 64 << 20
	var small, large []*chain
	// The longest first, so that no thread is left with one at the end.
	slices.SortStableFunc(chains, func(a, b *chain) int { return cmp.Compare(b.effort(), a.effort()) })
	for _, c := range chains {
		if _, whole := c.regionBytes(1); whole <= smallChain {
			small = append(small, c)
		} else {
			large = append(large, c)
		}
	}
	slices.Reverse(large) // an interrupted build then has the most tables to show
	for _, s := range []stage{{chains: small, lanes: min(jobs, len(small))}, {chains: large, lanes: 1}} {
		if len(s.chains) == 0 {
			continue
		}
		s.fit(jobs, p.MaxMemory, p.Bytes)
		p.stages = append(p.stages, s)
		for _, c := range s.chains {
			p.Streamed = max(p.Streamed, c.allot(s.region, s.threads).streamed)
		}
		if bytes := s.bytes(s.region, p.Bytes); bytes > p.Memory {
			p.Memory, p.largest = bytes, s.largest()
		}
	}
}

// fit gives up lanes to stay in memory, then streams, and at last gives up threads.
// If even that is too much, it leaves the least that would do.
func (s *stage) fit(jobs int, allowed, database int64) {
	for s.threads = jobs / s.lanes; ; {
		least, whole := s.regionBytes()
		over := s.bytes(whole, database) - allowed
		switch {
		case over > 0 && s.lanes > 1:
			s.lanes--
		case whole-over < least && s.threads > 1:
			s.threads--
		default:
			s.region = max(whole-max(over, 0), least)
			return
		}
	}
}

func (s stage) largest() store.Table {
	return slices.MaxFunc(s.chains, func(a, b *chain) int { return cmp.Compare(a.bitsBytes(1, 1), b.bitsBytes(1, 1)) }).top
}
