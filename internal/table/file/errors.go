package file

import (
	"errors"
	"fmt"

	"github.com/exitgrid/exitgrid/internal/table/catalogue"
)

// The reasons that a database cannot serve. Each comes wrapped in an *Error.
var (
	ErrMissing     = errors.New("no such database")
	ErrNoTable     = errors.New("no such table")
	ErrDamaged     = errors.New("the database is damaged")
	ErrForeign     = errors.New("not an exitgrid database")
	ErrNewerFormat = errors.New("the database is of a newer format")
	ErrUnreadable  = errors.New("the database cannot be read")
	ErrUnwritable  = errors.New("the database cannot be written")
	ErrBusy        = errors.New("another process is building the database")
	ErrDisagree    = errors.New("the databases disagree")
)

// An Error says why a database cannot serve.
type Error struct {
	Path   string
	Table  catalogue.Table // the zero value if no one table is concerned
	Reason error           // one of this package's Err values
	Cause  error           // may be nil
}

func (e *Error) Error() string {
	text := fmt.Sprintf("%s: %v", e.Path, e.Reason)
	if e.Table != (catalogue.Table{}) {
		text += fmt.Sprintf(" (%v)", e.Table)
	}
	if e.Cause != nil {
		text += ": " + e.Cause.Error()
	}
	return text
}

// Unwrap lets errors.Is match both the reason and the cause.
func (e *Error) Unwrap() []error {
	if e.Cause == nil {
		return []error{e.Reason}
	}
	return []error{e.Reason, e.Cause}
}
