// Package database finds the file that a command is to use, and manages the
// default one: it builds tables there on first use, and mends them.
// A file that the user named is only ever read.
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
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// Variable is the environment variable that names a database.
const Variable = store.PathVariable

// A Handle opens a database when it is first needed. It is safe for many goroutines.
type Handle struct {
	// Path is empty for the default database of a user with no cache folder.
	Path      string
	IsDefault bool
	limits    budget.Limits // the zero value for the defaults
	note      func(message string)

	unwritable atomic.Bool   // the default database was found impossible to write
	mutex      sync.Mutex    // is held to open, mend or replace the database, and guards supplied
	supplied   []store.Table // those past the contest's that Supply was asked for
	shared
}

// Find returns the database that is named, else that of the environment, else the default.
func Find(named string, note func(message string)) *Handle {
	h := &Handle{Path: named, IsDefault: named == "" && os.Getenv(Variable) == "", note: note}
	if named == "" {
		h.Path, _ = store.DefaultPath() // without one, the tables are temporary
	}
	return h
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

// Use calls use with the database. If that fails for a reason that can be mended,
// it calls it again, so use must not have acted on a failed attempt.
func (h *Handle) Use(ctx context.Context, use func(*query.DB) error) error {
	return h.use(ctx, func(o *opened) error { return use(o.DB) })
}

func (h *Handle) use(ctx context.Context, use func(*opened) error) error {
	// The first retry may only find a newer file, which needs mending too.
	for retries := 2; ; retries-- {
		o, err := h.open(ctx)
		if err != nil {
			return err
		}
		if err = h.useAndRelease(o, use); err == nil || retries == 0 {
			return err
		}
		if err := h.mend(ctx, o, err); err != nil {
			return err
		}
	}
}

// UseScope is Use for the tables of a scope that the database holds.
func (h *Handle) UseScope(ctx context.Context, chosen scope.Scope, use func(*query.DB, []store.Table) error) error {
	return h.Use(ctx, func(db *query.DB) error {
		tables, err := chosen.Held(db)
		if err != nil {
			return err
		}
		return use(db, tables)
	})
}

// open returns the database, which the caller must release.
func (h *Handle) open(ctx context.Context) (*opened, error) {
	for {
		if o := h.acquire(); o != nil {
			return o, nil
		}
		if err := h.Refresh(ctx); err != nil {
			return nil, err
		}
	}
}

// Unmended returns the database for a check, which must see damage and not mend it.
// It stays open until Close.
func (h *Handle) Unmended(ctx context.Context) (*query.DB, error) {
	if db, err := query.Open(h.Path); err == nil {
		h.adopt(db, nil)
	} else if !errors.Is(err, store.ErrMissing) {
		return nil, err
	}
	o, err := h.open(ctx)
	if err != nil {
		return nil, err
	}
	defer h.release(o)
	return h.pin(o), nil
}

// Refresh opens the database, or moves on to a file that has been rebuilt since.
func (h *Handle) Refresh(ctx context.Context) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if o := h.current.Load(); o != nil && !h.superseded(o.DB) {
		return nil
	}
	return h.reopen(ctx)
}

// Sound returns the database with the given tables in it and found undamaged, for
// work that cannot be begun again. It stays open until Close.
func (h *Handle) Sound(ctx context.Context, tables []store.Table) (sound *query.DB, err error) {
	err = h.use(ctx, func(o *opened) error {
		if err := o.Require(tables...); err != nil {
			return err
		}
		if err := h.checkMendable(ctx, o.DB); err != nil {
			return err
		}
		sound = h.pin(o)
		return nil
	})
	return sound, scope.Wanting(err, tables...)
}

// Prepare opens the database and mends what it can, so that later uses need not wait for that.
func (h *Handle) Prepare(ctx context.Context) error {
	return h.Use(ctx, func(db *query.DB) error { return h.checkMendable(ctx, db) })
}

// checkMendable looks for damage in the tables that can be mended. Others are not worth reading twice.
func (h *Handle) checkMendable(ctx context.Context, db *query.DB) error {
	for _, t := range db.Tables() {
		if h.IsDefault && catalogue.InContest(t) {
			if err := db.CheckTable(ctx, t); err != nil {
				return err
			}
		}
	}
	return nil
}

// superseded reports whether Path holds something other than db.
func (h *Handle) superseded(db *query.DB) bool {
	if db.Path() == h.Path {
		return db.Stale()
	}
	published, err := query.Open(h.Path)
	if err != nil {
		return false
	}
	defer published.Close()
	return published.Require(h.wanted()...) == nil
}

func (h *Handle) reopen(ctx context.Context) error {
	db, err := query.Open(h.Path)
	if err != nil {
		return h.provide(ctx, err)
	}
	h.unwritable.Store(false) // another process may have written it since
	h.adopt(db, nil)
	return nil
}

// adopt makes a database the current one. If it is temporary, remove removes it.
func (h *Handle) adopt(db *query.DB, remove func()) {
	db.SetMaxMemory(h.limits.Lookups)
	h.replace(&opened{DB: db, remove: remove})
}

// mend replaces a database with one that may not fail as it did, or else returns the failure.
func (h *Handle) mend(ctx context.Context, failed *opened, failure error) error {
	if _, ours := errors.AsType[*store.Error](failure); !ours {
		return failure
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	switch {
	case h.current.Load() != failed:
		return nil
	case h.superseded(failed.DB):
		return h.reopen(ctx)
	}
	return h.provide(ctx, failure)
}
