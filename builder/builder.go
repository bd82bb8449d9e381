// Package builder computes tables by reverse breadth-first search from the won
// state, and stores them.
//
// When piece 1 leaves, the rest is a position of the table with one piece fewer,
// so the tables of one exit form a chain, each seeding the next. The search goes
// by layers of detours, not of moves: moves toward the exit are free and form no
// cycle, so one sweep from the exit outward finishes a layer. It keeps a bit a
// placement, and so takes every cell of piece 1 in one step.
package builder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/exitgrid/exitgrid/store"
)

// Options says what to build and with what. The zero value builds the contest's
// tables on every core.
type Options struct {
	// Tables lists what is wanted; see store.Tables. Each brings with it the tables
	// of fewer pieces. If it is nil, the contest's tables are wanted.
	Tables []store.Table
	// Jobs is the most threads to use; 0 means one for each core.
	Jobs int
	// MaxMemory bounds the build, in bytes; 0 means most of what is free.
	MaxMemory int64
	// DropDamaged leaves out a damaged table that is not wanted, where otherwise it
	// would be built again.
	DropDamaged bool
	// SetAside renames a file that is not a database, where otherwise the build
	// would be refused.
	SetAside bool
	// Wait is the longest to wait for another build of the same file; 0 means for
	// as long as the context allows.
	Wait time.Duration
	// Progress, if set, is called as the work goes on, by one goroutine at a time.
	Progress func(Progress)
	// Note, if set, is told of waiting, repairs and dropped tables.
	Note func(message string)
}

// A Summary says what a build did.
type Summary struct {
	Built     int   // tables computed
	Skipped   int   // wanted tables that were there, or saved by an interrupted build
	Positions int64 // in the tables built
	Bytes     int64 // the database's size
}

// ErrOptions is matched by the error for options that ask for the impossible.
var ErrOptions = errors.New("invalid build options")

// A MemoryError refuses a build that would not fit, before any work.
type MemoryError struct {
	Table           store.Table // the one that needs the most
	Needed, Allowed int64       // in bytes
}

func (e *MemoryError) Error() string {
	return fmt.Sprintf("building %v needs %s of memory, but only %s is allowed",
		e.Table, humanize.IBytes(uint64(e.Needed)), humanize.IBytes(uint64(e.Allowed)))
}

// Build adds the wanted tables to the database at path, which it creates if need
// be, and builds again any that are damaged. Until it succeeds the database stays
// as it was; the tables finished before an error are kept aside for the next Build.
// Short of a fault in the builder itself, its errors are ErrOptions, *MemoryError,
// *store.Error and the context's.
func Build(ctx context.Context, path string, options Options) (Summary, error) {
	wanted, err := options.wanted()
	if err != nil {
		return Summary{}, err
	}
	update, err := store.BeginUpdate(ctx, path, options.forUpdate(path))
	if err != nil {
		return Summary{}, err
	}
	defer update.Close()

	plan := newPlan(wanted, update.Stock, options)
	if err := plan.Check(); err != nil {
		return Summary{}, err
	}
	options.noteDamage(update.Stock)
	if err := run(ctx, plan, update, options.Progress); err != nil {
		return Summary{}, err
	}
	return Summary{len(plan.Tables), plan.Skipped, plan.Positions, update.Bytes()}, nil
}

// DryRun returns the plan that Build would follow, and changes nothing.
func DryRun(ctx context.Context, path string, options Options) (Plan, error) {
	wanted, err := options.wanted()
	if err != nil {
		return Plan{}, err
	}
	stock, err := store.TakeStock(ctx, path)
	if err != nil {
		return Plan{}, err
	}
	defer stock.Close()
	return newPlan(wanted, stock, options), nil
}

func (o Options) forUpdate(path string) (u store.UpdateOptions) {
	u.Wait = func() time.Duration {
		o.note("waiting for another build of %s", path)
		return cmp.Or(o.Wait, math.MaxInt64)
	}
	if o.SetAside {
		u.SetAside = func(aside string) { o.note("%s is not an exitgrid database; it is now %s", path, aside) }
	}
	return u
}

func (o Options) note(format string, args ...any) {
	if o.Note != nil {
		o.Note(fmt.Sprintf(format, args...))
	}
}

func (o Options) noteDamage(stock *store.Stock) {
	if lost, damage := stock.Damage(); damage != nil {
		o.note("%v; repairing it (tables lost: %d)", damage, len(lost))
	}
}
