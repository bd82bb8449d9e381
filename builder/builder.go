// Package builder computes tables by reverse breadth-first search from the won
// state, and stores them.
//
// When piece 1 leaves, the rest is a position of the table with one piece fewer,
// so the tables of one exit form a chain, each seeding the next. This package plans
// which chains to build within the memory allowed, and runs them. The search itself
// is in its package internal/bfs.
package builder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/exitgrid/exitgrid/internal/table/update"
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
	// MaxMemory bounds the build, in bytes; 0 means 90% of what is free. A table
	// that does not fit streams through a file beside the database, unless that
	// file would be in memory too, on tmpfs or ramfs.
	MaxMemory int64
	// Compact makes the whole database about a sixth of the size, and slower to read. A
	// database that is compact stays so without it.
	Compact bool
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

// Progress says how far a build has got. Work is counted in positions.
type Progress struct {
	Table       store.Table // the one just worked on
	Done, Total int64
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
	Table           store.Table // the one that needs the most; the zero value if none is to be built
	Needed, Allowed int64       // in bytes
}

func (e *MemoryError) Error() string {
	work := fmt.Sprint("building ", e.Table)
	if e.Table == (store.Table{}) {
		work = "writing the database afresh"
	}
	// The need is rounded up, so that a limit of just so much is enough.
	const mebibyte = 1 << 20
	return fmt.Sprintf("%s needs %d MiB of memory, but only %d MiB is allowed", work, (e.Needed+mebibyte-1)/mebibyte, e.Allowed/mebibyte)
}

// Build adds the wanted tables to the database at path, which it creates if need
// be, and builds again any that are damaged. Until it succeeds the database stays
// as it was; the tables finished before an error are kept aside for the next Build.
// A file whose structure is damaged is kept beside the new one, as path.damaged.
// Short of a fault in the builder itself, its errors are ErrOptions, *MemoryError,
// *store.Error and the context's.
func Build(ctx context.Context, path string, options Options) (Summary, error) {
	u, plan, err := options.begin(ctx, path, false)
	if err != nil {
		return Summary{}, err
	}
	defer u.Close()
	if err := plan.Check(); err != nil {
		return Summary{}, err
	}
	if err := options.prepare(u, plan, "repairing it"); err != nil {
		return Summary{}, err
	}
	if err := run(ctx, u, plan, options.Progress); err != nil {
		return Summary{}, err
	}
	return Summary{len(plan.Tables), plan.Skipped, plan.Positions, u.Bytes()}, nil
}

// DryRun returns the plan that Build would follow, and changes nothing. The plan's
// Check says whether it fits. If the database could not be written, the plan comes
// with the store.ErrUnwritable that Build would give.
func DryRun(ctx context.Context, path string, options Options) (Plan, error) {
	u, plan, err := options.begin(ctx, path, true)
	if err != nil {
		return Plan{}, err
	}
	defer u.Close()
	return plan, options.prepare(u, plan, "a build would repair it")
}

// begin takes stock of the database and makes the plan, alike for a build and its dry run.
func (o Options) begin(ctx context.Context, path string, dryRun bool) (*update.Update, Plan, error) {
	wanted, err := o.wanted()
	if err != nil {
		return nil, Plan{}, err
	}
	u, err := update.Begin(ctx, path, o.forUpdate(path, dryRun))
	if err != nil {
		return nil, Plan{}, err
	}
	return u, newPlan(path, wanted, u, o), nil
}

// prepare finds out, before any work, whether what has to be written can be.
func (o Options) prepare(u *update.Update, plan Plan, aboutDamage string) error {
	if len(plan.Tables) == 0 && !u.Changed() {
		return nil
	}
	if err := u.Prepare(); err != nil {
		return err
	}
	if lost, damage := u.Damage(); damage != nil {
		o.note("%v; %s (%s)", damage, aboutDamage, describeRepair(lost, plan, u.KeptAs()))
	}
	return nil
}

// describeRepair says what becomes of the lost tables and of the damaged file.
func describeRepair(lost []store.Table, plan Plan, keptAs string) string {
	text := fmt.Sprint("tables lost: ", len(lost))
	dropped := slices.DeleteFunc(lost, func(t store.Table) bool {
		return slices.ContainsFunc(plan.Tables, func(planned PlannedTable) bool { return planned.Table == t })
	})
	if len(dropped) > 0 {
		text += fmt.Sprintf("; left out until you build them again: %d, up to %v", len(dropped), dropped[len(dropped)-1])
	}
	if keptAs != "" {
		text += "; damaged file kept as " + keptAs
	}
	return text
}

func (o Options) forUpdate(path string, dryRun bool) update.Options {
	u := update.Options{DryRun: dryRun, Compact: o.Compact, Jobs: o.Jobs, Wait: func() time.Duration {
		o.note("waiting for another build of %s", path)
		return cmp.Or(o.Wait, math.MaxInt64)
	}}
	outcome := "it is now"
	if dryRun {
		outcome = "a build would rename it to"
	}
	if o.SetAside {
		u.SetAside = func(aside string) { o.note("%s is not an exitgrid database; %s %s", path, outcome, aside) }
	}
	return u
}

func (o Options) note(format string, args ...any) {
	if o.Note != nil {
		o.Note(fmt.Sprintf(format, args...))
	}
}
