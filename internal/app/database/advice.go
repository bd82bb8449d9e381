package database

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/exitgrid/exitgrid/game"
	"github.com/exitgrid/exitgrid/internal/app/scope"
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
	if !h.IsDefault || !h.concerns(err) {
		command += " --db " + shellWord(e.Path)
	}
	wanted := []store.Table{e.Table}
	if want, ok := errors.AsType[*scope.WantError](err); ok {
		wanted = want.Tables
	}
	sizes, pieces := scope.Span{Min: game.MaxSize}, 0
	for _, t := range wanted {
		sizes, pieces = scope.Span{Min: min(sizes.Min, t.Size), Max: max(sizes.Max, t.Size)}, max(pieces, t.Pieces)
	}
	// With no flags, build repairs, and supplies the contest's tables.
	if errors.Is(e, store.ErrNoTable) || errors.Is(e, store.ErrMissing) && !inContest(store.Table{Size: sizes.Max, Pieces: pieces}) {
		command += fmt.Sprintf(" --size %v --pieces %d", sizes, pieces)
	}
	return command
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
	case h.Command(err) != "":
		return "To build it, run: " + h.Command(err)
	case errors.Is(err, store.ErrForeign):
		return "It was left as it is. Name another file with --db, or remove this one and run exitgrid build."
	case errors.Is(err, store.ErrNewerFormat):
		return "It was left as it is. Upgrade exitgrid, or name another file with --db."
	case errors.Is(err, store.ErrUnreadable):
		return "Check the file's permissions and its disk, or name another file with --db."
	case errors.Is(err, store.ErrUnwritable):
		return "Make room or change the permissions, or name another file with --db. Then run the command again; any tables that it saved are kept."
	case errors.Is(err, store.ErrDisagree):
		return "Nothing was merged. Run exitgrid verify --db on each to find the wrong one."
	}
	return ""
}

// shellWord quotes a path so that the command can be pasted as it stands.
func shellWord(path string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@"
	switch {
	case strings.Trim(path, plain) == "":
		return path
	case runtime.GOOS == "windows":
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
