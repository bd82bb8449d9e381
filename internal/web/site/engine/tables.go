//go:build js && wasm

package main

import (
	"context"
	"errors"
	"fmt"
	"syscall/js"

	"github.com/exitgrid/exitgrid/internal/table/file"
	"github.com/exitgrid/exitgrid/internal/web/api"
	"github.com/exitgrid/exitgrid/internal/web/site/packs"
	"github.com/exitgrid/exitgrid/query"
	"github.com/exitgrid/exitgrid/store"
)

// A library is the site's database, with the packs that have arrived so far.
type library struct {
	packs file.Packs
	db    *query.DB
}

// open takes the packs that every visit needs.
func (l *library) open(first js.Value) error {
	for i := range first.Length() {
		if err := l.add(first.Index(i)); err != nil {
			return err
		}
	}
	f, err := l.packs.Open()
	if err == nil {
		l.db = query.New(f)
		l.db.SetMaxMemory(lookupBytes)
	}
	return err
}

func (l *library) add(arrived js.Value) error {
	pack := make([]byte, arrived.Length())
	js.CopyBytesToGo(pack, arrived)
	return l.packs.Add(pack)
}

// tables is the library as one task reads it.
type tables struct {
	*library
	task *task
}

// Open returns the database, which never changes.
func (t tables) Open(context.Context) (*query.DB, error) { return t.db, nil }

// Supply fetches a pack only when use fails for lack of it, since a draw may be from ten
// exits' tables, and read one.
func (t tables) Supply(_ context.Context, _ []store.Table, use func(*query.DB) error) error {
	for fetched := ""; ; {
		err := use(t.db)
		lack, ok := errors.AsType[*store.Error](err)
		if !ok || !errors.Is(lack, store.ErrNoTable) || packs.Of(lack.Table) == fetched {
			return err
		}
		fetched = packs.Of(lack.Table)
		if err := t.fetch(fetched, fmt.Sprintf("the tables of %d×%[1]d", lack.Table.Size)); err != nil {
			return err
		}
	}
}

func (t tables) fetch(name, description string) error {
	if !t.task.unfetched[name] {
		t.task.tell("Fetching " + description)
		if arrived := t.task.await(js.Global().Call("unpacked", name, t.task.id)); !arrived.IsUndefined() {
			t.task.tell("Reading " + description)
			return t.add(arrived)
		}
		t.task.unfetched[name] = true
	}
	return api.Unavailable("could not fetch %s that this needs. Check the connection; or, if the site has changed, reload", description)
}
