package database

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/system/interrupt"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// Supply returns the database with a table in it. The default database gains the table if
// it lacks it, and from then on Use mends it as it does the contest's. For a file that the
// user named, the error's advice is the command that builds it.
func (h *Handle) Supply(ctx context.Context, t store.Table) (supplied *query.DB, err error) {
	t = store.TableFor(t.Size, t.Pieces, t.Exit)
	h.mutex.Lock()
	isNew := h.IsDefault && t.Pieces <= store.MostPieces(t.Size) && !h.manages(t)
	if isNew {
		h.supplied = append(h.supplied, t)
	}
	h.mutex.Unlock()
	err = h.Use(ctx, func(db *query.DB) error {
		supplied = db
		return db.Require(t)
	})
	if err != nil && isNew {
		// The table is wanted no more, or every later repair would fail over it too.
		h.mutex.Lock()
		defer h.mutex.Unlock()
		h.supplied = slices.DeleteFunc(h.supplied, func(u store.Table) bool { return u == t })
	}
	return supplied, scope.Wanting(err, t)
}

// wanted returns the tables that the default database is to have.
func (h *Handle) wanted() []store.Table {
	return append(store.Tables(game.MinSize, game.ContestSize, game.ContestPieces), h.supplied...)
}

// manages reports whether a table is wanted, or is one that a wanted table is built from.
func (h *Handle) manages(t store.Table) bool {
	return inContest(t) || slices.ContainsFunc(h.supplied, func(top store.Table) bool {
		return top.Size == t.Size && top.Exit == t.Exit && top.Pieces >= t.Pieces
	})
}

// describeBuild names what is about to be built, given the table that was missed, if any.
func (h *Handle) describeBuild(missed store.Table) string {
	const contest = "the contest's tables"
	switch {
	case !inContest(missed):
		return fmt.Sprintf("the tables up to %v,", missed)
	case len(h.supplied) > 0:
		return fmt.Sprintf("%s and those up to %v,", contest, h.supplied[len(h.supplied)-1])
	}
	return contest
}

func inContest(t store.Table) bool {
	return t.Size <= game.ContestSize && t.Pieces <= game.ContestPieces
}

// provide builds the wanted tables, if that is ours to do and would help.
func (h *Handle) provide(ctx context.Context, failure error) (*query.DB, error) {
	e, _ := errors.AsType[*store.Error](failure)
	if !h.IsDefault || e == nil || !h.manages(e.Table) || errors.Is(e, store.ErrNewerFormat) {
		return nil, failure
	}
	// A command that does not catch Ctrl-C itself would leave the temporary folder behind.
	ctx, stop := interrupt.Context(ctx)
	defer stop()
	path, err := h.buildDefault(ctx, e)
	h.unwritable.Store(errors.Is(err, store.ErrUnwritable) || h.Path == "")
	if _, tooLarge := errors.AsType[*builder.MemoryError](err); err != nil && !tooLarge && ctx.Err() == nil && !errors.Is(err, store.ErrNewerFormat) {
		h.note(fmt.Sprintf("%v; building %s in a temporary folder", err, h.describeBuild(e.Table)))
		path, err = h.buildTemporary(ctx)
	}
	var db *query.DB
	if err == nil {
		db, err = query.Open(path)
	}
	h.removeTemporary() // an open file outlives its name, except on some of Windows' file systems
	if err != nil {
		return nil, err
	}
	return h.adopt(db), ctx.Err()
}

func (h *Handle) buildDefault(ctx context.Context, e *store.Error) (path string, err error) {
	if h.Path == "" {
		return "", errNoCacheFolder
	}
	if errors.Is(e, store.ErrMissing) || errors.Is(e, store.ErrNoTable) {
		h.note(fmt.Sprintf("first use: building %s in %s", h.describeBuild(e.Table), h.Path))
	}
	_, err = builder.Build(ctx, h.Path, builder.Options{Tables: h.wanted(), MaxMemory: h.MaxMemory, DropDamaged: true, SetAside: true, Wait: firstUseWait, Note: h.note})
	return h.Path, err
}

func (h *Handle) buildTemporary(ctx context.Context) (path string, err error) {
	if h.temporary, err = os.MkdirTemp("", temporaryPrefix); err != nil {
		return "", &store.Error{Path: os.TempDir(), Reason: store.ErrUnwritable, Cause: err}
	}
	path = filepath.Join(h.temporary, "tables.db")
	// A run that has gone past the contest may need the user's other large tables too.
	if len(h.supplied) > 0 && h.Path != "" {
		_, _, _ = store.Merge(ctx, path, []string{h.Path}, store.UpdateOptions{}) // if it is there, and sound
	}
	_, err = builder.Build(ctx, path, builder.Options{Tables: h.wanted(), MaxMemory: h.MaxMemory})
	return path, err
}

func (h *Handle) removeTemporary() {
	if h.temporary != "" && os.RemoveAll(h.temporary) == nil {
		h.temporary = ""
	}
}
