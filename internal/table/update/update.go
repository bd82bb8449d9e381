//go:build !wasm

// Package update changes a database: it adds tables, repairs, and merges.
//
// A published file is never written to again. An update works in a side folder, writes
// the whole database afresh and renames it into place. So a reader needs no lock, and the
// same tables always make the same bytes. Buckets and keys that another program has
// added are carried over. Where damage may hide some, the old file is kept beside the new.
package update

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/exitgrid/exitgrid/internal/system/cleanup"
	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/internal/table/coding"
	"github.com/exitgrid/exitgrid/internal/table/file"
)

// An Update adds tables to a database. One runs at a time, and readers see
// nothing of it until Publish. It is for one goroutine.
type Update struct {
	path    string // as the user gave it
	target  string // with links followed: the file that is examined, and the one that is replaced
	side    sideFolder
	options Options

	published file.Findings // the zero value if there is no database yet
	bytes     int64         // the size of the published file
	compact   bool          // whether the tables that are added are made compact

	sources map[catalogue.Table]source // every sound table; no file is held open
	unsaved map[catalogue.Table]source // those that are only in memory
	changed bool                       // whether the published file is other than the sources

	next *file.Writer // the next database, once Prepare has created it
	// denied is why nothing can be written, which matters only if something must be.
	denied error
}

// Options say how an update writes, and what it does about obstacles. The zero value gives up.
type Options struct {
	// Wait is called once if another update is running, and returns for how long to
	// try before ErrBusy.
	Wait func() time.Duration
	// SetAside, if set, lets a foreign file be renamed, and is told its new path.
	SetAside func(path string)
	// DryRun foretells the update's errors, but takes no lock, and writes and renames nothing.
	DryRun bool
	// Compact writes every table in the compact coding. Without it the database keeps its
	// coding, and the tables that are added take that one.
	Compact bool
	// Jobs is the most threads that change the coding of tables; 0 means one for each core.
	Jobs int
}

// Begin locks a database and takes stock of it.
func Begin(ctx context.Context, path string, options Options) (*Update, error) {
	target := disk.Resolve(path)
	u := &Update{
		path: path, target: target, side: sideFolder{path: target + ".building"}, options: options,
		sources: map[catalogue.Table]source{}, unsaved: map[catalogue.Table]source{},
	}
	if err := u.begin(ctx); err != nil {
		u.Close()
		return nil, err
	}
	u.changed = u.changed || u.recodes()
	return u, nil
}

// BytesToCompact estimates how many bytes Publish will make compact, given those of the
// tables that are yet to be added.
func (u *Update) BytesToCompact(added int64) int64 {
	switch {
	case u.compact:
		return added
	case u.options.Compact:
		return u.bytes + added
	}
	return 0
}

// KeptAs returns the path at which Publish will keep the old file, or "" if the new one
// takes over all that it holds.
func (u *Update) KeptAs() string {
	if !u.published.Broken {
		return ""
	}
	return disk.UnusedPath(u.target + ".damaged")
}

// codingOf returns the coding that a table is to be published in.
func (u *Update) codingOf(t catalogue.Table) coding.ID {
	switch from := u.sources[t]; {
	case u.options.Compact:
		return coding.Compact
	case from.file != nil && from.file == u.published.File:
		return from.coding(t)
	case u.compact:
		return coding.Compact
	}
	return coding.Patterns
}

// recodes reports whether any table is to be published in another coding than it has.
func (u *Update) recodes() bool {
	for t, from := range u.sources {
		if u.codingOf(t) != from.coding(t) {
			return true
		}
	}
	return false
}

func (u *Update) begin(ctx context.Context) error {
	if err := u.lock(ctx); err != nil {
		return err
	}
	err := u.load(ctx)
	if errors.Is(err, file.ErrForeign) && u.options.SetAside != nil {
		return u.setAside(ctx)
	}
	// A rename would replace even a read-only file.
	if err == nil && u.published.File != nil {
		u.denied = cmp.Or(u.denied, u.Unwritable(disk.Writable(u.target)))
	}
	return err
}

func (u *Update) lock(ctx context.Context) error {
	if u.options.DryRun {
		u.denied = u.Unwritable(disk.Creatable(u.side.file(lockName)))
		return nil
	}
	err := u.side.acquire(ctx, u.options.Wait)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, file.ErrBusy):
		return &file.Error{Path: u.path, Reason: file.ErrBusy}
	case err == nil:
		// What an interrupted build by root leaves must not lock the folder's owner out.
		disk.CopyOwner(filepath.Dir(u.target), u.side.path, u.side.file(lockName))
	}
	u.denied = u.Unwritable(err)
	return nil
}

func (u *Update) setAside(ctx context.Context) error {
	if u.denied != nil {
		return u.denied
	}
	aside := disk.UnusedPath(u.target + ".unrecognised")
	if !u.options.DryRun {
		if err := os.Rename(u.target, aside); err != nil {
			return u.Unwritable(err)
		}
	}
	u.options.SetAside(aside)
	return u.loadParts(ctx)
}

