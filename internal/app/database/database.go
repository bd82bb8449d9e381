// Package database gives a command its database. It manages the default one: it builds
// tables there on first use, and mends them. A file that the user named is only ever read.
//
// A command asks for the tables that it needs, and gets a *query.DB that answers until the
// Handle is closed. If a read finds damage, or the file has been replaced meanwhile, the
// Handle supplies a sound file and the read goes on there, unseen by its caller.
package database

import (
	"context"
	"errors"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/internal/system/cleanup"
	"github.com/exitgrid/exitgrid/internal/table/file"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Handle opens a database when it is first needed. It is safe for many goroutines.
type Handle struct {
	// Path is empty if the tables can only be temporary, as for a user with no cache folder.
	Path string
	// IsDefault is set if the database is ours to build in.
	IsDefault bool
	limits    budget.Limits // the zero value for the defaults
	note      func(message string)

	current    atomic.Pointer[query.DB] // nil if none is open
	unwritable atomic.Bool              // the default database was found impossible to write

	keeping sync.Mutex
	kept    []store.Table // those that are built whenever they are missing or damaged

	busy      chan struct{} // is held to change current, and guards the rest
	temporary temporary
	closed    bool
}

// Find returns the database that is named, else that of the environment, else the default.
func Find(named string, note func(message string)) *Handle {
	h := &Handle{Path: named, note: note, busy: make(chan struct{}, 1)}
	if named == "" {
		h.Path, _ = store.DefaultPath() // without one, the tables are temporary
		h.IsDefault = os.Getenv(store.PathVariable) == ""
	}
	if h.IsDefault {
		h.kept = scope.Scope{}.All()
	}
	return h
}

// NewTemporary returns a database of only the tables that Supply is asked for, in a
// temporary folder. It clears away those of killed processes at once, since it may never
// make a folder of its own.
func NewTemporary(limits budget.Limits) *Handle {
	cleanup.Sweep(os.TempDir())
	return &Handle{IsDefault: true, limits: limits, note: func(string) {}, busy: make(chan struct{}, 1)}
}

// LimitMemory bounds the builds that the Handle makes, the cache of each file that it opens,
// and the garbage of the whole process. Call it before any use.
func (h *Handle) LimitMemory(limits budget.Limits) {
	h.limits = limits
	debug.SetMemoryLimit(min(limits.Heap, debug.SetMemoryLimit(-1)))
}

// PathToWrite returns the file that a build or a merge is to write.
func (h *Handle) PathToWrite() (string, error) {
	if h.Path == "" {
		err := &store.Error{Path: "the default database", Reason: store.ErrUnwritable, Cause: errNoCacheFolder}
		return "", report.Advise(err, "Name a file with --db.")
	}
	return h.Path, nil
}

var errNoCacheFolder = errors.New("there is no cache folder")

// Open returns the database as it is now, which must have some tables. The default one
// gains the contest's unasked; for any other, the error's advice is the command that
// builds it. The caller must not close the database.
func (h *Handle) Open(ctx context.Context, tables ...store.Table) (*query.DB, error) {
	db, err := h.open(ctx, tables, nil)
	return db, scope.Wanting(err, tables...)
}

// Supply is Open for tables that the default database is to gain even past the contest's.
// From then on they are mended as the contest's are.
func (h *Handle) Supply(ctx context.Context, tables ...store.Table) (*query.DB, error) {
	db, err := h.open(ctx, tables, tables)
	if err == nil {
		h.keep(tables)
	}
	return db, scope.Wanting(err, tables...)
}

// OpenScope is Open for the tables of a scope that the database holds.
func (h *Handle) OpenScope(ctx context.Context, chosen scope.Scope) (*query.DB, []store.Table, error) {
	db, err := h.Open(ctx)
	if err == nil {
		db, err = h.Open(ctx, chosen.Unmet(db.Tables())...)
	}
	if err != nil {
		return nil, nil, err
	}
	tables, err := chosen.Held(db)
	return db, tables, err
}

// Check reads the whole database and returns it if it is sound. It mends nothing.
func (h *Handle) Check(ctx context.Context) (*query.DB, error) {
	db, err := h.adopt(h.Path)
	if errors.Is(err, store.ErrMissing) {
		db, err = h.Open(ctx)
	}
	if err != nil {
		return nil, err
	}
	return db, db.Check(ctx)
}

func (h *Handle) open(ctx context.Context, needed, toBuild []store.Table) (*query.DB, error) {
	// What is there is given at once, even during a build.
	if db := h.current.Load(); db != nil && db.Require(needed...) == nil && !h.superseded(db) {
		return db, nil
	}
	select {
	case h.busy <- struct{}{}:
		defer func() { <-h.busy }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	db, err := h.latest()
	if err == nil {
		err = db.Require(needed...)
	}
	if err == nil {
		return db, nil
	}
	if db, err = h.rebuild(ctx, err, toBuild); err != nil {
		return nil, err
	}
	return db, db.Require(needed...)
}

// replacement is the file.Fallback of a database that has failed a read.
func (h *Handle) replacement(failed *query.DB, failure error) (*store.File, error) {
	if db := h.current.Load(); db != nil && db != failed {
		return db.File, nil // even during a build
	}
	h.busy <- struct{}{}
	defer func() { <-h.busy }()
	if h.closed {
		return nil, failure
	}
	db, err := h.latest()
	if db == failed {
		err = failure
	}
	if err != nil {
		if db, err = h.rebuild(context.Background(), err, nil); err != nil {
			return nil, err
		}
	}
	return db.File, nil
}

// latest returns the current database, after moving on to any that Path has gained since.
func (h *Handle) latest() (*query.DB, error) {
	if db := h.current.Load(); db != nil && !h.superseded(db) {
		return db, nil
	}
	db, err := h.adopt(h.Path)
	if err == nil {
		h.unwritable.Store(false) // another process may have written it since
	}
	return db, err
}

// superseded reports whether Path holds something to be used in place of db.
func (h *Handle) superseded(db *query.DB) bool {
	if db.Path() == h.Path {
		return db.Stale()
	}
	published, err := store.Open(h.Path)
	if err != nil {
		return false
	}
	defer published.Close()
	return published.Require(h.wanted(nil)...) == nil
}

// adopt opens a file, and makes it the current database.
func (h *Handle) adopt(path string) (*query.DB, error) {
	db, err := query.Open(path)
	if err != nil {
		return nil, err
	}
	db.SetMaxMemory(h.limits.Lookups)
	file.SetFallback(db.File, func(failure error) (*store.File, error) { return h.replacement(db, failure) })
	h.replace(db)
	return db, nil
}

// replace closes the current database, whose remaining users fall back on the next.
func (h *Handle) replace(next *query.DB) {
	old := h.current.Swap(next)
	if old == nil {
		return
	}
	_ = old.Close() // it was only read
	if old.Path() != h.Path {
		_ = os.Remove(old.Path()) // at the latest it goes with its temporary folder
	}
}

// Close closes the database, and removes any temporary one.
func (h *Handle) Close() {
	h.busy <- struct{}{}
	defer func() { <-h.busy }()
	h.closed = true
	h.replace(nil)
	if h.temporary.remove != nil {
		h.temporary.remove()
	}
}
