// Package database finds the file that a command is to use, and looks after the
// default one: it builds the contest's tables there on first use, and mends them.
// A file that the user named is only ever read.
package database

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// Variable is the environment variable that names a database.
const Variable = store.PathVariable

const (
	// patience is how long first use waits for another build. The contest's tables
	// take far less, so a longer one is of something else.
	patience = 2 * time.Second
	// grace is how long a replaced database stays open for those still reading it.
	grace = time.Minute

	temporaryPrefix = "exitgrid-tables-"
)

// A Handle opens a database when it is first needed. It is safe for many goroutines.
type Handle struct {
	// Path is empty for the default database of a user with no cache folder.
	Path      string
	IsDefault bool
	note      func(message string)

	current   atomic.Pointer[query.DB]
	mutex     sync.Mutex    // for replacing current, and for what follows
	temporary string        // a folder to remove
	supplied  []store.Table // those past the contest's that Supply was asked for
}

// Find returns the database that is named, else that of the environment, else the default.
func Find(named string, note func(message string)) *Handle {
	h := &Handle{Path: named, IsDefault: named == "" && os.Getenv(Variable) == "", note: note}
	if named == "" {
		h.Path, _ = store.DefaultPath() // without one, the tables are temporary
	}
	return h
}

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
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if db := h.current.Load(); db != nil {
		return db, nil
	}
	return h.reopen(ctx)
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

// Supply returns the database with the given tables in it. The default database gains
// those that it lacks, and from then on Use mends them as it does the contest's. For a
// file that the user named, the error's advice is the command that builds them.
func (h *Handle) Supply(ctx context.Context, tables []store.Table) (supplied *query.DB, err error) {
	if h.IsDefault {
		h.mutex.Lock()
		for _, t := range tables {
			if t = store.TableFor(t.Size, t.Pieces, t.Exit); !h.looksAfter(t) {
				h.supplied = append(h.supplied, t)
			}
		}
		h.mutex.Unlock()
	}
	err = h.Use(ctx, func(db *query.DB) error {
		supplied = db
		return db.Require(tables...)
	})
	if err != nil {
		return nil, scope.Wanting(err, tables...)
	}
	return supplied, nil
}

// wanted returns the tables that the default database is to have.
func (h *Handle) wanted() []store.Table {
	return append(store.Tables(game.MinSize, game.ContestSize, game.ContestPieces), h.supplied...)
}

// looksAfter reports whether a table is wanted, or is one that a wanted table is built from.
func (h *Handle) looksAfter(t store.Table) bool {
	return inContest(t) || slices.ContainsFunc(h.supplied, func(top store.Table) bool {
		return top.Size == t.Size && top.Exit == t.Exit && top.Pieces >= t.Pieces
	})
}

// describeBuild names the tables that are about to be built, given one that is missing.
func describeBuild(missing store.Table) string {
	if inContest(missing) {
		return "the contest's tables"
	}
	return fmt.Sprintf("the tables up to %v", missing)
}

func inContest(t store.Table) bool {
	return t.Size <= game.ContestSize && t.Pieces <= game.ContestPieces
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
	return h.adopt(db), nil
}

func (h *Handle) adopt(db *query.DB) *query.DB {
	if old := h.current.Swap(db); old != nil {
		time.AfterFunc(grace, func() { _ = old.Close() })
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

// provide builds the wanted tables, if that is ours to do and would help.
func (h *Handle) provide(ctx context.Context, failure error) (*query.DB, error) {
	e, _ := errors.AsType[*store.Error](failure)
	if !h.IsDefault || e == nil || !h.looksAfter(e.Table) || errors.Is(e, store.ErrNewerFormat) {
		return nil, failure
	}
	path, err := h.Path, errors.New("there is no cache folder")
	if path != "" {
		if errors.Is(e, store.ErrMissing) || errors.Is(e, store.ErrNoTable) {
			h.note(fmt.Sprintf("first use: building %s in %s", describeBuild(e.Table), path))
		}
		if old := h.current.Load(); old != nil && runtime.GOOS == "windows" {
			_ = old.Close() // an open file cannot be replaced there; its readers will try again
		}
		_, err = builder.Build(ctx, path, builder.Options{Tables: h.wanted(), DropDamaged: true, SetAside: true, Wait: patience, Note: h.note})
	}
	if err != nil && ctx.Err() == nil && !errors.Is(err, store.ErrNewerFormat) {
		h.note(fmt.Sprintf("%v; building %s in a temporary folder", err, describeBuild(e.Table)))
		path, err = h.buildTemporary(ctx)
	}
	if err != nil {
		return nil, err
	}
	db, err := query.Open(path)
	h.removeTemporary() // an open file outlives its name, except on Windows
	if err != nil {
		return nil, err
	}
	return h.adopt(db), nil
}

func (h *Handle) buildTemporary(ctx context.Context) (path string, err error) {
	if h.temporary, err = os.MkdirTemp("", temporaryPrefix); err != nil {
		return "", &store.Error{Path: os.TempDir(), Reason: store.ErrUnwritable, Cause: err}
	}
	path = filepath.Join(h.temporary, "tables.db")
	_, err = builder.Build(ctx, path, builder.Options{Tables: h.wanted()})
	return path, err
}

func (h *Handle) removeTemporary() {
	if h.temporary != "" && os.RemoveAll(h.temporary) == nil {
		h.temporary = ""
	}
}

// Close closes the database, if it was opened.
func (h *Handle) Close() {
	if db := h.current.Swap(nil); db != nil {
		_ = db.Close() // it was only read
	}
	h.removeTemporary()
}