// Prepare creates the file that Publish will fill, or says why it cannot. Calling it
// before the tables are ready shows that early, and hides a wait for the disk.
func (u *Update) Prepare() (err error) {
	if u.options.DryRun {
		return u.denied
	}
	if u.next == nil {
		u.next, err = u.create(nextName)
	}
	return err
}

func (u *Update) create(name string) (*file.Writer, error) {
	if u.denied != nil {
		return nil, u.denied
	}
	var w *file.Writer
	err := cleanup.Step(func() (err error) {
		w, err = file.Create(u.side.file(name))
		return err
	})
	return w, u.Unwritable(err)
}

// Scratch returns a file in the side folder, which vanishes when it is closed. Any
// goroutine may call it.
func (u *Update) Scratch() (scratch *os.File, err error) {
	err = cleanup.Step(func() (err error) {
		scratch, err = disk.CreateScratch(u.side.file(scratchPrefix + rand.Text()))
		return err
	})
	return scratch, err
}

// Add takes a finished table, and holds it in memory until Save or Publish.
func (u *Update) Add(b *catalogue.Built) error {
	numbered := func(have catalogue.Block, want int) bool { return have.Number == want }
	named := *b
	named.Table = catalogue.Canonical(b.Table)
	if b = &named; !catalogue.Valid(b.Table) || !slices.EqualFunc(b.Blocks, catalogue.Blocks(b.Table), numbered) {
		return fmt.Errorf("these are not the blocks of a table %v", b.Table)
	}
	u.sources[b.Table], u.unsaved[b.Table], u.changed = source{built: b}, source{built: b}, true
	return nil
}

// Save writes the tables added since the last Save to the side folder, where the
// next update finds them if this one never publishes. That must be quick, so they are
// not made compact yet.
func (u *Update) Save(ctx context.Context) error {
	if len(u.unsaved) == 0 || u.options.DryRun {
		return nil
	}
	_, part := u.side.parts()
	w, err := u.create(partName)
	if err == nil {
		_, err = u.write(ctx, w, contents{sources: u.unsaved, codingOf: func(catalogue.Table) coding.ID { return coding.Patterns }})
	}
	if err != nil {
		return err
	}
	if err := cleanup.Step(func() error { return os.Rename(u.side.file(partName), part) }); err != nil {
		return u.Unwritable(err)
	}
	f, err := file.Open(part)
	if err != nil {
		return err
	}
	for t := range u.unsaved {
		u.sources[t] = source{file: f}
	}
	clear(u.unsaved)
	return f.Close()
}

// Publish replaces the database with one of every table at hand, unless it is
// that already. After it, only Bytes and Close may be called.
func (u *Update) Publish(ctx context.Context) error {
	if u.changed {
		if err := u.Prepare(); err != nil || u.options.DryRun {
			return err
		}
		if err := u.rewrite(ctx); err != nil {
			return err
		}
	}
	if u.denied == nil && !u.options.DryRun {
		parts, _ := u.side.parts()
		for _, part := range parts {
			_ = os.Remove(part) // one left behind only repeats what is published
		}
	}
	return nil
}

func (u *Update) rewrite(ctx context.Context) error {
	c := contents{sources: u.sources, codingOf: u.codingOf}
	if u.published.HasGuests {
		c.guests = u.published.File
	}
	if u.recodes() {
		// Each holds a megabyte, and more than one to a core would gain nothing.
		if c.threads = runtime.GOMAXPROCS(0); u.options.Jobs > 0 {
			c.threads = min(c.threads, u.options.Jobs)
		}
	}
	size, err := u.write(ctx, u.next, c)
	if u.next = nil; err != nil {
		return err
	}
	if err := u.replace(ctx); err != nil {
		return err
	}
	u.bytes = size
	clear(u.unsaved)
	return nil
}

var errOpenForWriting = errors.New("it is open for writing")

// replace puts the next database in place, unless that would lose what another program has
// written to the old one, or is about to. Such a program holds bbolt's lock, not ours.
func (u *Update) replace(ctx context.Context) error {
	old := u.published.File
	if old != nil && runtime.GOOS != "windows" { // there a writer's open file cannot be replaced
		reading := flock.New(u.target, flock.SetFlag(os.O_RDONLY))
		defer reading.Close()
		if free, err := reading.TryRLock(); !free && err == nil {
			return &file.Error{Path: u.path, Reason: file.ErrBusy, Cause: errOpenForWriting}
		}
	}
	if old != nil && old.Stale() {
		return &file.Error{Path: u.path, Reason: file.ErrBusy, Cause: file.ErrChanged}
	}
	if err := disk.Replace(ctx, u.side.file(nextName), u.target, u.KeptAs()); err != nil {
		return cmp.Or(ctx.Err(), u.Unwritable(err))
	}
	return nil
}

// Unwritable returns the error of a database that cannot be written, or nil for no cause.
func (u *Update) Unwritable(cause error) error {
	if cause == nil {
		return nil
	}
	return &file.Error{Path: u.path, Reason: file.ErrUnwritable, Cause: cause}
}

// Close ends the update and gives up the lock. What was saved stays in the side folder.
func (u *Update) Close() {
	if u.next != nil {
		u.next.Discard()
		u.next = nil
	}
	if u.side.release != nil {
		u.side.release()
	}
}
