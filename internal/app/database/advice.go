package database

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/exitgrid/exitgrid/builder"
	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/system/disk"
	"github.com/exitgrid/exitgrid/internal/system/memory"
	"github.com/exitgrid/exitgrid/internal/system/shell"
	"github.com/exitgrid/exitgrid/internal/table/catalogue"
	"github.com/exitgrid/exitgrid/store"
)

// Command returns the build command that supplies or repairs what an error is
// about, or "" if none would.
func (h *Handle) Command(err error) string {
	e, ok := errors.AsType[*store.Error](err)
	if !ok || !errors.Is(e, store.ErrMissing) && !errors.Is(e, store.ErrNoTable) && !errors.Is(e, store.ErrDamaged) {
		return ""
	}
	command := "exitgrid build"
	switch {
	case !h.IsDefault || !h.concerns(err):
		command += " --db " + shell.Quote(e.Path)
	case h.needsName(err):
		command += " --db " + suggestedName
	}
	wanted := scope.Wanted(err, e)
	if slices.ContainsFunc(wanted, func(t store.Table) bool { return t.Size != 0 && t.Pieces > store.MostPieces(t.Size) }) {
		return ""
	}
	// With no flags, build repairs, and supplies the contest's tables.
	if errors.Is(e, store.ErrNoTable) || errors.Is(e, store.ErrMissing) && slices.ContainsFunc(wanted, func(t store.Table) bool { return !catalogue.InContest(t) }) {
		command += scope.BuildFlags(wanted)
	}
	return command
}

// suggestedName is for a user whose default database cannot be written.
const suggestedName = "tables.db"

func (h *Handle) needsName(err error) bool {
	return h.IsDefault && h.concerns(err) && h.unwritable.Load()
}

// concerns reports whether an error is of this database, or of the temporary one that
// stands in for it, and not of a part being merged.
func (h *Handle) concerns(err error) bool {
	e, ok := errors.AsType[*store.Error](err)
	return ok && (e.Path == h.Path || strings.HasPrefix(e.Path, filepath.Join(os.TempDir(), temporaryPrefix)))
}

// Advice returns what to do about an error of a database or of its build, or "" for any other.
func (h *Handle) Advice(err error) string {
	if short, ok := errors.AsType[*builder.MemoryError](err); ok {
		return h.memoryAdvice(short)
	}
	switch {
	case errors.Is(err, store.ErrDamaged):
		return "To repair it, run: " + h.Command(err)
	case errors.Is(err, store.ErrMissing) && !h.concerns(err):
		return "Check its name."
	case h.Command(err) != "" && h.needsName(err):
		return "The default database cannot be written, so give every command --db " + suggestedName + ". To build it, run: " + h.Command(err)
	case h.Command(err) != "":
		return "To build it, run: " + h.Command(err)
	case errors.Is(err, store.ErrForeign):
		return "It was left as it is. Name another file with --db, or move this one away and run exitgrid build."
	case errors.Is(err, store.ErrNewerFormat):
		return "It was left as it is. Upgrade exitgrid, or name another file with --db."
	case errors.Is(err, store.ErrUnreadable):
		return "Check the file's permissions and its disk, or name another file with --db."
	case errors.Is(err, store.ErrUnwritable):
		return waysToWrite(err) + " Then run the command again; any tables that it saved are kept."
	case errors.Is(err, store.ErrBusy):
		return "Run the command again when the other has finished; any tables that it saved are kept."
	case errors.Is(err, store.ErrDisagree):
		return "Nothing was merged. Run exitgrid verify --db on each to find the wrong one."
	}
	return ""
}

func (h *Handle) memoryAdvice(short *builder.MemoryError) string {
	more := "Raise --max-memory, free some memory"
	if most := memory.Addressable(); most != 0 && most < short.Needed {
		more = "Raise ulimit -v (or -d), of which the program takes a large part just to start"
	}
	if short.Table == (store.Table{}) {
		return "The database is as it was. " + more + ", and run the command again."
	}
	if disk.InMemory(h.Path) {
		more = "Its folder is in memory (tmpfs or ramfs), so a large table cannot stream through it: name a file on a disk with --db. " + strings.Replace(more, "Raise", "Or raise", 1)
	}
	return "The database is as it was. " + more + ", or choose a smaller --size or --pieces."
}

func waysToWrite(err error) string {
	switch {
	case disk.LacksLocks(err):
		return "A build needs file locks, which this file system lacks. Name a file on a local disk with --db, and copy it here when it is done: reading needs no locks."
	case errors.Is(err, disk.ErrInUse):
		return "Close the program that has it open."
	case errors.Is(err, syscall.ENOMEM):
		return "Writing it takes address space of up to twice its size: raise ulimit -v."
	}
	return "Make room or change the permissions, or name another file with --db."
}
