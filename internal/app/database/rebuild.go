package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/system/cleanup"
	"github.com/exitgrid/exitgrid/internal/system/interrupt"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// firstUseWait is how long first use waits for another build. The contest's tables
// take far less, so a longer one is of something else.
const firstUseWait = 2 * time.Second

func (h *Handle) keep(tables []store.Table) {
	h.keeping.Lock()
	defer h.keeping.Unlock()
	h.kept = including(h.kept, tables)
}

// wanted returns the tables that are kept, with some more.
func (h *Handle) wanted(more []store.Table) []store.Table {
	h.keeping.Lock()
	defer h.keeping.Unlock()
	return including(slices.Clone(h.kept), more)
}

// including adds those of more tables that exist, and that a build would not make anyway.
func including(tables, more []store.Table) []store.Table {
	for _, t := range more {
		if t = catalogue.Canonical(t); catalogue.Valid(t) && !builds(tables, t) {
			tables = append(tables, t)
		}
	}
	return tables
}

// builds reports whether a build of some tables makes t, as one of them or on the way.
func builds(tables []store.Table, t store.Table) bool {
	return slices.ContainsFunc(tables, func(top store.Table) bool {
		return top.Size == t.Size && top.Exit == t.Exit && top.Pieces >= t.Pieces
	})
}

// rebuild builds the tables that are kept and some more, if that is ours to do and would
// cure a failure. Where the default database cannot be written, it builds a temporary one.
func (h *Handle) rebuild(ctx context.Context, failure error, more []store.Table) (*query.DB, error) {
	wanted := h.wanted(more)
	e, _ := errors.AsType[*store.Error](failure)
	if !h.IsDefault || e == nil || errors.Is(e, store.ErrNewerFormat) || e.Table != (store.Table{}) && !builds(wanted, e.Table) {
		return nil, failure
	}
	// Ctrl-C ends this build as it does any other, whichever command it is for.
	ctx, stop := interrupt.Context(ctx)
	defer stop()
	path, err := h.Path, h.buildDefault(ctx, e, wanted)
	h.unwritable.Store(errors.Is(err, store.ErrUnwritable) || path == "")
	if _, tooLarge := errors.AsType[*builder.MemoryError](err); err != nil && !tooLarge && ctx.Err() == nil && !errors.Is(err, store.ErrNewerFormat) {
		h.note(fmt.Sprintf("%v; building %s in a temporary folder", err, describeBuild(e.Table, wanted)))
		path, err = h.buildTemporary(ctx, wanted)
	}
	if err != nil {
		return nil, err
	}
	db, err := h.adopt(path)
	return db, cmp.Or(err, ctx.Err())
}

// describeBuild names what is about to be built, given the table that was missed, if any.
func describeBuild(missed store.Table, wanted []store.Table) string {
	const contest = "the contest's tables"
	if !catalogue.InContest(missed) {
		return fmt.Sprintf("the tables up to %v,", missed)
	}
	for _, t := range slices.Backward(wanted) {
		if !catalogue.InContest(t) {
			return fmt.Sprintf("%s and those up to %v,", contest, t)
		}
	}
	return contest
}

func (h *Handle) buildDefault(ctx context.Context, e *store.Error, wanted []store.Table) error {
	if h.Path == "" {
		return errNoCacheFolder
	}
	// Some file systems of Windows cannot replace an open file, so we let go of ours.
	if db := h.current.Load(); db != nil && db.Path() == h.Path {
		h.replace(nil)
	}
	if errors.Is(e, store.ErrMissing) || errors.Is(e, store.ErrNoTable) {
		h.note(fmt.Sprintf("first use: building %s in %s", describeBuild(e.Table, wanted), h.Path))
	}
	_, err := builder.Build(ctx, h.Path, builder.Options{
		Tables: wanted, MaxMemory: h.limits.Process, DropDamaged: true, SetAside: true, Wait: firstUseWait, Note: h.note,
	})
	return err
}

const temporaryPrefix = "exitgrid-tables-"

// A temporary is the folder of a Handle's temporary databases.
type temporary struct {
	folder string // empty until the first build
	remove func()
	built  int // how many builds have ended well
}

// buildTemporary returns the path of a new file, so the last one can be read meanwhile.
// After a build that was cut short, the next goes on from what that one saved.
func (h *Handle) buildTemporary(ctx context.Context, wanted []store.Table) (path string, err error) {
	t := &h.temporary
	if t.remove == nil {
		if t.folder, t.remove, err = cleanup.TempDir("", temporaryPrefix); err != nil {
			return "", &store.Error{Path: os.TempDir(), Reason: store.ErrUnwritable, Cause: err}
		}
	}
	path, last := filepath.Join(t.folder, fmt.Sprintf("tables-%d.db", t.built)), h.Path
	if db := h.current.Load(); db != nil {
		last = db.Path()
	}
	// A run that has gone past the contest may need the other large tables too.
	if slices.ContainsFunc(wanted, func(t store.Table) bool { return !catalogue.InContest(t) }) {
		_, _, _ = store.Merge(ctx, path, []string{last}, store.UpdateOptions{}) // if it is there, and sound
	}
	if _, err := builder.Build(ctx, path, builder.Options{Tables: wanted, MaxMemory: h.limits.Process}); err != nil {
		return "", err
	}
	t.built++
	return path, nil
}
