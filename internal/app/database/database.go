// Package database finds the file that a command is to use, and manages the
// default one: it builds tables there on first use, and mends them.
// A file that the user named is only ever read.
package database

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/exitgrid/exitgrid/internal/app/report"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// Variable is the environment variable that names a database.
const Variable = store.PathVariable

const (
	// firstUseWait is how long first use waits for another build. The contest's tables
	// take far less, so a longer one is of something else.
	firstUseWait = 2 * time.Second
	// closeDelay is how long a replaced database stays open for those still reading it.
	closeDelay = time.Minute

	temporaryPrefix = "exitgrid-tables-"
)

// A Handle opens a database when it is first needed. It is safe for many goroutines.
type Handle struct {
	// Path is empty for the default database of a user with no cache folder.
	Path      string
	IsDefault bool
	// MaxMemory bounds the builds that the Handle makes, as builder.Options.MaxMemory does,
	// and CacheMemory each file that it opens, as query.DB.SetMaxMemory does. Set them before any use.
	MaxMemory, CacheMemory int64
	note                   func(message string)

	current    atomic.Pointer[query.DB]
	unwritable atomic.Bool   // the default database was found impossible to write
	mutex      sync.Mutex    // guards the replacing of current, and the fields below
	temporary  string        // a folder to remove
	supplied   []store.Table // those past the contest's that Supply was asked for
}

// Find returns the database that is named, else that of the environment, else the default.
func Find(named string, note func(message string)) *Handle {
	h := &Handle{Path: named, IsDefault: named == "" && os.Getenv(Variable) == "", note: note}
	if named == "" {
		h.Path, _ = store.DefaultPath() // without one, the tables are temporary
	}
	return h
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
	db, err := h.Open(ctx)
	// The first retry may only find a newer file, which needs mending too.
	for retries := 2; err == nil; retries-- {
		if err = use(db); err == nil || retries == 0 {
			break
		}
		db, err = h.mend(ctx, db, err)
	}
	return err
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

// Open returns the database.
func (h *Handle) Open(ctx context.Context) (*query.DB, error) {
	if db := h.current.Load(); db != nil {
		return db, nil
	}
	return h.Latest(ctx)
}

// Unmended is Open for a check, which must see damage and not mend it.
func (h *Handle) Unmended(ctx context.Context) (*query.DB, error) {
	db, err := query.Open(h.Path)
	if errors.Is(err, store.ErrMissing) {
		return h.Open(ctx)
	}
	if err != nil {
		return nil, err
	}
	return h.adopt(db), nil
}

// Latest is Open, but moves on to a file that has been rebuilt since.
func (h *Handle) Latest(ctx context.Context) (*query.DB, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if db := h.current.Load(); db != nil && !h.superseded(db) {
		return db, nil
	}
	return h.reopen(ctx)
}

// Sound returns the database with the given tables in it and found undamaged, for
// work that cannot be begun again.
func (h *Handle) Sound(ctx context.Context, tables []store.Table) (sound *query.DB, err error) {
	err = h.Use(ctx, func(db *query.DB) error {
		sound = db
		if err := db.Require(tables...); err != nil {
			return err
		}
		for _, t := range db.Tables() {
			// Only what can be mended is worth reading twice.
			if h.IsDefault && inContest(t) {
				if err := db.CheckTable(ctx, t); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return sound, scope.Wanting(err, tables...)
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

func (h *Handle) reopen(ctx context.Context) (*query.DB, error) {
	db, err := query.Open(h.Path)
	if err != nil {
		return h.provide(ctx, err)
	}
	h.unwritable.Store(false) // another process may have written it since
	return h.adopt(db), nil
}

// adopt makes a database the current one.
func (h *Handle) adopt(db *query.DB) *query.DB {
	if h.CacheMemory != 0 {
		db.SetMaxMemory(h.CacheMemory)
	}
	if old := h.current.Swap(db); old != nil {
		time.AfterFunc(closeDelay, func() { _ = old.Close() })
	}
	return db
}

// mend returns a database that may not fail as db did, or else the failure.
func (h *Handle) mend(ctx context.Context, db *query.DB, failure error) (*query.DB, error) {
	if _, ours := errors.AsType[*store.Error](failure); !ours {
		return nil, failure
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if now := h.current.Load(); now != db {
		return now, nil
	}
	if h.superseded(db) {
		return h.reopen(ctx)
	}
	return h.provide(ctx, failure)
}

// Close closes the database, if it was opened.
func (h *Handle) Close() {
	if db := h.current.Swap(nil); db != nil {
		_ = db.Close() // it was only read
	}
	h.removeTemporary()
}
