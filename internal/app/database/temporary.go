package database

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/system/budget"
	"github.com/exitgrid/exitgrid/internal/system/cleanup"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A Temporary is a database that gains tables as they are asked for, in a temporary folder.
// It serves a program that must leave the user's database as it is. Each build makes a new
// file, so the tables of the last one are read meanwhile. It is safe for many goroutines.
type Temporary struct {
	limits budget.Limits
	files  shared

	building chan struct{} // is held during a build, and guards the rest
	folder   string        // empty until the first build
	remove   func()
	built    int // how many builds have ended well
}

// NewTemporary returns a Temporary that builds and reads within some limits. It clears
// away those of killed processes at once, since it may never make a folder of its own.
func NewTemporary(limits budget.Limits) *Temporary {
	cleanup.Sweep(os.TempDir())
	return &Temporary{limits: limits, building: make(chan struct{}, 1)}
}

// Use calls use with the database, once that has some tables.
func (t *Temporary) Use(ctx context.Context, tables []store.Table, use func(*query.DB) error) (err error) {
	o := t.holding(tables)
	if o == nil {
		if o, err = t.build(ctx, tables); err != nil {
			return err
		}
	}
	return t.files.useAndRelease(o, func(o *opened) error { return use(o.DB) })
}

// holding returns a reference to the database, or nil if it lacks any of some tables.
func (t *Temporary) holding(tables []store.Table) *opened {
	o := t.files.acquire()
	if o != nil && o.Require(tables...) != nil {
		t.files.release(o)
		return nil
	}
	return o
}

// build adds some tables, and returns a reference to the database that has them. After a
// build that was cut short, the next goes on from what that one saved.
func (t *Temporary) build(ctx context.Context, tables []store.Table) (_ *opened, err error) {
	select {
	case t.building <- struct{}{}:
		defer func() { <-t.building }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if o := t.holding(tables); o != nil {
		return o, nil
	}
	if t.folder == "" {
		if t.folder, t.remove, err = temporaryFolder(); err != nil {
			return nil, err
		}
	}
	path := filepath.Join(t.folder, fmt.Sprintf("tables-%d.db", t.built))
	if last := t.files.current.Load(); last != nil {
		_, _, _ = store.Merge(ctx, path, []string{last.Path()}, store.UpdateOptions{}) // what fails to come along is built when next wanted
	}
	if _, err := builder.Build(ctx, path, builder.Options{Tables: tables, MaxMemory: t.limits.Process}); err != nil {
		return nil, err
	}
	db, err := query.Open(path)
	if err != nil {
		return nil, err
	}
	t.built++
	db.SetMaxMemory(t.limits.Lookups)
	t.files.replace(&opened{DB: db, remove: func() { _ = os.Remove(path) }})
	return t.files.acquire(), nil
}

// Close removes the database.
func (t *Temporary) Close() {
	t.building <- struct{}{}
	defer func() { <-t.building }()
	t.files.Close()
	if t.folder != "" {
		t.remove()
	}
}
