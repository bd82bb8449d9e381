package database

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/exitgrid/exitgrid/internal/app/scope"
	"github.com/exitgrid/exitgrid/internal/system/disk"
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
		command += " --db " + ShellWord(e.Path)
	case h.needsName(err):
		command += " --db " + suggestedName
	}
	wanted := []store.Table{e.Table}
	if want, ok := errors.AsType[*scope.WantError](err); ok {
		wanted = want.Tables
	}
	if slices.ContainsFunc(wanted, func(t store.Table) bool { return t.Size != 0 && t.Pieces > store.MostPieces(t.Size) }) {
		return ""
	}
	// With no flags, build repairs, and supplies the contest's tables.
	if errors.Is(e, store.ErrNoTable) || errors.Is(e, store.ErrMissing) && slices.ContainsFunc(wanted, func(t store.Table) bool { return !inContest(t) }) {
		command += flagsFor(wanted)
	}
	return command
}

// suggestedName is for a user whose default database cannot be written.
const suggestedName = "tables.db"

func (h *Handle) needsName(err error) bool {
	return h.IsDefault && h.concerns(err) && h.homeless.Load()
}

// flagsFor returns the flags of the least build that includes some tables.
func flagsFor(tables []store.Table) string {
	first := store.TableFor(tables[0].Size, tables[0].Pieces, tables[0].Exit)
	sizes, pieces, oneClass := scope.Span{Min: first.Size, Max: first.Size}, 0, true
	for _, t := range tables {
		sizes, pieces = scope.Span{Min: min(sizes.Min, t.Size), Max: max(sizes.Max, t.Size)}, max(pieces, t.Pieces)
		oneClass = oneClass && store.TableFor(t.Size, first.Pieces, t.Exit) == first
	}
	flags := fmt.Sprintf(" --size %v --pieces %d", sizes, pieces)
	if oneClass {
		flags += fmt.Sprintf(" --exit %v", first.Exit)
	}
	return flags
}

// concerns reports whether an error is of this database, or of the temporary one that
// stands in for it, and not of a part being merged.
func (h *Handle) concerns(err error) bool {
	e, ok := errors.AsType[*store.Error](err)
	return ok && (e.Path == h.Path || strings.HasPrefix(e.Path, filepath.Join(os.TempDir(), temporaryPrefix)))
}

// Advice returns what to do about an error of a database, or "" for any other.
func (h *Handle) Advice(err error) string {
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
	case errors.Is(err, store.ErrOtherData):
		return "It was left as it is. Restore it from a copy, or build another file with --db."
	case errors.Is(err, store.ErrUnwritable):
		return waysToWrite(err) + " Then run the command again; any tables that it saved are kept."
	case errors.Is(err, store.ErrBusy):
		return "Run the command again when the other has finished; any tables that it saved are kept."
	case errors.Is(err, store.ErrDisagree):
		return "Nothing was merged. Run exitgrid verify --db on each to find the wrong one."
	}
	return ""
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

// ShellWord quotes a word so that a command can be pasted as it stands.
func ShellWord(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@"
	switch {
	case word != "" && strings.Trim(word, plain) == "":
		return word
	case runtime.GOOS == "windows":
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
