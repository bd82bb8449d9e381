package store

import (
	"os"
	"path/filepath"
)

// PathVariable is the environment variable that names a database.
const PathVariable = "EXITGRID_DB"

// DefaultPath returns the database that the exitgrid command uses when none is named:
// that of $EXITGRID_DB, else exitgrid/tables.db in the user's cache folder. It need
// not exist. With neither, the error matches ErrMissing.
func DefaultPath() (string, error) {
	if path := os.Getenv(PathVariable); path != "" {
		return path, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", &Error{Path: "the default database", Reason: ErrMissing, Cause: err}
	}
	return filepath.Join(cache, "exitgrid", "tables.db"), nil
}
