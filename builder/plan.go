package builder

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/exitgrid/exitgrid/builder/internal/bfs"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/internal/table/update"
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

	stages        []stage
	largest       store.Table
	slowToPublish bool // so the tables are saved first
}

// A PlannedTable is one table of a Plan.
type PlannedTable struct {
	store.Table
	Positions int64
}

const (
	// maxJobs is far more threads than any table has work for at once.
	maxJobs = 512
	// So many bytes may take longer than saveEvery to write, and to make compact.
	slowToWrite, slowToCompact = 64 << 20, 2 << 20
)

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

func newPlan(path string, wanted []store.Table, u *update.Update, options Options) Plan {
	p := Plan{MaxMemory: allowedMemory(options.MaxMemory)}
	for _, t := range wanted {
		if u.Has(t) {
			p.Skipped++
		}
	}
	if lost, _ := u.Damage(); len(lost) > 0 && !options.DropDamaged {
		wanted = withSmaller(append(lost, wanted...))
	}

	var added int64
	inMemory := disk.InMemory(path) // a scratch file there would save no memory
	chains := bfs.Chains(slices.DeleteFunc(wanted, u.Has))
	for _, c := range chains {
		c.NoStreaming = inMemory
		for _, t := range c.Wanted {
			positions := c.Positions[t.Pieces]
			p.Tables = append(p.Tables, PlannedTable{t, positions})
			p.Positions, added = p.Positions+positions, added+codedBytes(t, positions)
		}
	}
	p.Bytes, p.Disk = u.Bytes()+added, u.Bytes()
	base := baseBytes(p.Bytes)
	if inMemory {
		base += added + p.Bytes // the parts, and the new file
	}
	p.schedule(chains, min(cmp.Or(options.Jobs, runtime.GOMAXPROCS(0)), maxJobs), base)
	if added > 0 {
		p.Disk += added + max(p.Bytes, p.Streamed)
	} else if u.Changed() {
		p.Memory, p.Disk = base, 2*p.Bytes
	}
	// What is made compact shrinks to less than a quarter.
	toCompact := u.BytesToCompact(added)
	p.slowToPublish = p.Bytes > slowToWrite || toCompact > slowToCompact
	p.Bytes -= toCompact / 4 * 3
	return p
}

// allowedMemory returns the limit of a build. A limit of 0 means 90% of what is free.
func allowedMemory(limit int64) int64 {
	if limit == 0 {
		return cmp.Or(memory.Free()/10*9, math.MaxInt64)
	}
	// What the user allows cannot raise what the system does.
	return min(limit, cmp.Or(memory.Addressable(), limit))
}
