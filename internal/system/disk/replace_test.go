package disk

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/exitgrid/exitgrid/internal/dev/wine"
)

func TestAnOpenFileIsReplacedAndStillRead(t *testing.T) {
	wine.Skip(t, wine.ReplacesNoOpenFile)
	path := filepath.Join(t.TempDir(), "tables.db")
	next := filepath.Join(path+".building", "next")
	if err := errors.Join(os.Mkdir(path+".building", 0o777), os.WriteFile(path, []byte("old"), 0o666), os.WriteFile(next, []byte("new"), 0o666)); err != nil {
		t.Fatal(err)
	}
	open, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer open.Close()
	err = Replace(t.Context(), next, Resolve(path), "")
	held, _ := io.ReadAll(open)
	if named, _ := os.ReadFile(path); err != nil || string(held) != "old" || string(named) != "new" {
		t.Errorf("the reader has %q and the path %q, %v", held, named, err)
	}
}

func TestOnlyAFileInUseIsTriedAgain(t *testing.T) {
	outcomes := []error{ErrInUse, ErrInUse, fs.ErrPermission, nil}
	attempt := func() (err error) {
		err, outcomes = outcomes[0], outcomes[1:]
		return err
	}
	if err := retryInUse(t.Context(), attempt); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := retryInUse(ctx, func() error { cancel(); return ErrInUse }); !errors.Is(err, context.Canceled) {
		t.Errorf("after Ctrl-C, got %v", err)
	}
}
