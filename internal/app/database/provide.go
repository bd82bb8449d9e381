package database

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/system/cleanup"
	"github.com/exitgrid/exitgrid/internal/system/interrupt"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// firstUseWait is how long first use waits for another build. The contest's tables
// take far less, so a longer one is of something else.
const firstUseWait = 2 * time.Second

const temporaryPrefix = "exitgrid-tables-"

// Supply sees that the database has some tables. The default database gains those that
// it lacks, and from then on Use mends them as it does the contest's. For a file that the
// user named, the error's advice is the command that builds them.
func (h *Handle) Supply(ctx context.Context, tables ...store.Table) error {
	var added []store.Table
	h.mutex.Lock()
	for _, t := range tables {
		if t = store.TableFor(t.Size, t.Pieces, t.Exit); h.IsDefault && t.Pieces <= store.MostPieces(t.Size) && !h.manages(t) {
			h.supplied, added = append(h.supplied, t), append(added, t)
		}
	}
	h.mutex.Unlock()
	err := h.Use(ctx, func(db *query.DB) error { return db.Require(tables...) })
	if err != nil {
		// The tables are wanted no more, or every later repair would fail over them too.
		h.mutex.Lock()
		defer h.mutex.Unlock()
		h.supplied = slices.DeleteFunc(h.supplied, func(t store.Table) bool { return slices.Contains(added, t) })
	}
	return scope.Wanting(err, tables...)
}

// wanted returns the tables that the default database is to have.
func (h *Handle) wanted() []store.Table {
	return append(store.Tables(game.MinSize, game.ContestSize, game.ContestPieces), h.supplied...)
}

// manages reports whether a table is wanted, or is one that a wanted table is built from.
func (h *Handle) manages(t store.Table) bool {
	return catalogue.InContest(t) || slices.ContainsFunc(h.supplied, func(top store.Table) bool {
		return top.Size == t.Size && top.Exit == t.Exit && top.Pieces >= t.Pieces
	})
}

// describeBuild names what is about to be built, given the table that was missed, if any.
func (h *Handle) describeBuild(missed store.Table) string {
	const contest = "the contest's tables"
	switch {
	case !catalogue.InContest(missed):
		return fmt.Sprintf("the tables up to %v,", missed)
	case len(h.supplied) > 0:
		return fmt.Sprintf("%s and those up to %v,", contest, h.supplied[len(h.supplied)-1])
	}
	return contest
}

// provide builds the wanted tables, if that is ours to do and would help.
func (h *Handle) provide(ctx context.Context, failure error) error {
	e, _ := errors.AsType[*store.Error](failure)
	if !h.IsDefault || e == nil || !h.manages(e.Table) || errors.Is(e, store.ErrNewerFormat) {
		return failure
	}
	// Ctrl-C ends this build as it does any other, whichever command it is for.
	ctx, stop := interrupt.Context(ctx)
	defer stop()
	db, err := h.buildDefault(ctx, e)
	h.unwritable.Store(errors.Is(err, store.ErrUnwritable) || h.Path == "")
	var remove func()
	if _, tooLarge := errors.AsType[*builder.MemoryError](err); err != nil && !tooLarge && ctx.Err() == nil && !errors.Is(err, store.ErrNewerFormat) {
		h.note(fmt.Sprintf("%v; building %s in a temporary folder", err, h.describeBuild(e.Table)))
		db, remove, err = h.buildTemporary(ctx)
	}
	if err != nil {
		return err
	}
	h.adopt(db, remove)
	return ctx.Err()
}

func (h *Handle) buildDefault(ctx context.Context, e *store.Error) (*query.DB, error) {
	if h.Path == "" {
		return nil, errNoCacheFolder
	}
	// Some file systems of Windows cannot replace an open file, so we let go of ours.
	if o := h.current.Load(); o != nil && o.Path() == h.Path {
		h.replace(nil)
	}
	if errors.Is(e, store.ErrMissing) || errors.Is(e, store.ErrNoTable) {
		h.note(fmt.Sprintf("first use: building %s in %s", h.describeBuild(e.Table), h.Path))
	}
	return h.build(ctx, h.Path, builder.Options{DropDamaged: true, SetAside: true, Wait: firstUseWait, Note: h.note})
}

// buildTemporary returns a database in a temporary folder, and what to call once it is closed.
func (h *Handle) buildTemporary(ctx context.Context) (db *query.DB, remove func(), err error) {
	folder, remove, err := temporaryFolder()
	if err != nil {
		return nil, nil, err
	}
	path := filepath.Join(folder, "tables.db")
	// A run that has gone past the contest may need the user's other large tables too.
	if len(h.supplied) > 0 && h.Path != "" {
		_, _, _ = store.Merge(ctx, path, []string{h.Path}, store.UpdateOptions{}) // if it is there, and sound
	}
	if db, err = h.build(ctx, path, builder.Options{}); err != nil {
		remove()
		return nil, nil, err
	}
	return db, remove, nil
}

func temporaryFolder() (folder string, remove func(), err error) {
	if folder, remove, err = cleanup.TempDir("", temporaryPrefix); err != nil {
		return "", nil, &store.Error{Path: os.TempDir(), Reason: store.ErrUnwritable, Cause: err}
	}
	return folder, remove, nil
}

// build builds the wanted tables in a file, and opens it.
func (h *Handle) build(ctx context.Context, path string, options builder.Options) (*query.DB, error) {
	options.Tables, options.MaxMemory = h.wanted(), h.limits.Process
	if _, err := builder.Build(ctx, path, options); err != nil {
		return nil, err
	}
	return query.Open(path)
}
