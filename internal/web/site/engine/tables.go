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
	db    *query.DB // nil until the first packs have
}

// tables is the library as one task reads it.
type tables struct {
	*library
	task *task
}

// Open returns the database, which never changes.
func (t tables) Open(context.Context) (*query.DB, error) {
	if t.db != nil {
		return t.db, nil
	}
	for _, name := range []string{packs.Catalogue, packs.Contest} {
		if err := t.fetch(name, "the first tables"); err != nil {
			return nil, err
		}
	}
	f, err := t.packs.Open()
	if err == nil && t.db == nil { // another task may have been quicker
		t.db = query.New(f)
		t.db.SetMaxMemory(lookupBytes)
	}
	return t.db, err
}

// Supply fetches a pack only when use fails for lack of it, since a draw may be from ten
// exits' tables, and read one.
func (t tables) Supply(ctx context.Context, _ []store.Table, use func(*query.DB) error) error {
	db, err := t.Open(ctx)
	if err != nil {
		return err
	}
	for fetched := ""; ; {
		err := use(db)
		lack, ok := errors.AsType[*store.Error](err)
		if !ok || !errors.Is(lack, store.ErrNoTable) || packs.Of(lack.Table) == fetched {
			return err
		}
		fetched = packs.Of(lack.Table)
		if err := t.fetch(fetched, fmt.Sprintf("the tables of %d×%[1]d, exit %v", lack.Table.Size, lack.Table.Exit)); err != nil {
			return err
		}
	}
}

func (t tables) fetch(name, description string) error {
	t.task.tell("Fetching " + description)
	arrived := t.task.await(js.Global().Call("unpacked", name))
	if arrived.IsUndefined() {
		return api.Unavailable("could not fetch %s. A first use needs a connection, and the whole file on the host", description)
	}
	pack := make([]byte, arrived.Length())
	js.CopyBytesToGo(pack, arrived)
	t.task.tell("Reading " + description)
	return t.packs.Add(pack)
}
